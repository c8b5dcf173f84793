// Ties the editor, the table and the tabs together.
import { abandon, ask } from "./api.js";
import { all, byId, field, make } from "./dom.js";
import { paint } from "./editor.js";
import { saveLink, state } from "./link.js";
import { panels } from "./panels.js";
import { startGame } from "./play.js";
import { draw, showTable } from "./table.js";
import { isChinese, say, translatePage } from "./words.js";

/** @type {import("./api.js").Game | null} */
let game = null;
let timer = 0;

/** @param {string} name @returns {void} */
function openTab(name) {
  state.tab = name === "play" || Object.hasOwn(panels, name) ? name : "pattern";
  for (const button of all("[data-tab]")) button.ariaPressed = String(button.dataset.tab === state.tab);
  for (const panel of all("[data-panel]")) panel.hidden = panel.dataset.panel !== state.tab;
  saveLink();
  ["panel", "play"].forEach(abandon);
  if (game && state.tab === "play") startGame(game);
  else if (game) panels[state.tab]();
}

/** @param {Record<string, string>} store @param {import("./api.js").Param} param @returns {HTMLElement} */
function control(store, { name, value, isNumber }) {
  const input = Object.assign(make("input", ""), {
    type: isNumber ? "number" : "text",
    value: store[name] ?? value,
    name,
  });
  input.addEventListener("input", () => {
    store[name] = input.value;
    refresh(false);
  });
  return make("label", "", `${name} = `, input);
}

/** @param {boolean} hasNewRules @returns {Promise<void>} */
async function refresh(hasNewRules) {
  state.rules = field("rules").value;
  saveLink();
  const sample = game?.sample ?? "";
  const checked = await ask("game", "game", {}, paint);
  if (!checked) return;
  game = checked;
  paint(game.warnings[0]);
  field("code-sum").disabled = game.hasFormat;
  if (hasNewRules) {
    byId("params").replaceChildren(...game.params.map((param) => control(state.params, param)));
    const slices = game.fields.slice(2).filter(({ kind }) => kind === "number");
    byId("slices").replaceChildren(
      ...slices.map(({ name }) => control(state.slices, { name, value: "0", isNumber: true })),
    );
  }
  for (const input of [field("position"), field("start")])
    if (["", sample].includes(input.value)) input.value = game.sample ?? "";
  showTable(game.fields);
  openTab(state.tab);
}

/** @param {string} rules @returns {void} */
function choose(rules) {
  Object.assign(state, { params: {}, slices: {}, position: "", view: { x: 0, y: 0, span: 20 } });
  [field("rules").value, field("position").value, field("start").value] = [rules, "", ""];
  paint();
  refresh(true);
}

/** @returns {Promise<void>} */
async function start() {
  document.documentElement.dataset.theme = localStorage.getItem("theme") ?? "";
  translatePage();
  const catalogue = (await ask("catalogue", "catalogue", {}, paint)) ?? [];
  const prompt = new Option(say("catalogue"), "");
  prompt.dataset.say = "catalogue";
  byId("catalogue").append(
    prompt,
    ...catalogue.map(
      ({ name, aliases }) =>
        new Option([name, ...aliases.filter((alias) => /^P\d|[^ -~]/.test(alias)).slice(0, 2)].join(" · "), name),
    ),
  );
  byId("catalogue").addEventListener("change", () => {
    const entry = catalogue.find(({ name }) => name === field("catalogue").value);
    if (entry) choose(entry.rules);
  });
  field("rules").value = state.rules ?? catalogue.find(({ name }) => name === "wythoff")?.rules ?? "";
  field("position").value = state.position;
  openTab(state.tab);
  await refresh(true);
}

byId("rules").addEventListener("input", () => {
  paint();
  clearTimeout(timer);
  timer = setTimeout(() => refresh(true), 200);
});
for (const button of all("[data-tab]")) button.addEventListener("click", () => openTab(button.dataset.tab ?? ""));
byId("share").addEventListener("click", async () => {
  await navigator.clipboard.writeText(location.href);
  byId("share").textContent = say("copied");
  setTimeout(translatePage, 1500);
});
byId("language").addEventListener("click", () => {
  localStorage.setItem("language", isChinese() ? "en" : "zh");
  translatePage();
  refresh(false);
});
byId("theme").addEventListener("click", () => {
  const isDark =
    (document.documentElement.dataset.theme || (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "")) ===
    "dark";
  localStorage.setItem("theme", (document.documentElement.dataset.theme = isDark ? "light" : "dark"));
  draw();
});
addEventListener("hashchange", () => location.reload());
start();
