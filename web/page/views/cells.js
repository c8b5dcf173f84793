// How a value is coloured and named, in the table and in the list, and what is said of the position that is picked.
import { html, nothing } from "../vendor/lit-html.js";
import { bestKind, trouble } from "../widgets.js";
import { say } from "../words.js";

/** @typedef {import("../replies").Cell} Cell */
/** What the numbers among some cells are. @typedef {"grundy" | "score" | "total" | "length" | "winning"} Measure */

const LOST = "#f58200";
const EVEN = "#a8a8a8";
const BLUES = [
  [226, 238, 249],
  [84, 150, 206],
  [10, 40, 100],
];

/** @param {Cell} cell @returns {cell is import("../replies").Outcome} */
const isOutcome = (cell) => cell === "first" || cell === "second" || cell === "draw";

/** @param {Cell[]} cells @returns {number} */
export const greatest = (cells) =>
  cells.reduce((/** @type {number} */ most, cell) => Math.max(most, Number(cell) || 0), 1);

/** @param {Cell} cell @param {Measure} measure @param {number} top @returns {{back: string, ink: string}} */
export function colours(cell, measure, top) {
  const number = isOutcome(cell) ? NaN : Number(cell);
  const isLost = cell === "second" || (measure === "grundy" && number === 0) || (measure === "score" && number < 0);
  if (isLost) return { back: LOST, ink: "#111" };
  if (cell === "draw" || (measure === "score" && number === 0)) return { back: EVEN, ink: "#111" };
  const share = cell === "first" ? 0.3 : (2 * Math.max(0, number)) / top;
  const [from, to] = share < 1 ? BLUES : BLUES.slice(1);
  const part = share < 1 ? share : share - 1;
  const channels = from.map((channel, at) => channel + (to[at] - channel) * part);
  return { back: `rgb(${channels})`, ink: share > 1.1 ? "#fff" : "#111" };
}

/** @param {Cell} cell @returns {string} */
export const letters = (cell) => (isOutcome(cell) ? say(`${cell}Letter`) : String(cell));

/** @param {Cell[]} cells @param {Measure} measure @returns {import("../widgets.js").Shown[]} */
export function legend(cells, measure) {
  /** @type {[string, string][]} Each swatch, and its words. */
  const keys = [];
  if (cells.some((cell) => cell !== null && !isOutcome(cell))) {
    keys.push(["value", say(`${measure}Key`)]);
    if (measure === "grundy") keys.push(["lost", say("zeroKey")]);
    if (measure === "score") keys.push(["lost", say("behindKey")], ["even", say("tieKey")]);
  }
  for (const [outcome, swatch] of /** @type {const} */ ([
    ["first", "won"],
    ["second", "lost"],
    ["draw", "even"],
  ])) {
    if (cells.includes(outcome))
      keys.push([swatch, say("fact", { name: letters(outcome), value: say(`${outcome}Key`) })]);
  }
  return keys.map(([swatch, words]) => html`<span class=${swatch}>${words}</span>`);
}

/** @param {Cell} cell @param {Measure} measure @returns {string} */
function meaning(cell, measure) {
  if (isOutcome(cell)) return say(`${cell}Key`);
  const named = `${say(measure)} ${cell}`;
  if (measure !== "grundy" && measure !== "score") return named;
  const sign = Math.sign(Number(cell));
  const verdict = sign > 0 ? "firstKey" : sign < 0 || measure === "grundy" ? "secondKey" : "tie";
  return say("both", { first: named, second: say(verdict) });
}

/** @param {string} name @param {Cell} cell @param {Measure} measure @param {import("../replies").Basis} basis
 * @param {import("../queries.js").Query<import("../replies").Replies["moves"]>} moves
 * @returns {import("../widgets.js").Shown} */
export function readout(name, cell, measure, basis, moves) {
  const { answer, best = [], end } = moves.reply ?? {};
  const targets = best.slice(0, 3).map(({ text }) => text.replace(/.*→ /, ""));
  const advice = answer && targets.length ? `${say(bestKind(answer))} → ${targets.join("; ")}` : "";
  return html`<p data-value=${String(cell)}>
      ${say("based", { text: say("fact", { name, value: meaning(cell, measure) }), basis: say(basis) })}
    </p>
    ${moves.reply ? nothing : trouble(moves)} ${end || advice ? html`<p>${end ? say("noMove") : advice}</p>` : nothing}`;
}
