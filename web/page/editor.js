// The rules, highlighted in a layer under the text area, with the place of a problem marked.
import { askOutline } from "./game.js";
import { undoPicking } from "./picker.js";
import { change, state } from "./state.js";
import { html, nothing } from "./vendor/lit-html.js";
import { boxOf, trouble, warnings } from "./widgets.js";
import { say } from "./words.js";

const KEYWORDS = `param position require start let def move split score again payoff misere claim input limit output
  for in if else and or not true false left right last mover wins loses draw`.split(/\s+/);
const TOKEN = new RegExp(
  `(?<comment>#.*)|(?<literal>"[^"\\n]*"|'[^'\\n]*'|\\b\\d\\w*)|(?<keyword>\\b(?:${KEYWORDS.join("|")})\\b)`,
  "g",
);

/** @param {string} rules @param {[number, number] | null} place @returns {import("./widgets.js").Shown[]} */
function painted(rules, place) {
  const text = `${rules} \n`;
  const kinds = Array(text.length).fill("");
  for (const match of text.matchAll(TOKEN)) {
    const kind = Object.keys(match.groups ?? {}).find((name) => match.groups?.[name]);
    kinds.fill(kind, match.index, match.index + match[0].length);
  }
  if (place) {
    // The solver counts whole characters, and strings here count halves of some.
    const [start, end] = place.map((count) => [...text].slice(0, count).join("").length);
    const isAtLineEnd = start === end && text[start] === "\n";
    kinds.fill("wrong", isAtLineEnd ? Math.max(0, start - 1) : start, Math.max(end, start + 1));
  }
  const pieces = [];
  for (let from = 0, to = 1; to <= text.length; to++) {
    if (kinds[to] === kinds[from]) continue;
    pieces.push(html`<span class=${kinds[from]}>${text.slice(from, to)}</span>`);
    from = to;
  }
  return pieces;
}

/** @returns {import("./widgets.js").Shown} */
export function editor() {
  const outline = askOutline();
  const marked = outline?.problem ?? outline?.reply?.warnings[0];
  return html`<div class="scroller">
      <div class="editor">
        <pre aria-hidden="true">${painted(state.rules ?? "", marked?.place ?? null)}</pre>
        <textarea
          id="rules"
          aria-label=${say("rules")}
          aria-describedby="problem"
          spellcheck="false"
          autocapitalize="off"
          autocomplete="off"
          .value=${state.rules ?? ""}
          @input=${(/** @type {Event} */ event) => change({ rules: boxOf(event).value })}
          @keydown=${undoPicking}
        ></textarea>
      </div>
    </div>
    <div id="problem" role="status">
      ${outline?.problem || outline?.failure ? trouble(outline) : nothing} ${warnings(outline?.reply?.warnings ?? [])}
    </div>`;
}
