// Draws a thermograph. As in the books, values fall from left to right, so Left's wall is on the left.
import { html, svg } from "../vendor/lit-html.js";
import { say } from "../words.js";

/** @typedef {import("../replies").Corner} Corner */

const PLOT = { left: 70, right: 470, top: 24, bottom: 230 };
/** The most letters of a label, and about the width of one. */
const LABEL = 9;
const LETTER = 8;

/** @param {string} fraction @returns {[bigint, bigint]} */
function parts(fraction) {
  const [numerator, denominator = "1"] = fraction.split("/");
  return [BigInt(numerator), BigInt(denominator)];
}

/** Exact until the last step, since both may be huge and close. @param {string} one @param {string} other
 * @returns {number} */
function difference(one, other) {
  const [[a, b], [c, d]] = [parts(one), parts(other)];
  return Number(((a * d - c * b) << 64n) / (b * d)) / 2 ** 64;
}

/** @param {string} fraction @returns {string} */
const label = (fraction) => (fraction.length > LABEL ? difference(fraction, "0").toPrecision(3) : fraction);

/** Those that have room beside the earlier ones.
 * @param {{at: number, size: number, text: string}[]} ticks @returns {{at: number, text: string}[]} */
const spaced = (ticks) =>
  ticks.reduce(
    (kept, tick) =>
      kept.every(({ at, size }) => 2 * Math.abs(at - tick.at) > size + tick.size) ? [...kept, tick] : kept,
    /** @type {typeof ticks} */ ([]),
  );

/** @param {{left: Corner[], right: Corner[]}} walls @returns {import("../widgets.js").Shown} */
export function thermograph({ left, right }) {
  const [mean, top] = left[left.length - 1];
  const unit = difference(top, "0") || 1;
  const across = (/** @type {string} */ stop) =>
    PLOT.left + (0.5 - (0.42 * difference(stop, mean)) / unit) * (PLOT.right - PLOT.left);
  const up = (/** @type {string} */ heat) =>
    PLOT.bottom - ((0.75 * difference(heat, "0")) / unit) * (PLOT.bottom - PLOT.top);
  const points = (/** @type {Corner[]} */ wall) => wall.map(([stop, heat]) => `${across(stop)},${up(heat)}`).join(" ");
  const corners = [[mean, top], left[0], right[0], ...left, ...right];
  const stops = corners.map(([stop]) => ({
    at: across(stop),
    size: LETTER * (label(stop).length + 1),
    text: label(stop),
  }));
  const heats = corners.map(([, heat]) => ({ at: up(heat), size: 16, text: label(heat) }));
  return html`<svg id="thermograph" viewBox="0 0 490 280" role="img" aria-label=${say("thermograph")}>
    <path class="axes" d="M${PLOT.left},${PLOT.top}V${PLOT.bottom}H${PLOT.right}" />
    <polyline class="left" points=${points(left)} />
    <polyline class="right" points=${points(right)} />
    <path class="mast" d="M${across(mean)},${up(top)}V${PLOT.top}" />
    ${spaced(stops).map(({ at, text }) => svg`<text x=${at} y=${PLOT.bottom + 18} text-anchor="middle">${text}</text>`)}
    ${spaced(heats).map(({ at, text }) => svg`<text x=${PLOT.left - 6} y=${at + 4} text-anchor="end">${text}</text>`)}
    <text x=${PLOT.left} y="14" text-anchor="middle">${say("temperature")}</text>
    <text class="left" x=${PLOT.left} y="272">${say("leftMoves")}</text>
    <text class="right" x=${PLOT.right} y="272" text-anchor="end">${say("rightMoves")}</text>
  </svg>`;
}
