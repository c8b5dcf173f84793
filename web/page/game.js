// The game that the rules and the params' boxes stand for.
import { AFTER_TYPING, ask } from "./queries.js";
import { change, state } from "./state.js";

/** @typedef {import("./replies").Outline} Outline */
/** `source` is what every question about it sends.
 * @typedef {Outline & {source: {rules: string, params: Record<string, string>}}} Game */

/** The rules with their own defaults. @returns {import("./queries.js").Query<Outline> | null} */
export const askOutline = () =>
  state.rules === null ? null : ask("game", { rules: state.rules, params: {} }, delayFor(state.rules));

/** Rules that were picked or opened are whole, and need no wait. @param {string} rules @returns {number} */
const delayFor = (rules) => (document.activeElement?.id === "rules" && rules ? AFTER_TYPING : 0);

/** What was typed for a param holds only while its default is written as it was then.
 * @param {Outline} outline @returns {Map<string, import("./state.js").Override>} */
export function overrides(outline) {
  const holding = new Map();
  for (const { name, declared } of outline.params) {
    const override = state.params.get(name);
    if (override && (override.declared ?? declared) === declared) holding.set(name, { ...override, declared });
  }
  return holding;
}

/** Forgets what was typed for params that the rules have changed or dropped. @returns {void} */
export function dropOldOverrides() {
  const outline = askOutline()?.reply;
  if (!outline) return;
  const params = overrides(outline);
  const isBound = [...state.params.values()].every((override) => override.declared !== undefined);
  if (params.size < state.params.size || !isBound) change({ params });
}

/** @returns {import("./queries.js").Query<Game> | null} */
export function askGame() {
  const outline = askOutline();
  if (!outline?.reply || state.rules === null) return outline && { ...outline, reply: undefined };
  const typed = [...overrides(outline.reply)].map(([name, { typed }]) => [name, typed.trim()]);
  const source = { rules: state.rules, params: Object.fromEntries(typed.filter(([, value]) => value)) };
  const query = ask("game", source, AFTER_TYPING);
  return { ...query, reply: query.reply && { ...query.reply, source } };
}

/** @template {keyof import("./replies").Replies} Topic
 * @param {Game} game @param {Topic} topic @param {object} question @param {number} delay
 * @returns {import("./queries.js").Query<import("./replies").Replies[Topic]>} */
export const askAbout = (game, topic, question = {}, delay = 0) => ask(topic, { ...game.source, ...question }, delay);

/** An empty box stands for the start, or else for a small example.
 * @param {Game} game @param {string} typed @returns {string} */
export const positionOf = (game, typed) => typed.trim() || (game.hasStart ? "" : (game.sample ?? ""));

/** @param {Game} game @param {string} chosen @returns {import("./replies").Side} */
export const moverOf = (game, chosen) => (game.isPartisan && chosen === "right" ? "right" : "left");
