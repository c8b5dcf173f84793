// All that the user has typed or chosen. The screen follows from it, and from the replies to what it asks.

/** What is typed in a param's box, and the default that it replaces. A link does not say the latter.
 * @typedef {{typed: string, declared?: string}} Override */
/** The lower left corner of the table, and how many cells fit across.
 * @typedef {{x: number, y: number, span: number}} View */

/** What a link holds as plain text, and its defaults. */
export const TEXTS = {
  tab: "",
  position: "",
  mover: "left",
  expression: "",
  claim: "",
  when: "",
  code: "cpp",
  bound: "",
  input: "",
  start: "",
  starter: "left",
  side: "left",
  of: "",
};
/** What a link holds as a tick. */
export const TICKS = { counts: false, like: false, allParams: false, sum: false, second: false };

/** @type {View} */
export const HOME = { x: 0, y: 0, span: 20 };

/** @typedef {typeof TEXTS & typeof TICKS & {
 *   rules: string | null,
 *   params: Map<string, Override>,
 *   slices: Map<string, string>,
 *   view: View,
 *   picked: number[] | string | null,
 *   listed: number,
 *   play: import("./play/match.js").Play | null,
 * }} Work */

/** @typedef {Work & {
 *   draft: import("./link.js").Saved | null,
 *   language: string,
 *   theme: string,
 *   copied: {text: string, isDone: boolean} | null,
 * }} State */

/** Rules of which nothing has been asked. Null stands for the game that the page opens with.
 * @param {string | null} rules @returns {Work} */
export const freshWork = (rules) => ({
  ...TEXTS,
  ...TICKS,
  rules,
  params: new Map(),
  slices: new Map(),
  view: HOME,
  picked: null,
  listed: 60,
  play: null,
});

/** @type {Readonly<State>} */
export let state = {
  ...freshWork(null),
  draft: null,
  language: (localStorage.getItem("language") ?? navigator.language).startsWith("zh") ? "zh" : "en",
  theme: localStorage.getItem("theme") ?? "",
  copied: null,
};

/** @type {() => void} */
let show = () => {};
let isDue = false;

/** @param {() => void} listener @returns {void} */
export function onChange(listener) {
  show = listener;
}

/** Changes the state, and has the screen follow.
 * @param {Partial<State>} changes @returns {void} */
export function change(changes = {}) {
  state = { ...state, ...changes };
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    show();
  });
}
