// The table: drawing, zoom and pan, and the options of the cell that is pointed at.
import { abandon, ask } from "./api.js";
import { byId, field } from "./dom.js";
import { saveLink, state } from "./link.js";
import { say } from "./words.js";

const MARGIN = 44;
const BLUES = [
  [226, 238, 249],
  [84, 150, 206],
  [10, 40, 100],
];
const canvas = /** @type {HTMLCanvasElement} */ (byId("table"));
const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/** @type {import("./api.js").Field[]} */
let fields = [];
/** @type {{x: number, y: number, columns: number, rows: number, wrap: number, cells: (number | string | null)[], basis: string} | null} */
let data = null;
/** @type {{x: number, y: number, moves: import("./api.js").Move[]} | null} */
let picked = null;
let timer = 0;

/** A sequence is folded into rows of this many. @returns {number} */
const wrap = () => Math.round(state.view.span);
/** @returns {number} */
const size = () => (canvas.clientWidth - MARGIN) / (fields.length === 1 ? wrap() : state.view.span);
/** @param {number} x @param {number} y @returns {[number, number]} The upper left corner of a cell. */
const corner = (x, y) => [
  MARGIN + (x - state.view.x) * size(),
  canvas.clientHeight - MARGIN - (y + 1 - state.view.y) * size(),
];
/** @param {number} x @param {number} y @returns {number[]} */
const position = (x, y) =>
  fields.length === 1
    ? [y * wrap() + x]
    : [x, y, ...fields.slice(2).map((field) => Number(state.slices[field.name] ?? 0))];

/** @param {number} x @param {number} y @returns {number | string | null} */
function valueAt(x, y) {
  if (!data || x < data.x || y < data.y || x >= data.x + data.columns || y >= data.y + data.rows) return null;
  return data.cells[fields.length === 1 ? (y - data.y) * data.wrap + x : (x - data.x) * data.rows + y - data.y];
}

/** @param {number | string} value @param {number} top @returns {[string, string]} A cell's colour, and ink for it. */
function colours(value, top) {
  if (value === "second" || Number(value) <= 0) return ["#f58200", "#111"];
  if (value === "draw") return ["#999", "#111"];
  const share = 2 * Math.min(1, (Number(value) || 0.1 * top) / top);
  const [from, to, part] = share < 1 ? [BLUES[0], BLUES[1], share] : [BLUES[1], BLUES[2], share - 1];
  return [`rgb(${from.map((channel, at) => channel + (to[at] - channel) * part)})`, share > 1.1 ? "#fff" : "#111"];
}

/** @returns {void} */
function drawMarks() {
  if (!picked) return;
  const [side, here] = [size(), position(picked.x, picked.y)];
  /** @param {number} x @param {number} y @param {number} reach @param {boolean} isBox @returns {void} */
  const mark = (x, y, reach, isBox) => {
    const [left, top] = corner(x, y);
    for (const [colour, width] of /** @type {[string, number][]} */ ([
      ["#fff", 5],
      ["#111", 2.5],
    ])) {
      [pen.strokeStyle, pen.lineWidth] = [colour, width];
      pen.beginPath();
      if (isBox) pen.rect(left + side / 2 - reach, top + side / 2 - reach, 2 * reach, 2 * reach);
      else pen.arc(left + (side > 18 ? side - 6 : side / 2), top + (side > 18 ? 6 : side / 2), reach, 0, 7);
      pen.stroke();
    }
  };
  for (const move of [...picked.moves].sort((a, b) => Number(a.best) - Number(b.best))) {
    for (const part of move.to
      .map((to) => to.map(Number))
      .filter((to) => to.slice(2).every((value, at) => value === here[at + 2]))) {
      const [x, y] =
        fields.length === 1 ? [part[0] - Math.floor(part[0] / wrap()) * wrap(), Math.floor(part[0] / wrap())] : part;
      mark(x, y, move.best ? Math.max(4, side / 2 - 2) : 1.2, Boolean(move.best));
    }
  }
  mark(picked.x, picked.y, side / 2 + 2, true);
}

/** @returns {void} */
export function draw() {
  const [width, height, side, { x, y }] = [canvas.clientWidth, canvas.clientHeight, size(), state.view];
  [canvas.width, canvas.height] = [width * devicePixelRatio, height * devicePixelRatio];
  pen.scale(devicePixelRatio, devicePixelRatio);
  if (!data) return;
  const top = data.cells.reduce((/** @type {number} */ most, value) => Math.max(most, Number(value) || 0), 1);
  [pen.textAlign, pen.textBaseline, pen.font] = ["center", "middle", `${Math.min(20, side * 0.48)}px system-ui`];
  for (let column = data.x; column < data.x + data.columns; column++) {
    for (let row = data.y; row < data.y + data.rows; row++) {
      const [value, [left, up], gap] = [valueAt(column, row), corner(column, row), side > 12 ? 1 : -0.5];
      if (value === null) continue;
      const [back, ink] = colours(value, top);
      pen.fillStyle = back;
      pen.fillRect(left, up, side - gap, side - gap);
      pen.fillStyle = ink;
      if (side > 18)
        pen.fillText(
          { first: "W", second: "L", draw: "D" }[value] ?? String(value),
          left + side / 2,
          up + side / 2,
          side - 3,
        );
    }
  }
  drawMarks();
  pen.clearRect(0, 0, MARGIN, height);
  pen.clearRect(0, height - MARGIN, width, MARGIN);
  [pen.fillStyle, pen.font] = [getComputedStyle(canvas).color, "14px system-ui"];
  const step = [1, 2, 5, 10, 20, 50, 100].find((cells) => cells * side > 34) ?? 200;
  for (let at = Math.ceil(x / step) * step; corner(at, y)[0] < width - 12; at += step)
    pen.fillText(String(at), corner(at, y)[0] + side / 2, height - MARGIN + 12, step * side - 4);
  for (let at = Math.ceil(y / step) * step; corner(x, at)[1] > 16; at += step)
    pen.fillText(String(fields.length === 1 ? at * wrap() : at), MARGIN / 2, corner(x, at)[1] + side / 2, MARGIN - 4);
  pen.font = "bold 16px system-ui";
  pen.fillText(`${fields[0].name} →`, (width + MARGIN) / 2, height - 11);
  if (fields.length > 1) pen.fillText(`${fields[1].name} ↑`, MARGIN / 2, 10, MARGIN);
}

/** @param {import("./api.js").Problem} problem @returns {void} */
function report(problem) {
  byId("cell").textContent = problem.error;
}

/** @returns {Promise<void>} */
async function load() {
  const [x, y, columns] = [Math.floor(state.view.x), Math.floor(state.view.y), wrap() + (fields.length === 1 ? 0 : 2)];
  const rows = Math.ceil((canvas.clientHeight - MARGIN) / size()) + 1;
  const [low, high] = [position(x, y), position(x + columns - 1, y + rows - 1)];
  saveLink();
  const reply = await ask(
    "table",
    "table",
    { ranges: low.map((end, at) => `${end}..${high[at]}`).join(" "), of: field("table-of").value || null },
    (problem) => {
      data = null;
      report(problem);
    },
  );
  if (reply) {
    data = { x, y, columns, rows, wrap: columns, ...reply };
    if (!picked) byId("cell").textContent = say("point");
  }
  draw();
}

/** @param {Partial<import("./link.js").View>} change @returns {void} */
function look(change) {
  const view = Object.assign(state.view, change);
  if (!fields.length) return;
  if (!fields[0].signed || fields.length === 1) view.x = fields.length === 1 ? 0 : Math.max(0, view.x);
  if (!(fields[1] ?? fields[0]).signed) view.y = Math.max(0, view.y);
  draw();
  clearTimeout(timer);
  timer = setTimeout(load, 40);
}

/** @param {number} factor @returns {void} */
function zoom(factor) {
  const [old, { x, y }] = [state.view.span, state.view];
  const span = Math.min(
    400,
    Math.max(4, fields.length === 1 && old < 40 ? wrap() + Math.sign(factor - 1) : old * factor),
  );
  const [about, kept] = [picked ?? { x, y }, span / old];
  look({ span, x: about.x - (about.x - x) * kept, y: fields.length === 1 ? y / kept : about.y - (about.y - y) * kept });
}

/** @param {number} x @param {number} y @returns {Promise<void>} */
async function pick(x, y) {
  const value = valueAt(x, y);
  if (value === null || (picked?.x === x && picked.y === y)) return;
  const [cell, where] = [(picked = { x, y, moves: /** @type {import("./api.js").Move[]} */ ([]) }), position(x, y)];
  const said = ["first", "second", "draw"].includes(String(value)) ? say(`wins_${value}`) : String(value);
  byId("cell").textContent =
    `${fields.map(({ name }, at) => `${name} = ${where[at]}`).join(", ")}: ${said} (${say(data?.basis ?? "")})`;
  draw();
  cell.moves = (await ask("cell", "moves", { parts: [where], judge: true }, report))?.moves ?? [];
  const best = cell.moves
    .filter((move) => move.best)
    .slice(0, 3)
    .map((move) => move.text.replace(/.*→ /, ""));
  if (picked === cell && best.length) byId("cell").append(`; ${say("bestKey")} → ${best.join(", ")}`);
  draw();
}

/** @param {import("./api.js").Field[]} shown @returns {void} */
export function showTable(shown) {
  [fields, data, picked] = [shown.every((field) => field.kind === "number") ? shown : [], null, null];
  ["table", "cell"].forEach(abandon);
  canvas.hidden = !fields.length;
  byId("cell").textContent = say(fields.length ? "working" : "noTable");
  look({});
}

canvas.addEventListener("pointermove", (event) => {
  const { x, y } = state.view;
  if (event.buttons) look({ x: x - event.movementX / size(), y: y + event.movementY / size() });
  else
    pick(
      Math.floor(x + (event.offsetX - MARGIN) / size()),
      Math.floor(y + (canvas.clientHeight - MARGIN - event.offsetY) / size()),
    );
});
canvas.addEventListener("click", (event) => canvas.dispatchEvent(new PointerEvent("pointermove", event)));
canvas.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoom(event.deltaY > 0 ? 1.15 : 1 / 1.15);
});
canvas.addEventListener("keydown", (event) => {
  const step = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] }[event.key];
  if (["+", "=", "-"].includes(event.key)) zoom(event.key === "-" ? 1.5 : 1 / 1.5);
  if (!step) return;
  event.preventDefault();
  const [x, y] = picked
    ? [picked.x + step[0], picked.y + step[1]]
    : [Math.ceil(state.view.x) + 1, Math.ceil(state.view.y) + 1];
  const [left, top] = corner(x, y);
  const isNearEdge =
    left < MARGIN + size() ||
    left > canvas.clientWidth - 2 * size() ||
    top < size() ||
    top > canvas.clientHeight - MARGIN - 2 * size();
  pick(x, y);
  if (isNearEdge && (step[0] + step[1] < 0 || left > canvas.clientWidth / 2 || top < size()))
    look({ x: state.view.x + step[0], y: state.view.y + step[1] });
});
byId("zoom-in").addEventListener("click", () => zoom(1 / 1.5));
byId("zoom-out").addEventListener("click", () => zoom(1.5));
byId("home").addEventListener("click", () => look({ x: 0, y: 0, span: 20 }));
byId("table-of").addEventListener("change", () => look({}));
addEventListener("resize", () => look({}));
