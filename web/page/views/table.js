// The table of a game on integers: what it asks for, and how it is moved about.
import { askAbout, moverOf } from "../game.js";
import { AFTER_POINTING } from "../queries.js";
import { change, HOME, state } from "../state.js";
import { html, nothing } from "../vendor/lit-html.js";
import { boxOf, choiceBox, chosen, moverBox, trouble } from "../widgets.js";
import { say } from "../words.js";
import { cellSize, MARGIN, paint } from "./canvas.js";
import { legend, readout } from "./cells.js";
import { Cells, Layout } from "./layout.js";

/** @typedef {import("../game.js").Game} Game */
/** @typedef {import("./cells.js").Measure} Measure */
/** @typedef {import("./layout.js").Place} Place */
/** @typedef {import("../widgets.js").Shown} Shown */

const ZOOM = 1.5;
const STEPS = new Map([
  ["ArrowLeft", [-1, 0]],
  ["ArrowRight", [1, 0]],
  ["ArrowUp", [0, 1]],
  ["ArrowDown", [0, -1]],
]);

/** The last cells that came, and all but the ranges of their question. They fill in while other ranges are awaited.
 * @type {{subject: string, cells: Cells} | null} */
let latest = null;

/** @param {Game} game @returns {Measure[]} */
const measures = (game) => (game.scores ? ["score", "total"] : ["grundy", "length", "winning"]);

/** @param {Game} game @returns {Layout} */
const layoutOf = (game) => new Layout(game.fields, state.view);

/** @param {Game} game @returns {Place | null} */
const pickedIn = (game) =>
  Array.isArray(state.picked) && state.picked.length === Math.min(2, game.fields.length) ? state.picked : null;

/** @param {Game} game */
function askTable(game) {
  const layout = layoutOf(game);
  const measure = /** @type {Measure} */ (chosen("of", measures(game)));
  const mover = moverOf(game, state.side);
  const slices = game.fields.slice(2).map(({ name }) => state.slices.get(name)?.trim() || "0");
  const corners = layout.corners();
  const ranges = corners.low.map((low, axis) => `${low}..${corners.high[axis]}`);
  const question = { mover, slices, of: measure === measures(game)[0] ? null : measure };
  const subject = JSON.stringify([game.source, question]);
  const isMoving = latest?.subject === subject;
  const query = askAbout(game, "table", { ...question, ranges: ranges.join(" ") }, isMoving ? AFTER_POINTING : 0);
  if (query.reply && query.reply !== latest?.cells.reply) latest = { subject, cells: new Cells(corners, query.reply) };
  const cells = latest?.subject === subject ? latest.cells : null;
  const picked = pickedIn(game);
  const cell = picked && cells ? cells.at(picked) : null;
  const position = picked && cells && cell !== null ? [...picked, ...cells.reply.low.slice(2)] : null;
  const moves = position && askAbout(game, "moves", { parts: [position], mover, judge: true }, AFTER_POINTING);
  return { layout, measure, query, cells, picked: position && picked, cell, position, moves };
}

/** @type {unknown[]} What the canvas was last painted from. */
let painted = [];

/** Paints the canvas, if there is one on the screen. @param {Game} game @returns {void} */
export function drawTable(game) {
  const canvas = document.querySelector("canvas");
  if (!canvas) return;
  const { layout, measure, cells, picked, position, moves } = askTable(game);
  const looks = [canvas.clientWidth, devicePixelRatio, getComputedStyle(canvas).color, state.language];
  const sources = [canvas, state.view, cells, picked, moves?.reply, game.fingerprint, ...looks];
  if (sources.every((source, at) => source === painted[at])) return;
  painted = sources;
  const isInSlice = (/** @type {import("../replies").Position} */ to) =>
    to.every((value, at) => at < 2 || value === position?.[at]);
  const places = (/** @type {import("../replies").Move[]} */ listed = []) =>
    listed.flatMap(({ to }) => to.filter(isInSlice)).map((to) => to.slice(0, 2).map(Number));
  const names = game.fields.map(({ name }) => name);
  const options = places(moves?.reply?.moves);
  paint(canvas, { layout, cells, measure, names, picked, options, best: places(moves?.reply?.best) });
}

/** @param {Game} game @param {number} factor @returns {void} */
function zoom(game, factor) {
  const layout = layoutOf(game);
  change({ view: layout.zoomed(layout.span * factor, pickedIn(game)) });
}

/** @param {Game} game @param {MouseEvent} event @returns {void} */
function point(game, event) {
  const canvas = /** @type {HTMLCanvasElement} */ (event.target);
  const layout = layoutOf(game);
  const side = cellSize(canvas, layout);
  if (event.buttons) return change({ view: layout.moved(-event.movementX / side, event.movementY / side) });
  const across = (event.offsetX - MARGIN) / side;
  const up = (canvas.clientWidth - MARGIN - event.offsetY) / side;
  if (Math.min(across, up) < 0 || Math.max(across, up) >= layout.span) return;
  const picked = layout.place(Math.floor(layout.x + across), Math.floor(layout.y + up));
  if (String(picked) !== String(state.picked)) change({ picked });
}

/** @param {Game} game @param {KeyboardEvent} event @returns {void} */
function press(game, event) {
  if (event.ctrlKey || event.metaKey) return;
  if (["+", "=", "-"].includes(event.key)) zoom(game, event.key === "-" ? ZOOM : 1 / ZOOM);
  const step = STEPS.get(event.key);
  if (!step) return;
  event.preventDefault();
  const layout = layoutOf(game);
  const from = pickedIn(game);
  const { column, row } = from ? layout.cell(from) : { column: Math.ceil(layout.x), row: Math.ceil(layout.y) };
  const picked = from ? layout.place(column + step[0], row + step[1]) : layout.place(column, row);
  const isAllowed = picked.every((value, at) => value >= 0 || game.fields[at].signed);
  if (isAllowed) change({ picked, view: layout.showing(picked) });
}

/** @param {string} name @returns {Shown} */
const sliceBox = (name) =>
  html`<label class="param">
    <span>${name} =</span>
    <input
      name=${name}
      placeholder="0"
      autocomplete="off"
      .value=${state.slices.get(name) ?? ""}
      @input=${(/** @type {Event} */ event) => change({ slices: new Map(state.slices).set(name, boxOf(event).value) })}
    />
  </label>`;

/** @param {Game} game @returns {Shown} */
function controls(game) {
  const layout = layoutOf(game);
  const fold = (/** @type {number} */ by) => () => change({ view: layout.zoomed(layout.span + by, pickedIn(game)) });
  const folding = html`<span class="folding">
    ${say("rowLength", { count: layout.span })}
    <button id="shorter" aria-label=${say("shorterRows")} @click=${fold(-1)}>‹</button>
    <button id="longer" aria-label=${say("longerRows")} @click=${fold(1)}>›</button>
  </span>`;
  const shown = measures(game).map(
    (measure, at) => /** @type {[string, string]} */ ([measure, say(at ? measure : "values")]),
  );
  return html`<div class="bar">
      <h2>${say("table")}</h2>
      ${moverBox(game, "side")} ${choiceBox("of", "shown", shown)}
      <button id="zoom-in" aria-label=${say("zoomIn")} @click=${() => zoom(game, 1 / ZOOM)}>+</button>
      <button id="zoom-out" aria-label=${say("zoomOut")} @click=${() => zoom(game, ZOOM)}>−</button>
      <button id="home" @click=${() => change({ view: HOME })}>${say("home")}</button>
    </div>
    <div id="slices" class="bar">
      ${layout.isFolded ? folding : nothing} ${game.fields.slice(2).map(({ name }) => sliceBox(name))}
    </div>`;
}

/** @param {Game} game @returns {Shown} */
export function tableView(game) {
  const { measure, query, cells, cell, position, moves } = askTable(game);
  const isEmpty = query.reply?.cells.every((own) => own === null);
  const where = game.fields.map(({ name }, at) => `${name} = ${position?.[at]}`).join(", ");
  const said = moves && cells ? readout(where, cell, measure, cells.reply.basis, moves) : html`<p>${say("point")}</p>`;
  const wheel = (/** @type {WheelEvent} */ event) => {
    event.preventDefault();
    zoom(game, event.deltaY > 0 ? 1.2 : 1 / 1.2);
  };
  const isGuessed = cells && cells.reply.basis !== "computed";
  return html`${controls(game)}
    <div class="plot">
      <canvas
        id="table"
        tabindex="0"
        role="img"
        aria-label=${say("tableHelp")}
        data-ready=${Boolean(query.reply)}
        @pointermove=${(/** @type {MouseEvent} */ event) => point(game, event)}
        @click=${(/** @type {MouseEvent} */ event) => point(game, event)}
        @keydown=${(/** @type {KeyboardEvent} */ event) => press(game, event)}
        @wheel=${wheel}
      ></canvas>
      <div id="table-note">
        ${isEmpty ? html`<p>${say(measure === "length" ? "noLengths" : "noPositions")}</p>` : trouble(query)}
      </div>
    </div>
    <div id="cell" role="status">${cells && !isEmpty ? said : nothing}</div>
    <p class="legend">
      ${legend(cells?.reply.cells ?? [], measure)}
      ${isGuessed ? html`<span class="plain">${say("fromPattern", { basis: say(cells.reply.basis) })}</span>` : nothing}
      <span class="option">${say("optionKey")}</span> <span class="best">${say("bestKey")}</span>
    </p>`;
}
