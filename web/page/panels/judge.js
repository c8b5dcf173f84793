// Answers a judge's input, in the format that the rules give.
import { askAbout } from "../game.js";
import { AFTER_TYPING } from "../queries.js";
import { change, state } from "../state.js";
import { html, nothing } from "../vendor/lit-html.js";
import { answered, badge, boxOf, copyButton, warnings } from "../widgets.js";
import { say } from "../words.js";

/** Lines that read a count of cases and then each position.
 * @param {import("../game.js").Game} game @returns {string} */
function formatFor({ fields, scores }) {
  const entries = fields.map(({ name, kind }) => {
    if (kind === "grid" || kind.endsWith("of text")) return `${name}_rows / ${name}[${name}_rows]`;
    return kind.endsWith("of list") ? `${name}_rows / ${name}[${name}_rows][2]` : name;
  });
  const numbers = fields.filter(({ kind }) => kind === "number");
  const limits = numbers.map(({ name, signed }) => `limit ${signed ? -1000 : 0} <= ${name} <= 1000\n`);
  return `input cases: ${entries.join(", ")}\n${limits.join("")}output ${scores ? "score" : '"Yes" if wins else "No" if loses else "Draw"'}\n`;
}

/** @param {import("../game.js").Game} game @returns {import("../widgets.js").Shown} */
function offer(game) {
  const lines = formatFor(game);
  const add = () => change({ rules: `${game.source.rules.trimEnd()}\n\n${lines}` });
  return html`<p>${say("noFormat")}</p>
    <pre class="listing">${lines}</pre>
    <p><button id="add-format" @click=${add}>${say("addFormat")}</button></p>`;
}

/** @param {import("../replies").Replies["judge"]} reply @returns {import("../widgets.js").Shown} */
const report = ({ output, basis, warnings: doubts }) =>
  html`<div class="formula">
      <h3>${say("output")} ${basis ? badge({ basis }) : nothing}</h3>
      ${copyButton(() => output)}
    </div>
    ${warnings(doubts)}
    <pre class="listing">${output}</pre>`;

/** @param {import("../game.js").Game} game @returns {import("../widgets.js").Shown} */
export function judgePanel(game) {
  if (!game.hasFormat) return offer(game);
  const { input } = state;
  return html`<textarea
      id="input"
      rows="5"
      aria-label=${say("input")}
      placeholder=${say("input")}
      spellcheck="false"
      .value=${input}
      @input=${(/** @type {Event} */ event) => change({ input: boxOf(event).value })}
    ></textarea>
    <div id="output" aria-live="polite">
      ${input.trim() ? answered(askAbout(game, "judge", { input }, AFTER_TYPING), report) : nothing}
    </div>`;
}
