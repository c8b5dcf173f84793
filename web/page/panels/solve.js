// Who wins a position, with which move, and why.
import { askAbout, moverOf, positionOf } from "../game.js";
import { AFTER_TYPING } from "../queries.js";
import { state } from "../state.js";
import { html, nothing } from "../vendor/lit-html.js";
import { answered, badge, bestKind, moverBox, prose, textBox, tickBox, warnings } from "../widgets.js";
import { say } from "../words.js";

/** @param {import("../game.js").Game} game @param {import("../replies").Outcome} outcome @returns {string} */
function winner(game, outcome) {
  if (outcome === "draw" || !game.isPartisan) return say(`${outcome}Wins`);
  const isLeft = (moverOf(game, state.mover) === "left") === (outcome === "first");
  return say(`${outcome}WinsAs`, { side: say(isLeft ? "left" : "right") });
}

/** @param {import("../game.js").Game} game @param {import("../replies").Replies["solve"]} reply
 * @returns {import("../widgets.js").Shown} */
function solution(game, { answer, position, drawing, best, why, warnings: doubts }) {
  const countsWins = answer.outcome !== "draw" && answer.score === undefined && answer.moves_complete;
  /** @type {[import("../words.js").Word, string | number | undefined][]} */
  const facts = [
    ["position", position],
    ["value", answer.value],
    ["grundy", answer.grundy],
    ["conjecturedGrundy", answer.conjectured_grundy],
    ["score", answer.score],
    // Rules may put the whole result on the other side's moves, and then a total of 0 would mislead.
    ["total", answer.total || undefined],
    ["length", answer.length],
    ["winning", countsWins ? answer.moves?.length : undefined],
    [bestKind(answer), best?.text],
    ["pattern", answer.pattern],
  ];
  const known = facts.filter(([, value]) => value !== undefined);
  return html`<h3 data-outcome=${answer.outcome}>${winner(game, answer.outcome)} ${badge(answer)}</h3>
    ${warnings(doubts)}
    ${known.map(([word, value]) => html`<p data-fact=${word}>${say("fact", { name: say(word), value: `${value}` })}</p>`)}
    ${drawing ? html`<pre>${drawing}</pre>` : nothing}
    <div class="note">${prose(why ?? "")}</div>`;
}

/** @param {import("../game.js").Game} game @returns {import("../widgets.js").Shown} */
export function solvePanel(game) {
  const question = {
    position: positionOf(game, state.position),
    mover: moverOf(game, state.mover),
    why: true,
    length: state.counts,
    all_moves: state.counts,
  };
  const query = askAbout(game, "solve", question, AFTER_TYPING);
  return html`<div class="bar">
      ${textBox("position", "position", game.sample ?? "")} ${moverBox(game, "mover")} ${tickBox("counts")}
    </div>
    <p class="note">${say("positionHelp", { fields: game.fields.map(({ name }) => name).join(" ") })}</p>
    <div id="solution" aria-live="polite">${answered(query, (reply) => solution(game, reply))}</div>`;
}
