// The places of the board that a move touches. Clicking places narrows the moves down to one, in any game.

/** @typedef {import("../replies").Value} Value */
/** @typedef {import("../replies").Position} Position */
/** How a field is drawn. A pointer stands between the items of a param's row; labels name the rows of a param.
 * @typedef {"heap" | "heaps" | "ring" | "letters" | "grid" | "items" | "labels" | "pointer"} Look */

/** @param {import("../game.js").Game} game @returns {Value[] | undefined} The param that fields may index. */
export const indexed = (game) => game.params.map(({ drawn }) => drawn).findLast((drawn) => Array.isArray(drawn));

/** @param {import("../game.js").Game} game @param {Position[]} opening @returns {Look[]} */
export function looksOf(game, opening) {
  const rows = indexed(game);
  return game.fields.map(({ kind, isRing }, at) => {
    if (kind === "text") return "letters";
    if (kind === "grid") return "grid";
    if (kind.includes(" of ")) return "items";
    const numbers = opening.flatMap((part) => part[at]).map(Number);
    const isPointer = kind === "number" && !Array.isArray(rows?.[0]);
    if (rows && kind !== "list" && numbers.every((own) => own >= 0 && own < rows.length + Number(isPointer))) {
      return isPointer ? "pointer" : "labels";
    }
    return kind === "number" ? "heap" : isRing ? "ring" : "heaps";
  });
}

/** @param {number} part @param {number} field @param {string | number} spot @returns {string} */
export const placeName = (part, field, spot) => `${part}/${field}/${spot}`;

/** @param {Value} value @returns {string[]} */
export const itemsOf = (value) => (Array.isArray(value) ? value.map(String) : [String(value)]);

/** The items of one list that the other lacks, with their repeats. @param {string[]} own @param {string[]} other
 * @returns {string[]} */
function surplus(own, other) {
  const unmatched = [...other];
  return own.filter((item) => {
    const at = unmatched.indexOf(item);
    if (at >= 0) unmatched.splice(at, 1);
    return at < 0;
  });
}

/** The indices of `before` that changed. Where the length did, they are those between the common ends.
 * @param {string[]} before @param {string[]} after @returns {number[]} */
function changed(before, after) {
  const indices = [...before.keys()];
  if (before.length === after.length) return indices.filter((at) => before[at] !== after[at]);
  const first = indices.find((at) => before[at] !== after[at]) ?? before.length;
  const shift = after.length - before.length;
  const last = indices.findLast((at) => before[at] !== after[at + shift]) ?? -1;
  return indices.filter((at) => at >= Math.min(first, last + 1) && at <= Math.max(last, first - shift - 1));
}

/** Each item that changed, alone and with the size that it may have taken.
 * @param {string[]} before @param {string[]} after @param {boolean} keepsPlaces @returns {string[]} */
function heapSpots(before, after, keepsPlaces) {
  if (keepsPlaces && before.length === after.length) {
    return changed(before, after).flatMap((at) => [`${at}`, `${at}=${after[at]}`]);
  }
  const gone = surplus(before, after);
  const made = surplus(after, before);
  const indices = [...before.keys()].filter((at) => gone.includes(before[at]));
  return indices.flatMap((at) => [`${at}`, ...(made.length ? made : ["0"]).map((size) => `${at}=${size}`)]);
}

/** @param {Look} look @param {string} kind @param {Value} before @param {Value} after @returns {(string | number)[]} */
function spots(look, kind, before, after) {
  const [old, next] = [before, after].map(itemsOf);
  switch (look) {
    case "letters":
      return changed([...old[0]], [...next[0]]);
    case "grid":
      return old.flatMap((row, r) => changed([...row], [...(next[r] ?? "")]).map((c) => `${r},${c}`));
    case "labels":
      return kind === "number" ? surplus(next, old) : [...surplus(next, old), ...surplus(old, next)];
    case "pointer": {
      const [low, high] = [Number(before), Number(after)].sort((a, b) => a - b);
      return Array.from({ length: Math.min(high - low, 100) }, (_, step) => low + step);
    }
    default:
      return heapSpots(old, next, look !== "ring" && !kind.startsWith("bag"));
  }
}

/** @param {import("../game.js").Game} game @param {Look[]} looks @param {Position[]} parts
 * @param {import("../replies").Move} move @returns {Set<string>} */
export function placesOf(game, looks, parts, { part, to }) {
  const names = game.fields.flatMap(({ kind }, field) => {
    const before = parts[part][field];
    const emptied = Array.isArray(before) ? [] : kind === "text" ? "" : 0;
    const afters = to.length ? to.map((position) => position[field]) : [emptied];
    // A string that is cut in pieces loses what lies between them.
    const joined = kind === "text" ? [afters.join("")] : afters;
    const touched = joined.flatMap((after) => spots(looks[field], kind, before, after));
    // All the pointers of a part share one row.
    return touched.map((spot) => placeName(part, looks[field] === "pointer" ? -1 : field, spot));
  });
  return new Set(names);
}
