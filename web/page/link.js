// The state that a link holds, as the query string after the `#`.

/** @typedef {{x: number, y: number, span: number}} View */

/** @param {string} key @returns {string | null} */
const read = (key) => new URLSearchParams(location.hash.slice(1)).get(key);

/** @param {string} key @param {number} otherwise @returns {number} */
const number = (key, otherwise) => (Math.abs(Number(read(key) ?? NaN)) < 2 ** 52 ? Number(read(key)) : otherwise);

/** @param {string} prefix @returns {Record<string, string>} */
function group(prefix) {
  const entries = [...new URLSearchParams(location.hash.slice(1))].filter(([key]) => key.startsWith(prefix));
  return Object.fromEntries(entries.map(([key, value]) => [key.slice(prefix.length), value]));
}

export const state = {
  rules: read("rules"),
  params: group("p."),
  /** The values of the fields after the second. */
  slices: group("f."),
  /** @type {View} The lower left corner, and how many cells fit across. */
  view: { x: number("x", 0), y: number("y", 0), span: Math.min(400, Math.max(4, number("span", 20))) },
  tab: read("tab") ?? "pattern",
  position: read("position") ?? "",
};

/** @returns {void} */
export function saveLink() {
  const query = new URLSearchParams({ v: "1", rules: state.rules ?? "", tab: state.tab, position: state.position });
  for (const [key, value] of Object.entries(state.view)) query.set(key, String(Math.round(value * 100) / 100));
  for (const [name, value] of Object.entries(state.params)) query.set(`p.${name}`, value);
  for (const [name, value] of Object.entries(state.slices)) query.set(`f.${name}`, value);
  history.replaceState(null, "", `#${query}`);
}
