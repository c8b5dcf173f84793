// The screen of a game against the computer.
import { html, nothing } from "../vendor/lit-html.js";
import { answered, bestKind, boxOf, moverBox, textBox, tickBox, trouble, warnings } from "../widgets.js";
import { say } from "../words.js";
import { board } from "./board.js";
import { askOpening, Match, other } from "./match.js";
import { looksOf, placesOf } from "./places.js";

/** @typedef {import("../replies").Move} Move */
/** @typedef {import("../widgets.js").Shown} Shown */

/** The most moves that get a button at once. */
const BUTTONS = 40;
/** The most moves of the computer's, made one after the other, that are told. */
const NEWS = 8;

/** @type {WeakMap<Move, Set<string>>} */
const places = new WeakMap();

/** The second click of a double click would land on a button of the next turn.
 * @param {MouseEvent} event @returns {boolean} */
const isRepeat = (event) => event.detail > 1;

/** @param {Match} match @param {Move} move @returns {Shown} */
const moveButton = (match, move) =>
  html`<button class="move" @click=${(/** @type {MouseEvent} */ event) => isRepeat(event) || match.make(move)}>
    ${move.text}
  </button>`;

/** The board, and the moves that touch all that has been clicked on it. @param {Match} match @returns {Shown} */
function boardAndMoves(match) {
  const { game, turn, play } = match;
  const looks = looksOf(game, match.opening);
  /** @param {Move} move @returns {Set<string>} */
  const touched = (move) => {
    const own = places.get(move) ?? placesOf(game, looks, turn.parts, move);
    places.set(move, own);
    return own;
  };
  const moves = match.isHumans ? (match.options.reply?.moves ?? []) : [];
  const isComplete = !match.isHumans || match.options.reply?.complete;
  const touching = (/** @type {string[]} */ marks) =>
    moves.filter((move) => marks.every((place) => touched(move).has(place)));
  /** @param {string} place @param {MouseEvent} event @returns {void} */
  const mark = (place, event) => {
    if (isRepeat(event)) return;
    if (play.marks.includes(place)) return match.change({ marks: play.marks.filter((own) => own !== place) });
    const marks = touching([...play.marks, place]).length ? [...play.marks, place] : [place];
    const left = touching(marks);
    if (left.length === 1) match.make(left[0]);
    else match.change({ marks });
  };
  const open = new Set(moves.flatMap((move) => [...touched(move)]));
  const offered = touching(play.marks);
  const hasMore = offered.length > BUTTONS || !isComplete;
  return html`${board(game, looks, turn.parts, { open, marks: play.marks, mark })} ${status(match)}
    <div id="choices" class="bar">${offered.slice(0, BUTTONS).map((move) => moveButton(match, move))}</div>
    ${hasMore ? html`<p class="note">${say("moreMoves")}</p>` : nothing}`;
}

/** @param {Match} match @returns {Shown} */
function status(match) {
  const { game, human, play } = match;
  const result = match.result();
  const replies = play.moves.slice(match.lastOwnMove() + 1);
  const news = replies.slice(-NEWS).map(({ text, isBlind }) => say(isBlind ? "playedBlind" : "played", { move: text }));
  if (replies.length > NEWS) news.unshift("…");
  const yours = game.isPartisan ? say("yourMoveAs", { side: say(human) }) : say("yourMove");
  const points = say("points", { yours: `${match.points(human)}`, theirs: `${match.points(other(human))}` });
  const sentences = [...news, result ? say(result) : match.isHumans ? yours : "", game.scores ? points : ""];
  const awaited = match.isOpen && !match.isHumans ? match.askBest() : match.options;
  return html`<div id="status" role="status" data-turn=${play.moves.length}>
    <p>${sentences.join(" ")}</p>
    ${trouble(awaited)}
  </div>`;
}

/** @param {Match} match @param {import("../replies").Replies["solve"]} reply @returns {Shown} */
function hint(match, { answer, best }) {
  const words = best ? say(bestKind(answer)) : say(answer.outcome === "second" ? "noWin" : "noHint");
  return html`<p>
    ${say("based", { text: words, basis: say(answer.basis) })} ${best ? moveButton(match, best) : nothing}
  </p>`;
}

/** @param {Match} match @returns {Shown} */
function controls(match) {
  const { play, isHumans } = match;
  const send = (/** @type {Event} */ event) => {
    event.preventDefault();
    if (play.typed.trim()) match.change({ isSent: true });
  };
  const typed = match.askTyped();
  return html`<form class="bar" @submit=${send}>
      <input
        id="next"
        aria-label=${say("next")}
        placeholder=${say("next")}
        spellcheck="false"
        autocapitalize="off"
        autocomplete="off"
        .value=${play.typed}
        @input=${(/** @type {Event} */ event) => match.change({ typed: boxOf(event).value, isSent: false })}
      />
      <button id="send" ?disabled=${!isHumans}>${say("move")}</button>
      <button id="hint" type="button" ?disabled=${!isHumans} @click=${() => match.change({ wantsHint: true })}>
        ${say("hint")}
      </button>
      <button
        id="undo"
        type="button"
        ?disabled=${match.lastOwnMove() < 0}
        @click=${() => match.keepMoves(match.lastOwnMove())}
      >
        ${say("undo")}
      </button>
      <button id="restart" type="button" ?disabled=${!play.moves.length} @click=${() => match.keepMoves(0)}>
        ${say("newGame")}
      </button>
    </form>
    <div id="advice" aria-live="polite">
      ${typed ? trouble(typed) : nothing}
      ${isHumans && play.wantsHint ? answered(match.askBest(), (reply) => hint(match, reply)) : nothing}
    </div>`;
}

/** @param {import("../game.js").Game} game @returns {Shown} */
export function playPanel(game) {
  const played = answered(askOpening(game), ({ parts, warnings: doubts = [] }) => {
    const match = new Match(game, parts);
    return html`${warnings(doubts)} ${boardAndMoves(match)} ${controls(match)}`;
  });
  return html`<div class="bar">
      ${textBox("start", "start", game.sample ?? "")} ${moverBox(game, "starter")} ${tickBox("second")}
    </div>
    <div id="match">${played}</div>`;
}
