// Draws the whole screen from the state, whenever that changes or a reply comes.
import { editor } from "./editor.js";
import { askGame, dropOldOverrides } from "./game.js";
import { help } from "./help.js";
import { followLink, saved, saveSoon } from "./link.js";
import { checkPanel } from "./panels/check.js";
import { codePanel } from "./panels/code.js";
import { judgePanel } from "./panels/judge.js";
import { patternPanel } from "./panels/pattern.js";
import { solvePanel } from "./panels/solve.js";
import { valuePanel } from "./panels/value.js";
import { paramBoxes } from "./params.js";
import { followCatalogue, picker } from "./picker.js";
import { makeAwaitedMove } from "./play/match.js";
import { playPanel } from "./play/panel.js";
import { isWorking, sweep } from "./queries.js";
import { change, onChange, state } from "./state.js";
import { html, nothing, render } from "./vendor/lit-html.js";
import { listView } from "./views/list.js";
import { drawTable, tableView } from "./views/table.js";
import { chosen, copyButton, working } from "./widgets.js";
import { say } from "./words.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./widgets.js").Shown} Shown */

/** On a narrow screen the table is one of the tabs. */
const narrow = matchMedia("(width < 860px)");
const dark = matchMedia("(prefers-color-scheme: dark)");

/** @satisfies {Record<string, (game: Game) => Shown>} */
const PANELS = {
  table: (game) => (game.hasTable ? tableView(game) : listView(game)),
  pattern: patternPanel,
  solve: solvePanel,
  value: valuePanel,
  check: checkPanel,
  code: codePanel,
  judge: judgePanel,
  play: playPanel,
};
/** @typedef {keyof typeof PANELS} Tab */

/** @returns {Tab[]} */
const tabs = () => /** @type {Tab[]} */ (Object.keys(PANELS)).filter((tab) => tab !== "table" || narrow.matches);
/** @returns {Tab} */
const openTab = () => /** @type {Tab} */ (chosen("tab", tabs()));

/** @param {"language" | "theme"} key @param {string} value @returns {void} */
function prefer(key, value) {
  localStorage.setItem(key, value);
  change({ [key]: value });
}

/** @returns {Shown} */
function header() {
  const isDark = state.theme ? state.theme === "dark" : dark.matches;
  return html`<header>
    <h1>Sprague</h1>
    <p>${say("motto")}</p>
    ${copyButton(() => new URL(saved().hash, location.href).href, "share")}
    <button id="language" @click=${() => prefer("language", state.language === "zh" ? "en" : "zh")}>
      ${say("language")}
    </button>
    <button id="theme" @click=${() => prefer("theme", isDark ? "light" : "dark")}>${say("theme")}</button>
  </header>`;
}

/** A panel shows nothing of any game but the one that the rules and the params now make.
 * @param {Tab} tab @returns {Shown} */
function panel(tab) {
  const game = askGame();
  if (game?.reply) return PANELS[tab](game.reply);
  return !game || isWorking(game) ? working() : html`<p class="note waiting">${say("noGame")}</p>`;
}

/** @param {Tab} tab @returns {Shown} */
const tabButton = (tab) =>
  html`<button data-tab=${tab} aria-pressed=${tab === openTab()} @click=${() => change({ tab })}>${say(tab)}</button>`;

/** @returns {Shown} */
const screen = () =>
  html`${header()}
    <main>
      <section id="writing">
        <div class="bar">
          <h2>${say("rules")}</h2>
          ${picker()}
        </div>
        ${editor()} ${paramBoxes()} ${help()}
      </section>
      ${narrow.matches ? nothing : html`<section id="viewing">${panel("table")}</section>`}
      <section id="asking">
        <nav id="tabs">${tabs().map(tabButton)}</nav>
        <div id="panel">${panel(openTab())}</div>
      </section>
    </main>`;

/** @returns {void} */
function show() {
  document.documentElement.lang = state.language;
  document.documentElement.dataset.theme = state.theme;
  render(screen(), document.body);
  const game = askGame()?.reply;
  if (game) drawTable(game);
  if (game && openTab() === "play") makeAwaitedMove(game);
  followCatalogue();
  dropOldOverrides();
  document.body.dataset.busy = String(sweep());
  saveSoon();
}

onChange(show);
followLink();
addEventListener("resize", () => change());
dark.addEventListener("change", () => change());
