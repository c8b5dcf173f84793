// Proves or refutes a claim.
import { askAbout } from "../game.js";
import { AFTER_TYPING } from "../queries.js";
import { state } from "../state.js";
import { html, nothing } from "../vendor/lit-html.js";
import { answered, prose, textBox, tickBox, warnings } from "../widgets.js";
import { say } from "../words.js";

/** @param {import("../game.js").Game} game @returns {string} */
function size({ fields: [{ name, kind }] }) {
  return kind === "number" ? name : `len(${name})`;
}

/** @param {import("../game.js").Game} game @returns {string} */
const example = (game) => (game.scores ? "score >= 0" : `loses == (${size(game)} % 2 == 0)`);

/** @param {import("../replies").Replies["check"]} reply @returns {import("../widgets.js").Shown} */
const ruling = ({ verdict, text, meant, warnings: doubts }) =>
  html`<h3 data-verdict=${verdict}>${say(verdict)}</h3>
    ${meant ? html`<p class="warning">${say("readAs", { claim: meant })}</p>` : nothing} ${warnings(doubts)}
    ${prose(text.replaceAll(/^ {2}/gm, ""))}`;

/** @param {import("../game.js").Game} game @returns {import("../widgets.js").Shown} */
export function checkPanel(game) {
  const hasNumberParams = game.params.some(({ isNumber }) => isNumber);
  const claim = state.claim.trim() || null;
  const question = { claim, when: state.when, all_params: hasNumberParams && state.allParams, as_law: true };
  const verdict =
    claim || game.hasClaims
      ? answered(askAbout(game, "check", question, 2 * AFTER_TYPING), ruling)
      : html`<p class="note">${say("claimHelp")}</p>`;
  return html`<div class="bar">
      ${textBox("claim", "claim", example(game))} ${textBox("when", "when", `${size(game)} >= 1`)}
      ${hasNumberParams ? tickBox("allParams") : nothing}
    </div>
    <div id="verdict" aria-live="polite">${verdict}</div>`;
}
