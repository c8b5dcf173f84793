// The patterns of the game, or of the questions like a given one, and their proof.
import { askAbout, moverOf, positionOf } from "../game.js";
import { AFTER_TYPING, isWorking } from "../queries.js";
import { state } from "../state.js";
import { html, nothing } from "../vendor/lit-html.js";
import { answered, badge, copyButton, moverBox, prose, textBox, tickBox, warnings } from "../widgets.js";
import { say } from "../words.js";

/** @typedef {import("../replies").Replies["find"]} Found */
/** @typedef {import("../widgets.js").Shown} Shown */

/** About a second's work. What it proves is shown while the rest is sought. */
const FIRST_LOOK = 1e9;
const SUBJECTS = /** @type {const} */ (["losing", "score", "grundy", "opening", "value"]);

/** @param {Found} found @param {import("../replies").Subject} subject @returns {Shown} */
function section(found, subject) {
  const pattern = found[subject];
  const title = say(`${subject}Pattern`);
  if (!pattern) {
    return html`<div data-subject=${subject}>
      <h3>${title}</h3>
      <p class="note">${say("noPattern")}</p>
    </div>`;
  }
  const { text, formula } = pattern;
  return html`<div data-subject=${subject}>
    <h3>${title} ${badge(pattern)}</h3>
    <p class="sentence">${text}</p>
    ${formula ? html`<div class="formula"><code>${formula}</code>${copyButton(() => formula)}</div>` : nothing}
    ${found.remarks[subject]?.map((remark) => html`<p class="note">${remark}</p>`)}
  </div>`;
}

/** @param {import("../game.js").Game} game @param {Found} found @returns {Shown} */
function findings(game, found) {
  const seen = html`<div id="seen">
    <h3>${say("seen")}</h3>
    ${found.observations?.map((observation) => html`<p>${observation}</p>`)}
  </div>`;
  const proof = html`<details id="proof">
    <summary>${say("proof")}</summary>
    ${prose(found.proof.join("\n"))}
  </details>`;
  return html`${warnings(found.warnings)} ${section(found, game.scores ? "score" : "losing")}
  ${game.hasGrundy ? section(found, "grundy") : nothing} ${found.opening ? section(found, "opening") : nothing}
  ${found.value ? section(found, "value") : nothing} ${found.observations ? seen : nothing}
  ${found.proof.length ? proof : nothing}`;
}

/** @param {import("../game.js").Game} game @returns {Shown} */
export function patternPanel(game) {
  const like = { like: true, position: positionOf(game, state.position), mover: moverOf(game, state.mover) };
  const question = { proof: true, ...(state.like && like) };
  const delay = state.like ? AFTER_TYPING : 0;
  const query = askAbout(game, "find", question, delay);
  const early = isWorking(query) && askAbout(game, "find", { ...question, fuel: FIRST_LOOK }, delay).reply;
  const proved = early
    ? SUBJECTS.filter((own) => early[own]?.basis === "proved").map((own) => section(early, own))
    : [];
  return html`<div class="bar">
      ${tickBox("like")}
      ${state.like ? html`${textBox("position", "position", game.sample ?? "")} ${moverBox(game, "mover")}` : nothing}
    </div>
    <div id="pattern" aria-live="polite">${proved} ${answered(query, (found) => findings(game, found))}</div>`;
}
