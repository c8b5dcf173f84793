// A game against the computer, with the position drawn.
import { ask } from "./api.js";
import { byId, field, make, onSubmit } from "./dom.js";
import { state } from "./link.js";
import { say } from "./words.js";

/** `lead` is the human's points less the computer's, and `again` says that the player to move also moved last.
 * @typedef {{parts: import("./api.js").Parts, lead: bigint, left: boolean, again: boolean}} Turn */

/** @type {Turn[]} */
let turns = [];
/** @type {import("./api.js").Game} */
let game;
let humanStarts = true;

/** @param {Turn} turn @returns {boolean} */
const isHumans = (turn) => humanStarts === turn.left;
/** @returns {Turn} */
const now = () => turns[turns.length - 1];
/** @returns {boolean} */
const isHuman = () => isHumans(now());
/** @returns {object} */
const question = () => ({ parts: now().parts, mover: now().left ? "left" : "right", again: now().again });
/** What points of the player to move add to the human's lead. @param {number | string} points @returns {bigint} */
const gain = (points) => BigInt(points) * (isHuman() ? 1n : -1n);

/** @param {import("./api.js").Problem} problem @returns {void} */
function report(problem) {
  byId("status").replaceChildren(make("span", "error", problem.error));
}

/** @param {number | string} count @param {string} label @returns {HTMLElement} */
function heap(count, label) {
  const tokens = Array.from({ length: Number(count) <= 50 ? Number(count) : 0 }, () => make("i", ""));
  return make("div", "heap", make("div", "tokens", ...tokens), label);
}

/** The coin sits at the top, between the last edge and the first. @param {(number | string)[]} edges @returns {HTMLElement} */
function ring(edges) {
  const labels = edges.map((edge, at) => {
    const [label, angle] = [make("span", "", String(edge)), (2 * Math.PI * (at + 0.5)) / edges.length];
    Object.assign(label.style, { left: `${50 + 50 * Math.sin(angle)}%`, top: `${50 - 50 * Math.cos(angle)}%` });
    return label;
  });
  return make("div", "ring", make("i", ""), ...labels);
}

/** @param {string[]} rows @returns {HTMLElement} */
function grid(rows) {
  const cell = (/** @type {string} */ letter) =>
    letter === "#" ? make("td", "wall") : make("td", "", letter === "." ? "" : letter);
  return make("table", "grid", ...rows.map((row) => make("tr", "", ...[...row].map(cell))));
}

/** A list is drawn as a ring if the rules move an item from one end to the other.
 * @param {import("./api.js").Value} value @param {number} at @returns {HTMLElement[]} */
function drawn(value, at) {
  const { name, kind } = game.fields[at];
  if (Array.isArray(value)) {
    const items = value.map(String);
    if (kind === "grid") return [grid(items)];
    if (kind.includes(" of ")) return items.map((item) => make("span", "item", item));
    return state.rules?.includes(`${name}[1:] + [`) ? [ring(items)] : items.map((item) => heap(item, item));
  }
  return kind === "text"
    ? [...String(value)].map((letter) => make("span", "letter", letter))
    : [heap(value, `${name} = ${value}`)];
}

/** @param {import("./api.js").Move} move @returns {Promise<void>} */
function play(move) {
  const news = isHuman() ? "" : `${say("played")} ${move.text}. `;
  const again = Boolean(move.again);
  turns.push({ parts: move.after, lead: now().lead + gain(move.points), left: now().left === again, again });
  return advance(news);
}

/** @param {string} news @returns {Promise<void>} */
async function advance(news) {
  const { parts, lead } = now();
  byId("board").replaceChildren(...parts.slice(0, 60).map((part) => make("div", "part", ...part.flatMap(drawn))));
  byId("choices").replaceChildren();
  byId("status").textContent = news + say("working");
  const listed = await ask("play", "moves", question(), report);
  if (listed?.moves.length && isHuman()) {
    byId("status").textContent = news + say("yourMove") + (game.scores ? ` ${say("score")}: ${lead}` : "");
    byId("choices").append(
      ...listed.moves
        .slice(0, 60)
        .map((move) => Object.assign(make("button", "", move.text), { onclick: () => play(move) })),
    );
    return;
  }
  if (listed?.end) {
    const { outcome } = listed.end;
    const margin = game.scores ? lead + gain(listed.end.lead) : gain({ first: 1, second: -1 }[outcome] ?? 0);
    byId("status").textContent = news + say(margin > 0n ? "end_first" : margin < 0n ? "end_second" : "end_draw");
    return;
  }
  const solved = listed && (await ask("play", "solve", question(), report));
  if (solved) return play(solved.best ?? listed.moves[0]);
}

/** @param {import("./api.js").Game} played @returns {Promise<void>} */
export async function startGame(played) {
  [game, turns, humanStarts] = [played, [], !field("second").checked];
  const listed = await ask("play", "moves", { position: field("start").value }, report);
  if (!listed) return;
  turns = [{ parts: listed.parts, lead: 0n, left: true, again: false }];
  await advance("");
}

onSubmit("start-form", () => startGame(game));
onSubmit("move-form", async () => {
  const move =
    turns.length && isHuman() && (await ask("play", "step", { ...question(), to: field("next").value }, report));
  if (!move) return;
  field("next").value = "";
  await play(move);
});
byId("hint").addEventListener("click", async () => {
  const solved = turns.length && isHuman() && (await ask("play", "solve", question(), report));
  if (solved) byId("status").textContent = `${solved.best?.text ?? say("noWin")} (${say(solved.answer.basis)})`;
});
byId("undo").addEventListener("click", () => {
  const kept = turns.slice(0, -1).map(isHumans).lastIndexOf(true) + 1;
  if (kept < 1) return;
  turns.length = kept;
  advance("");
});
