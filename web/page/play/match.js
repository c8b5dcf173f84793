// A game against the computer: where it stands, and what it waits for.
import { askAbout, moverOf, positionOf } from "../game.js";
import { AFTER_TYPING } from "../queries.js";
import { change, state } from "../state.js";

/** @typedef {import("../game.js").Game} Game */
/** @typedef {import("../replies").Side} Side */
/** `isBlind` is a move that the computer made without solving the position.
 * @typedef {import("../replies").Move & {side: Side, isBlind?: boolean}} Played */
/** `setting` is all that the moves depend on. `marks` are the places that were clicked for the next move.
 * @typedef {{setting: string, moves: Played[], marks: string[], typed: string, isSent: boolean, wantsHint: boolean}} Play */
/** @typedef {{parts: import("../replies").Position[], mover: Side, again: boolean}} Turn */

const UNTOUCHED = { marks: [], typed: "", isSent: false, wantsHint: false };

/** @param {Side} side @returns {Side} */
export const other = (side) => (side === "left" ? "right" : "left");

/** @param {Game} game @returns {import("../queries.js").Query<import("../replies").Replies["moves"]>} */
export const askOpening = (game) =>
  askAbout(
    game,
    "moves",
    { position: positionOf(game, state.start), mover: moverOf(game, state.starter) },
    AFTER_TYPING,
  );

export class Match {
  /** @param {Game} game @param {import("../replies").Position[]} opening */
  constructor(game, opening) {
    const starter = moverOf(game, state.starter);
    const setting = JSON.stringify([game.fingerprint, game.source.params, opening, starter, state.second]);
    this.game = game;
    this.opening = opening;
    this.human = state.second ? other(starter) : starter;
    /** @type {Play} */
    this.play = state.play?.setting === setting ? state.play : { setting, moves: [], ...UNTOUCHED };
    const last = this.play.moves.at(-1);
    /** @type {Turn} */
    this.turn = last
      ? { parts: last.after, mover: last.again ? last.side : other(last.side), again: Boolean(last.again) }
      : { parts: opening, mover: starter, again: false };
    this.options = last ? askAbout(game, "moves", this.turn) : askOpening(game);
    this.isOpen = Boolean(this.options.reply && !this.options.reply.end);
    this.isHumans = this.isOpen && this.turn.mover === this.human;
  }

  /** @returns {import("../queries.js").Query<import("../replies").Replies["solve"]>} */
  askBest() {
    return askAbout(this.game, "solve", this.turn);
  }

  /** @returns {import("../queries.js").Query<import("../replies").Move> | null} */
  askTyped() {
    return this.isHumans && this.play.isSent
      ? askAbout(this.game, "step", { ...this.turn, to: this.play.typed })
      : null;
  }

  /** A payoff counts as Left's. @param {Side} side @returns {bigint} */
  points(side) {
    const payoff = side === "left" ? (this.options.reply?.end?.payoff ?? 0) : 0;
    const own = this.play.moves.filter((move) => move.side === side);
    return own.reduce((sum, { points }) => sum + BigInt(points), BigInt(payoff));
  }

  /** For the human. @returns {"won" | "lost" | "drawn" | null} */
  result() {
    const end = this.options.reply?.end;
    if (!end) return null;
    if (this.game.scores) {
      const lead = this.points(this.human) - this.points(other(this.human));
      return lead > 0n ? "won" : lead < 0n ? "lost" : "drawn";
    }
    if (end.outcome === "draw") return "drawn";
    return (end.outcome === "first") === (this.turn.mover === this.human) ? "won" : "lost";
  }

  /** @param {Partial<Play>} changes @returns {void} */
  change(changes) {
    change({ play: { ...this.play, ...changes } });
  }

  /** @param {import("../replies").Move & {isBlind?: boolean}} move @returns {void} */
  make(move) {
    this.change({ ...UNTOUCHED, moves: [...this.play.moves, { ...move, side: this.turn.mover }] });
  }

  /** The place of the human's last move among the moves, or -1. @returns {number} */
  lastOwnMove() {
    return this.play.moves.findLastIndex(({ side }) => side === this.human);
  }

  /** @param {number} count @returns {void} */
  keepMoves(count) {
    this.change({ ...UNTOUCHED, moves: this.play.moves.slice(0, count) });
  }
}

/** Makes the computer's move or the typed one, once its reply has come. @param {Game} game @returns {void} */
export function makeAwaitedMove(game) {
  const opening = askOpening(game).reply;
  const match = opening && new Match(game, opening.parts);
  if (!match?.isOpen) return;
  const typed = match.askTyped()?.reply;
  if (typed) match.make(typed);
  if (match.isHumans) return;
  const { reply, problem } = match.askBest();
  const anyMove = match.options.reply?.moves[0];
  if (reply?.best) match.make(reply.best);
  else if (anyMove && (reply || problem?.isUnknown))
    match.make({ ...anyMove, isBlind: reply?.answer.outcome !== "second" });
}
