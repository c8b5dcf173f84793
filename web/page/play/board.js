// Draws a position. Each place that a move can touch is a button.
import { html, nothing } from "../vendor/lit-html.js";
import { say } from "../words.js";
import { indexed, itemsOf, placeName } from "./places.js";

/** @typedef {import("../replies").Value} Value */
/** @typedef {import("../replies").Position} Position */
/** @typedef {import("../widgets.js").Shown} Shown */
/** Draws one place of a field. @typedef {(spot: string | number, style: string, face: string) => Shown} Spot */
/** @typedef {{open: Set<string>, marks: string[], mark: (place: string, event: MouseEvent) => void}} Hands */

/** A larger heap is only a number, and of a longer list or sum only the start is drawn. */
const MOST_TOKENS = 250;
const MOST_ITEMS = 200;

/** @template Item @param {Item[]} items @param {(item: Item, at: number) => Shown} draw @returns {Shown} */
const some = (items, draw) =>
  html`${items.slice(0, MOST_ITEMS).map(draw)}${items.length > MOST_ITEMS ? html`<span>…</span>` : nothing}`;

/** A click on a token takes it and those after it.
 * @param {Spot} spot @param {number} at @param {string} size @param {string} label @returns {Shown} */
function heap(spot, at, size, label) {
  const count = Number(size) <= MOST_TOKENS ? Math.max(0, Number(size)) : 0;
  const tokens = Array.from({ length: count }, (_, left) => spot(`${at}=${left}`, "token", ""));
  return html`<div class="heap">
    <div class="tokens ${count > 10 ? "many" : ""}">${tokens}</div>
    ${spot(at, "label", label)}
  </div>`;
}

/** The coin sits at the top, between the last edge and the first. @param {Spot} spot @param {string[]} edges
 * @returns {Shown} */
function ring(spot, edges) {
  const placed = (/** @type {string} */ edge, /** @type {number} */ at) => {
    const angle = (2 * Math.PI * (at + 0.5)) / edges.length;
    const style = `left: ${50 + 50 * Math.sin(angle)}%; top: ${50 - 50 * Math.cos(angle)}%`;
    return html`<span .style=${style}>${spot(at, "item", edge)}</span>`;
  };
  return html`<div class="ring"><i></i>${some(edges, placed)}</div>`;
}

/** @param {Spot} spot @param {string[]} rows @returns {Shown} */
function grid(spot, rows) {
  const cell = (/** @type {string} */ letter, /** @type {string} */ where) =>
    spot(where, letter === "#" ? "square wall" : "square", "#.".includes(letter) ? "" : letter);
  return html`<div class="grid">
    ${some(rows, (row, r) => html`<div>${some([...row], (letter, c) => cell(letter, `${r},${c}`))}</div>`)}
  </div>`;
}

/** @param {Spot} spot @param {string} name @param {number} field @param {string[]} held @param {Value[]} rows
 * @returns {Shown} */
const labels = (spot, name, field, held, rows) =>
  html`<div class="labels">
    <span>${name}</span>
    ${rows.map((_, label) => spot(label, held.includes(`${label}`) ? `chip held side-${field % 2}` : "chip", `${label}`))}
  </div>`;

/** A param's row, with the fields that point into it. @param {Spot} spot @param {Value[]} row
 * @param {[string, Value][]} pointers @returns {Shown} */
function strip(spot, row, pointers) {
  const before = (/** @type {number} */ at) => {
    const names = pointers.filter(([, value]) => value === at).map(([name]) => name);
    return names.length ? html`<span class="pointer">${names.join(" ")}</span>` : nothing;
  };
  return html`<div class="labels">
    ${row.map((item, at) => html`${before(at)}${spot(at, "item", String(item))}`)} ${before(row.length)}
  </div>`;
}

/** @param {import("../game.js").Game} game @param {import("./places.js").Look[]} looks @param {Position} position
 * @param {(field: number) => Spot} spotsOf @returns {Shown} */
function part(game, looks, position, spotsOf) {
  const rows = indexed(game) ?? [];
  const drawn = game.fields.map(({ name }, field) => {
    const spot = spotsOf(field);
    const items = itemsOf(position[field]);
    switch (looks[field]) {
      case "heap":
        return heap(spot, 0, items[0], `${name} = ${items[0]}`);
      case "heaps":
        return items.length ? some(items, (size, at) => heap(spot, at, size, size)) : html`${name} = []`;
      case "ring":
        return ring(spot, items);
      case "letters":
        return html`<div class="labels">${some([...items[0]], (letter, at) => spot(at, "chip", letter))}</div>`;
      case "grid":
        return grid(spot, items);
      case "items":
        return html`<div class="labels">${some(items, (item, at) => spot(at, "item", item))}</div>`;
      case "labels":
        return labels(spot, name, field, items, rows);
      case "pointer":
        return nothing;
    }
  });
  /** @type {[string, Value][]} */
  const pointers = game.fields.flatMap(({ name }, at) => (looks[at] === "pointer" ? [[name, position[at]]] : []));
  return html`<div class="part">${drawn} ${pointers.length ? strip(spotsOf(-1), rows, pointers) : nothing}</div>`;
}

/** A param of rows, in which the pairs that one field holds stand out.
 * @param {import("../replies").Param} param @param {string[][]} holdings @returns {Shown} */
function rowsOf({ name, drawn }, holdings) {
  if (!Array.isArray(drawn) || !Array.isArray(drawn[0])) return nothing;
  const rows = drawn.map(itemsOf);
  const isSquare = rows.every((row) => row.length === rows.length);
  const holder = (/** @type {number[]} */ ...labels) => {
    const field = holdings.findIndex((held) => labels.every((label) => held.includes(`${label}`)));
    return field < 0 ? "" : `held side-${field % 2}`;
  };
  const heading = (/** @type {number} */ label) => html`<th class=${holder(label)}>${label}</th>`;
  const line = (/** @type {string[]} */ row, /** @type {number} */ r) =>
    html`<tr>
      ${heading(r)}${row.map((item, c) => html`<td class=${isSquare && r !== c ? holder(r, c) : ""}>${item}</td>`)}
    </tr>`;
  return html`<table class="rows">
    <tr>
      <th>${name}</th>
      ${isSquare ? rows.map((_, c) => heading(c)) : nothing}
    </tr>
    ${rows.map(line)}
  </table>`;
}

/** @param {import("../game.js").Game} game @param {import("./places.js").Look[]} looks @param {Position[]} parts
 * @param {Hands} hands @returns {Shown} */
export function board(game, looks, parts, { open, marks, mark }) {
  /** @param {number} at @param {number} field @returns {Spot} */
  const spotsOf = (at, field) => (spot, style, face) => {
    const place = placeName(at, field, spot);
    const size = String(spot).split("=")[1];
    return html`<button
      class=${style}
      data-place=${place}
      title=${size ? say("leave", { size }) : nothing}
      aria-label=${face ? nothing : size ? say("leave", { size }) : spot}
      tabindex=${size ? -1 : 0}
      aria-pressed=${marks.includes(place)}
      ?disabled=${!open.has(place)}
      @click=${(/** @type {MouseEvent} */ event) => mark(place, event)}
    >
      ${face}
    </button>`;
  };
  const holdings = looks.map((look, field) =>
    look === "labels" && parts.length === 1 ? itemsOf(parts[0][field]) : [],
  );
  return html`<div id="board">
    ${some(parts, (position, at) => part(game, looks, position, (field) => spotsOf(at, field)))}
    ${game.params.map((param) => rowsOf(param, holdings))}
  </div>`;
}
