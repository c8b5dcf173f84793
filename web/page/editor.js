// Highlights the rules, in a layer under the text area, and marks the place of a problem.
import { byId, field, make } from "./dom.js";

const KEYWORDS =
  "param position require start let def move split score misere claim for in if else and or not true false left right last mover wins loses";
const TOKEN = new RegExp(
  `(?<comment>#.*)|(?<literal>"[^"\\n]*"|\\b\\d\\w*)|(?<keyword>\\b(?:${KEYWORDS.replaceAll(" ", "|")})\\b)`,
  "g",
);

/** @param {import("./api.js").Problem} [problem] @returns {void} */
export function paint(problem) {
  const text = `${field("rules").value} \n`;
  // The server counts whole characters, and strings here count halves of some.
  const [start, end] = (problem?.place ?? [Infinity, Infinity]).map(
    (count) => [...text].slice(0, count).join("").length,
  );
  const kinds = Array(text.length).fill("");
  for (const match of text.matchAll(TOKEN)) {
    const kind = Object.keys(match.groups ?? {}).find((name) => match.groups?.[name]);
    kinds.fill(kind, match.index, match.index + match[0].length);
  }
  kinds.fill("wrong", start === end && text[start] === "\n" ? Math.max(0, start - 1) : start, Math.max(end, start + 1));
  const painted = byId("painted");
  painted.replaceChildren();
  for (let from = 0, to = 1; to <= text.length; to++) {
    if (kinds[to] !== kinds[from]) {
      painted.append(make("span", kinds[from], text.slice(from, to)));
      from = to;
    }
  }
  byId("problem").textContent = problem?.error ?? "";
}
