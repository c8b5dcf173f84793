// Small pieces of the screen. Text is only ever given to a template as a value, so it stays text.
import { isWorking } from "./queries.js";
import { change, state } from "./state.js";
import { html, nothing } from "./vendor/lit-html.js";
import { say } from "./words.js";

/** @typedef {import("./vendor/lit-html.js").TemplateResult | typeof nothing} Shown */
/** @typedef {import("./words.js").Word} Word */
/** @typedef {keyof typeof import("./state.js").TEXTS} TextKey */

/** @param {Event} event @returns {HTMLInputElement} */
export const boxOf = (event) => /** @type {HTMLInputElement} */ (event.target);

/** @param {import("./replies").Based} based @returns {Shown} */
export const badge = ({ basis, checked }) =>
  html`<span class="badge ${basis}">${checked ? say("checked", { basis: say(basis), checked }) : say(basis)}</span>`;

/** @returns {Shown} */
export const working = () => html`<p class="working" role="status">${say("working")}</p>`;

/** What stands in place of a reply. @param {import("./queries.js").Query<unknown>} query @returns {Shown} */
export function trouble(query) {
  const retry = html`<button class="retry" @click=${query.retry}>${say("retry")}</button>`;
  if (query.failure) return html`<p class="error" role="alert" title=${query.failure}>${say("noReply")} ${retry}</p>`;
  if (query.problem?.isUnknown) return html`<p class="unknown">${query.problem.error} ${retry}</p>`;
  if (query.problem) return html`<p class="error" role="alert">${query.problem.error}</p>`;
  return isWorking(query) ? working() : nothing;
}

/** @template Reply
 * @param {import("./queries.js").Query<Reply>} query @param {(reply: Reply) => Shown} show @returns {Shown} */
export const answered = (query, show) => (query.reply ? show(query.reply) : trouble(query));

/** @param {import("./replies").Problem[]} problems @returns {Shown[]} */
export const warnings = (problems) => problems.map(({ error }) => html`<p class="warning">${error}</p>`);

/** What stands between backquotes is code. @param {string} text @returns {(string | Shown)[]} */
const withCode = (text) => text.split("`").map((piece, at) => (at % 2 ? html`<code>${piece}</code>` : piece));

/** A browser's Chinese font is seldom just twice as wide as its Latin one.
 * @param {string} text @returns {(string | Shown)[]} */
const inColumns = (text) =>
  text
    .split(/([\u3000-\u9fff\uff01-\uff5e])/)
    .map((own, at) => (at % 2 ? html`<span class="double">${own}</span>` : own));

/** Sentences and the items of a list wrap. Other indented lines keep their columns.
 * @param {string} text @returns {Shown[]} */
export function prose(text) {
  const pieces = text.match(/^(?: (?! *- ).*\n?)+|^.+/gm) ?? [];
  return pieces.map((piece) => {
    const [, indent, item] = /^( *)- (.*)/.exec(piece) ?? [];
    if (item) return html`<p class="point ${indent ? "inner" : ""}">${withCode(item)}</p>`;
    return piece.startsWith(" ") ? html`<pre>${inColumns(piece.trimEnd())}</pre>` : html`<p>${withCode(piece)}</p>`;
  });
}

/** @param {() => string} textOf @param {Word} word @returns {Shown} */
export function copyButton(textOf, word = "copy") {
  const copy = async () => {
    const text = textOf();
    try {
      await navigator.clipboard.writeText(text);
      change({ copied: { text, isDone: true } });
    } catch {
      change({ copied: { text, isDone: false } });
    }
    setTimeout(() => change({ copied: null }), 2000);
  };
  const last = state.copied?.text === textOf() ? state.copied : null;
  return html`<button class="copy" @click=${copy}>
    ${say(last ? (last.isDone ? "copied" : "notCopied") : word)}
  </button>`;
}

/** @param {TextKey} key @param {Word} label @param {string} example @returns {Shown} */
export const textBox = (key, label, example = "") =>
  html`<label class="box">
    <span>${say(label)}</span>
    <input
      id=${key}
      .value=${state[key]}
      placeholder=${example}
      spellcheck="false"
      autocapitalize="off"
      autocomplete="off"
      @input=${(/** @type {Event} */ event) => change({ [key]: boxOf(event).value })}
    />
  </label>`;

/** @param {keyof typeof import("./state.js").TICKS} key @returns {Shown} */
export const tickBox = (key) =>
  html`<label>
    <input
      id=${key}
      type="checkbox"
      .checked=${state[key]}
      @change=${(/** @type {Event} */ event) => change({ [key]: boxOf(event).checked })}
    />
    ${say(key)}
  </label>`;

/** What is chosen of some options, the first if the state holds none of them.
 * @param {TextKey} key @param {string[]} values @returns {string} */
export const chosen = (key, values) => (values.includes(state[key]) ? state[key] : values[0]);

/** @param {TextKey} key @param {Word} label @param {[string, string][]} options Each value, and its words.
 * @returns {Shown} */
export function choiceBox(key, label, options) {
  const current = chosen(
    key,
    options.map(([value]) => value),
  );
  return html`<select
    id=${key}
    aria-label=${say(label)}
    @change=${(/** @type {Event} */ event) => change({ [key]: boxOf(event).value })}
  >
    ${options.map(([value, words]) => html`<option value=${value} .selected=${value === current}>${words}</option>`)}
  </select>`;
}

/** @param {import("./game.js").Game} game @param {TextKey} key @returns {Shown} */
export const moverBox = (game, key) =>
  game.isPartisan
    ? choiceBox(key, "whoMoves", [
        ["left", say("leftMoves")],
        ["right", say("rightMoves")],
      ])
    : nothing;

/** What kind of move the best one of a position is.
 * @param {import("./replies").Answer} answer @returns {Word} */
export const bestKind = ({ score, outcome }) =>
  score !== undefined ? "bestMove" : outcome === "draw" ? "drawingMove" : "winningMove";
