// Picks a built-in game, and keeps the user's own rules within reach.
import { saved, visit, workOf } from "./link.js";
import { ask } from "./queries.js";
import { change, freshWork, state } from "./state.js";
import { html, nothing } from "./vendor/lit-html.js";
import { boxOf, trouble } from "./widgets.js";
import { say } from "./words.js";

/** @typedef {import("./replies").Entry} Entry */

const FIRST_GAME = "wythoff";

/** @param {string} locale Of their comments. @returns {Entry[]} */
const entries = (locale = state.language) => [
  ...(ask("catalogue", { locale }).reply ?? []),
  ...(ask("problems", { locale }).reply ?? []),
];

/** The built-in game that the rules are, in either language. @returns {Entry | undefined} */
const current = () => [...entries("en"), ...entries("zh")].find(({ rules }) => rules === state.rules);

/** Opens the first game, and keeps a built-in one in the page's language. @returns {void} */
export function followCatalogue() {
  const wanted = state.rules === null ? FIRST_GAME : current()?.name;
  const entry = entries().find(({ name }) => name === wanted);
  if (entry && entry.rules !== state.rules) change({ rules: entry.rules });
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

/** @param {Entry} entry @param {string | undefined} picked @returns {import("./widgets.js").Shown} */
function option(entry, picked) {
  const isTelling = (/** @type {string} */ alias) =>
    /^P\d/.test(alias) || (state.language === "zh" && /[^ -~]/.test(alias));
  const names = [entry.name, ...entry.aliases.filter(isTelling).slice(0, 2)];
  return html`<option value=${entry.name} .selected=${entry.name === picked}>${names.join(" · ")}</option>`;
}

/** @returns {import("./widgets.js").Shown} */
export function picker() {
  const catalogue = ask("catalogue");
  const picked = current()?.name;
  if (catalogue.failure) return trouble(catalogue);
  return html`${
      state.draft && picked
        ? html`<button id="restore" @click=${restoreDraft} @keydown=${undoPicking}>${say("restore")}</button>`
        : nothing
    }
    <select id="catalogue" aria-label=${say("catalogue")} @change=${pick} @keydown=${undoPicking}>
      <option value="" disabled .selected=${!picked}>${say("catalogue")}</option>
      <optgroup label=${say("games")}>${catalogue.reply?.map((entry) => option(entry, picked))}</optgroup>
      <optgroup label=${say("problems")}>${ask("problems").reply?.map((entry) => option(entry, picked))}</optgroup>
    </select>`;
}
