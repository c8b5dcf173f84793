// Keeps the work in the link after the `#`, and in the browser's history.
import { change, freshWork, HOME, state, TEXTS, TICKS } from "./state.js";

/** A link, with the game in play, which a link from elsewhere could falsify and so does not hold.
 * @typedef {{hash: string, play: import("./state.js").Work["play"]}} Saved */

/** Browsers refuse to change the address much more often than once in this many milliseconds. */
const PAUSE = 100;
export const SPANS = { least: 4, most: 400 };

/** @param {Saved} saved @returns {import("./state.js").Work} */
export function workOf({ hash, play }) {
  const query = new URLSearchParams(hash.slice(1));
  /** @param {"x" | "y" | "span"} key @returns {number} */
  const number = (key) => {
    const given = Number(query.get(key) ?? NaN);
    return Math.abs(given) < 2 ** 52 ? given : HOME[key];
  };
  /** @param {string} prefix @returns {[string, string][]} */
  const group = (prefix) =>
    [...query].filter(([key]) => key.startsWith(prefix)).map(([key, value]) => [key.slice(prefix.length), value]);
  return {
    ...freshWork(query.get("rules")),
    ...Object.fromEntries(Object.entries(TEXTS).map(([key, usual]) => [key, query.get(key) ?? usual])),
    ...Object.fromEntries(Object.keys(TICKS).map((key) => [key, query.has(key)])),
    params: new Map(group("p.").map(([name, typed]) => [name, { typed }])),
    slices: new Map(group("f.")),
    view: { x: number("x"), y: number("y"), span: Math.min(SPANS.most, Math.max(SPANS.least, number("span"))) },
    play,
  };
}

/** @returns {Saved} */
export function saved() {
  const query = new URLSearchParams({ v: "1", rules: state.rules ?? "" });
  for (const [key, value] of Object.entries(state)) {
    if (key in TEXTS && value !== TEXTS[/** @type {keyof TEXTS} */ (key)]) query.set(key, String(value));
    if (key in TICKS && value) query.set(key, "1");
  }
  for (const [key, value] of Object.entries(state.view)) query.set(key, String(Math.round(value * 100) / 100));
  for (const [name, { typed }] of state.params) query.set(`p.${name}`, typed);
  for (const [name, typed] of state.slices) query.set(`f.${name}`, typed);
  return { hash: `#${query}`, play: state.play };
}

/** @returns {void} */
function save() {
  const { hash, play } = saved();
  if (state.rules !== null) history.replaceState({ play, draft: state.draft }, "", hash);
}

/** @type {import("./state.js").State | null} */
let lastSaved = null;
let isPausing = false;

/** Saves the state now, or at the end of the pause. @returns {void} */
export function saveSoon() {
  if (isPausing || state === lastSaved) return;
  save();
  lastSaved = state;
  isPausing = true;
  setTimeout(() => {
    isPausing = false;
    saveSoon();
  }, PAUSE);
}

/** Goes on to other work, and leaves this for the Back button.
 * @param {Partial<import("./state.js").State>} changes @returns {void} */
export function visit(changes) {
  save();
  history.pushState(null, "", location.hash);
  change(changes);
  save();
}

/** Takes the state from the address, now and whenever the user changes that. @returns {void} */
export function followLink() {
  const open = () => {
    const { play = null, draft = null } = history.state ?? {};
    change({ ...workOf({ hash: location.hash, play }), draft });
  };
  open();
  addEventListener("popstate", open);
  addEventListener("beforeunload", save);
}
