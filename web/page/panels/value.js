// The value of a position or of an expression, with its thermograph; in misère play, the genus.
import { askAbout, positionOf } from "../game.js";
import { AFTER_TYPING, ask } from "../queries.js";
import { state } from "../state.js";
import { html, nothing } from "../vendor/lit-html.js";
import { thermograph } from "../views/thermograph.js";
import { answered, badge, copyButton, textBox } from "../widgets.js";
import { say } from "../words.js";

/** @param {import("../replies").Valued} reply @returns {import("../widgets.js").Shown} */
function facts(reply) {
  const { headline, value, rows, pattern } = reply;
  const all = pattern ? [...rows, [say("pattern"), pattern]] : rows;
  return html`<h3>${headline} ${badge(reply)}</h3>
    ${value ? copyButton(() => value) : nothing}
    ${all.map(([name, value]) => html`<p>${say("fact", { name, value })}</p>`)}
    ${reply.thermograph ? thermograph(reply.thermograph) : nothing}`;
}

/** @param {import("../game.js").Game} game @returns {import("../widgets.js").Shown} */
export function valuePanel(game) {
  const text = state.expression.trim();
  const query = text
    ? ask("expression", { text }, AFTER_TYPING)
    : askAbout(game, "value", { position: positionOf(game, state.position) }, AFTER_TYPING);
  return html`<div class="bar">
      ${text ? nothing : textBox("position", "position", game.sample ?? "")}
      ${textBox("expression", "expression", "{3||2|1} + ^*")}
    </div>
    <p class="note">${say("valueHelp")}</p>
    <div id="value" aria-live="polite">${answered(query, facts)}</div>`;
}
