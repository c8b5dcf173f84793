// Picks a built-in game, and keeps the user's own rules within reach.
import { saved, visit, workOf } from "./link.js";
import { ask } from "./queries.js";
import { change, freshWork, state } from "./state.js";
import { html, nothing } from "./vendor/lit-html.js";
import { boxOf, trouble } from "./widgets.js";
import { say } from "./words.js";

/** @typedef {import("./replies").Entry} Entry */

const FIRST_GAME = "wythoff";

/** @returns {Entry[]} */
const entries = () => [...(ask("catalogue").reply ?? []), ...(ask("problems").reply ?? [])];

/** @returns {Entry | undefined} */
const current = () => entries().find(({ rules }) => rules === state.rules);

/** @returns {void} */
export function openFirstGame() {
  const entry = entries().find(({ name }) => name === FIRST_GAME);
  if (state.rules === null && entry) change({ rules: entry.rules });
}

/** @param {Event} event @returns {void} */
function pick(event) {
  const entry = entries().find(({ name }) => name === boxOf(event).value);
  const draft = current() || !state.rules?.trim() ? state.draft : saved();
  if (entry) visit({ ...freshWork(entry.rules), tab: state.tab, code: state.code, draft });
}

/** @returns {void} */
function restoreDraft() {
  if (state.draft) visit({ ...workOf(state.draft), draft: null });
}

/** Ctrl-Z in rules that were just picked brings back those that they replaced.
 * @param {KeyboardEvent} event @returns {void} */
export function undoPicking(event) {
  const isUndo = event.key === "z" && (event.ctrlKey || event.metaKey) && !event.shiftKey;
  if (!isUndo || !state.draft || !current()) return;
  event.preventDefault();
  restoreDraft();
}

/** @param {Entry} entry @returns {import("./widgets.js").Shown} */
function option(entry) {
  const isTelling = (/** @type {string} */ alias) =>
    /^P\d/.test(alias) || (state.language === "zh" && /[^ -~]/.test(alias));
  const names = [entry.name, ...entry.aliases.filter(isTelling).slice(0, 2)];
  return html`<option value=${entry.name} .selected=${entry === current()}>${names.join(" · ")}</option>`;
}

/** @returns {import("./widgets.js").Shown} */
export function picker() {
  const catalogue = ask("catalogue");
  if (catalogue.failure) return trouble(catalogue);
  return html`${
      state.draft && current()
        ? html`<button id="restore" @click=${restoreDraft} @keydown=${undoPicking}>${say("restore")}</button>`
        : nothing
    }
    <select id="catalogue" aria-label=${say("catalogue")} @change=${pick} @keydown=${undoPicking}>
      <option value="" disabled .selected=${!current()}>${say("catalogue")}</option>
      <optgroup label=${say("games")}>${catalogue.reply?.map(option)}</optgroup>
      <optgroup label=${say("problems")}>${ask("problems").reply?.map(option)}</optgroup>
    </select>`;
}
