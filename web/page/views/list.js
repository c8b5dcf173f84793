// The view of a game on lists, strings or boards: many positions, each with its value.
import { askAbout, moverOf } from "../game.js";
import { AFTER_POINTING } from "../queries.js";
import { change, state } from "../state.js";
import { html, nothing } from "../vendor/lit-html.js";
import { answered, moverBox } from "../widgets.js";
import { say } from "../words.js";
import { colours, greatest, legend, letters, readout } from "./cells.js";

/** @typedef {import("../game.js").Game} Game */
/** @typedef {import("../replies").Listed} Listed */
/** @typedef {import("../widgets.js").Shown} Shown */

/** @param {Game} game @param {Listed} entry @returns {string} */
const nameOf = (game, { text, mover }) =>
  game.isPartisan ? say("both", { first: text, second: say(`${mover}Moves`) }) : text;

/** @param {Game} game @param {Listed} entry @returns {string} */
function headingOf(game, { depth, mover }) {
  if (depth === null) return say("smallest");
  const heading = say(depth === 0 ? "atStart" : depth === 1 ? "afterOneMove" : "afterMoves", { count: depth });
  return game.isPartisan ? say("both", { first: heading, second: say(`${mover}Moves`) }) : heading;
}

/** @param {Game} game @param {Listed} entry @param {import("./cells.js").Measure} measure @param {number} top
 * @returns {Shown} */
function tile(game, entry, measure, top) {
  const name = nameOf(game, entry);
  const isBoard = game.fields.length === 1 && game.fields[0].kind === "grid" && entry.parts.length === 1;
  const { back, ink } = colours(entry.value, measure, top);
  const mark = entry.basis === "conjectured" ? "?" : "";
  return html`<button class="tile" aria-pressed=${name === state.picked} @click=${() => change({ picked: name })}>
    <code>${isBoard ? entry.text.replaceAll("|", "\n") : entry.text}</code>
    ${
      entry.value === null
        ? html`<b title=${say("unsolved")}>…</b>`
        : html`<b .style=${`background: ${back}; color: ${ink}`}>${letters(entry.value)}${mark}</b>`
    }
  </button>`;
}

/** @param {Game} game @param {Listed | undefined} entry @param {import("./cells.js").Measure} measure @returns {Shown} */
function detail(game, entry, measure) {
  if (!entry) return html`<p>${say("pickListed")}</p>`;
  if (!entry.basis) return html`<p>${say("unsolved")}</p>`;
  const { parts, mover, again } = entry;
  const moves = askAbout(game, "moves", { parts, mover, again, judge: true }, AFTER_POINTING);
  return readout(nameOf(game, entry), entry.value, measure, entry.basis, moves);
}

/** @param {Game} game @param {import("../replies").Replies["list"]} reply @returns {Shown} */
function gallery(game, { entries, hasMore }) {
  if (!entries.length) return html`<p class="note">${say("noSmallPositions")}</p>`;
  const measure = game.scores ? "score" : "grundy";
  const values = entries.map(({ value }) => value);
  const top = greatest(values);
  const headings = entries.map((entry) => headingOf(game, entry));
  const tiles = entries.map((entry, at) => [
    headings[at] === headings[at - 1] ? nothing : html`<h3>${headings[at]}</h3>`,
    tile(game, entry, measure, top),
  ]);
  const more = html`<button id="more" @click=${() => change({ listed: 3 * state.listed })}>${say("more")}</button>`;
  const picked = entries.find((entry) => nameOf(game, entry) === state.picked);
  const hasGuesses = entries.some(({ basis }) => basis === "conjectured");
  return html`<div id="list">${tiles} ${hasMore ? more : nothing}</div>
    <div id="cell" role="status">${detail(game, picked, measure)}</div>
    <p class="legend">
      ${legend(values, measure)} ${hasGuesses ? html`<span class="plain">? ${say("conjectured")}</span>` : nothing}
    </p>`;
}

/** @param {Game} game @returns {Shown} */
export function listView(game) {
  const query = askAbout(game, "list", { count: state.listed, mover: moverOf(game, state.side) });
  return html`<div class="bar">
      <h2>${say("positions")}</h2>
      ${moverBox(game, "side")}
    </div>
    ${answered(query, (reply) => gallery(game, reply))}`;
}
