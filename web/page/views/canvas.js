// Paints the table.
import { colours, greatest, letters } from "./cells.js";

/** @typedef {import("./layout.js").Place} Place */
/** @typedef {{
 *   layout: import("./layout.js").Layout,
 *   cells: import("./layout.js").Cells | null,
 *   measure: import("./cells.js").Measure,
 *   names: string[],
 *   picked: Place | null,
 *   options: Place[],
 *   best: Place[],
 * }} Picture */

/** For the axes, on the left and below. The rest of the canvas is square. */
export const MARGIN = 46;

/** @param {HTMLCanvasElement} canvas @param {import("./layout.js").Layout} layout @returns {number} */
export const cellSize = (canvas, layout) => (canvas.clientWidth - MARGIN) / layout.span;

/** The last digits of a number that the margin cannot hold. @param {number | undefined} number @returns {string} */
const shortened = (number) => String(number).replace(/^(-?)\d{3,}(\d{4})$/, "$1…$2");

class Painter {
  /** @param {HTMLCanvasElement} canvas @param {Picture} picture */
  constructor(canvas, picture) {
    this.width = canvas.clientWidth;
    canvas.width = canvas.height = this.width * devicePixelRatio;
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    this.pen.textAlign = "center";
    this.pen.textBaseline = "middle";
    this.ink = getComputedStyle(canvas).color;
    this.picture = picture;
    this.side = cellSize(canvas, picture.layout);
  }

  /** @param {number} column @returns {number} */
  left(column) {
    return MARGIN + (column - this.picture.layout.x) * this.side;
  }

  /** @param {number} row @returns {number} */
  top(row) {
    return this.width - MARGIN - (row + 1 - this.picture.layout.y) * this.side;
  }

  /** @returns {void} */
  paintCells() {
    const { pen, side } = this;
    const { layout, cells, measure } = this.picture;
    if (!cells) return;
    const most = greatest(cells.reply.cells);
    const { columns, rows } = layout.inSight();
    const filled = side > 12 ? side - 1 : side + 0.5;
    pen.font = `${Math.min(20, side * 0.5)}px system-ui`;
    for (let column = columns[0]; column <= columns[1]; column++) {
      for (let row = rows[0]; row <= rows[1]; row++) {
        const cell = cells.at(layout.place(column, row));
        if (cell === null) continue;
        const { back, ink } = colours(cell, measure, most);
        pen.fillStyle = back;
        pen.fillRect(this.left(column), this.top(row), filled, filled);
        if (side < 14) continue;
        pen.fillStyle = ink;
        pen.fillText(letters(cell), this.left(column) + side / 2, this.top(row) + side / 2, side - 3);
      }
    }
  }

  /** Black on white shows on any cell. @param {Place} place @param {(left: number, top: number) => void} trace
   * @returns {void} */
  mark(place, trace) {
    const { pen } = this;
    const { column, row } = this.picture.layout.cell(place);
    pen.beginPath();
    trace(this.left(column), this.top(row));
    Object.assign(pen, { strokeStyle: "#fff", lineWidth: 4.5 }).stroke();
    Object.assign(pen, { strokeStyle: "#111", lineWidth: 2.5 }).stroke();
  }

  /** @returns {void} */
  paintMarks() {
    const { pen, side } = this;
    const { picked, options, best } = this.picture;
    const inset = Math.min(3.5, side / 2);
    /** @param {Place} place @param {number} reach @returns {void} */
    const box = (place, reach) =>
      this.mark(place, (left, top) => pen.rect(left + side / 2 - reach, top + side / 2 - reach, 2 * reach, 2 * reach));
    if (picked)
      this.mark(picked, (left, top) => pen.arc(left + side / 2, top + side / 2, Math.max(5, side / 2 - 1), 0, 7));
    for (const place of options) this.mark(place, (left, top) => pen.arc(left + side - inset, top + inset, 0.8, 0, 7));
    for (const place of best) box(place, Math.max(4, side / 2 - 1.5));
  }

  /** @returns {void} */
  paintAxes() {
    const { pen, side, width } = this;
    const { layout, names } = this.picture;
    pen.clearRect(0, 0, MARGIN, width);
    pen.clearRect(0, width - MARGIN, width, MARGIN);
    pen.fillStyle = this.ink;
    pen.font = "13px system-ui";
    const { columns, rows } = layout.inSight();
    const stepFor = (/** @type {number} */ room) =>
      [1, 2, 5, 10, 20, 50, 100].find((step) => step * side > room) ?? 200;
    const across = stepFor(pen.measureText(String(columns[1])).width + 12);
    for (let at = Math.ceil(layout.x / across) * across; this.left(at) + side / 2 < width - 8; at += across) {
      pen.fillText(`${layout.isFolded ? "+" : ""}${at}`, this.left(at) + side / 2, width - MARGIN + 12);
    }
    const up = stepFor(22);
    for (let at = Math.ceil(layout.y / up) * up; at <= rows[1] && this.top(at) + side / 2 > 26; at += up) {
      pen.fillText(shortened(layout.place(0, at).at(-1)), MARGIN / 2, this.top(at) + side / 2, MARGIN - 4);
    }
    pen.font = "bold 15px system-ui";
    pen.fillText(`${names[0]} →`, (width + MARGIN) / 2, width - 12);
    pen.fillText(`${names[1] ?? names[0]} ↑`, MARGIN / 2, 10, MARGIN);
  }
}

/** @param {HTMLCanvasElement} canvas @param {Picture} picture @returns {void} */
export function paint(canvas, picture) {
  const painter = new Painter(canvas, picture);
  painter.paintCells();
  painter.paintMarks();
  painter.paintAxes();
}
