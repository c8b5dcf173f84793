// Where each position of the table stands. With one field, the sequence is folded into rows.
import { SPANS } from "../link.js";

/** @typedef {import("../state.js").View} View */
/** The first one or two fields of a position. @typedef {number[]} Place */

export class Layout {
  /** @param {import("../replies").Field[]} fields @param {View} view */
  constructor(fields, { x, y, span }) {
    this.isFolded = fields.length === 1;
    this.span = this.isFolded ? Math.round(span) : span;
    this.x = this.isFolded ? 0 : fields[0].signed ? x : Math.max(0, x);
    // A row's numbers must stay exact.
    const row = this.isFolded ? Math.sign(y) * Math.min(Math.abs(y), 2 ** 52 / this.span) : y;
    this.y = (fields[1] ?? fields[0]).signed ? row : Math.max(0, row);
  }

  /** @param {number} column @param {number} row @returns {Place} */
  place(column, row) {
    return this.isFolded ? [row * this.span + column] : [column, row];
  }

  /** @param {Place} place @returns {{column: number, row: number}} */
  cell(place) {
    const row = this.isFolded ? Math.floor(place[0] / this.span) : place[1];
    return { column: this.isFolded ? place[0] - row * this.span : place[0], row };
  }

  /** The first and the last of the columns and rows in sight. @returns {Record<"columns" | "rows", number[]>} */
  inSight() {
    const ends = (/** @type {number} */ from) => [Math.floor(from), Math.ceil(from + this.span) - 1];
    return { columns: ends(this.x), rows: ends(this.y) };
  }

  /** @returns {{low: Place, high: Place}} */
  corners() {
    const { columns, rows } = this.inSight();
    return { low: this.place(columns[0], rows[0]), high: this.place(columns[1], rows[1]) };
  }

  /** @param {number} columns @param {number} rows @returns {View} */
  moved(columns, rows) {
    return { x: this.x + columns, y: this.y + rows, span: this.span };
  }

  /** The view that is moved just enough to show a place. @param {Place} place @returns {View} */
  showing(place) {
    const { column, row } = this.cell(place);
    const clamp = (/** @type {number} */ from, /** @type {number} */ at) =>
      Math.min(at, Math.max(from, at + 1 - this.span));
    return { x: clamp(this.x, column), y: clamp(this.y, row), span: this.span };
  }

  /** @param {number} wanted @param {Place | null} about Stays in sight. @returns {View} */
  zoomed(wanted, about) {
    const span = Math.min(SPANS.most, Math.max(SPANS.least, this.isFolded ? Math.round(wanted) : wanted));
    const kept = span / this.span;
    if (this.isFolded) {
      const row = about ? Math.floor(about[0] / span) : -Infinity;
      return { x: 0, y: Math.max(Math.floor(this.y / kept), row + 1 - span), span };
    }
    const [x, y] = about ?? [this.x, this.y];
    return { x: x - (x - this.x) * kept, y: y - (y - this.y) * kept, span };
  }
}

/** The cells of one reply, found by their position, so that they are right under any layout. */
export class Cells {
  /** @param {{low: Place, high: Place}} corners @param {import("../replies").Replies["table"]} reply */
  constructor({ low, high }, reply) {
    this.low = low;
    this.high = high;
    this.reply = reply;
  }

  /** @param {Place} place @returns {import("../replies").Cell} */
  at(place) {
    let index = 0;
    for (let axis = 0; axis < place.length; axis++) {
      if (place[axis] < this.low[axis] || place[axis] > this.high[axis]) return null;
      index = index * (this.high[axis] - this.low[axis] + 1) + place[axis] - this.low[axis];
    }
    return this.reply.cells[index];
  }
}
