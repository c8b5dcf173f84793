// A program to submit, and what it reads and writes.
import { askAbout } from "../game.js";
import { AFTER_TYPING } from "../queries.js";
import { state } from "../state.js";
import { html, nothing } from "../vendor/lit-html.js";
import { answered, choiceBox, chosen, copyButton, textBox, tickBox } from "../widgets.js";
import { say } from "../words.js";

const LANGUAGES = { cpp: "C++", python: "Python", rust: "Rust" };

/** @param {import("../game.js").Game} game @returns {string} */
function inputOf(game) {
  if (game.hasFormat) return say("readsFormat");
  const fields = game.fields.map(({ name }) => name).join(" ");
  const hasLists = game.fields.some(({ kind }) => kind === "list" || kind === "bag");
  const sentences = [say(state.sum ? "readsSums" : "readsPositions", { fields }), hasLists ? say("readsLists") : ""];
  return [...sentences, say("writesWinner")].join(" ");
}

/** @param {import("../game.js").Game} game @returns {import("../widgets.js").Shown} */
function program(game) {
  const bound = game.hasFormat ? "" : state.bound.trim().replace(/^10\^/, "1e");
  if (!Number.isSafeInteger(Number(bound))) return html`<p class="error">${say("badBound")}</p>`;
  const question = {
    language: chosen("code", Object.keys(LANGUAGES)),
    sum: state.sum && !game.hasFormat,
    bound: bound ? Number(bound) : null,
  };
  return answered(
    askAbout(game, "emit", question, AFTER_TYPING),
    ({ code }) =>
      html`<div class="formula">
          <p id="reads">${inputOf(game)}</p>
          ${copyButton(() => code)}
        </div>
        <pre class="listing">${code}</pre>`,
  );
}

/** @param {import("../game.js").Game} game @returns {import("../widgets.js").Shown} */
export const codePanel = (game) =>
  html`<div class="bar">
      ${choiceBox("code", "codeLanguage", Object.entries(LANGUAGES))}
      ${game.hasFormat ? nothing : html`${tickBox("sum")} ${textBox("bound", "bound")}`}
    </div>
    <div id="program">${program(game)}</div>`;
