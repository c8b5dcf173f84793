// The pattern, a position's answer, a claim's verdict and the emitted code.
import { ask } from "./api.js";
import { byId, field, make, onSubmit } from "./dom.js";
import { saveLink, state } from "./link.js";
import { say } from "./words.js";

/** @param {import("./api.js").Based} based @returns {HTMLElement} */
const badge = ({ basis, checked }) =>
  make("span", `badge ${basis}`, say(basis), checked ? `, ${checked} ${say("checked")}` : "");

/** @template {keyof import("./api.js").Replies} Topic
 * @param {string} id @param {Topic} topic @param {object} question
 * @param {(reply: import("./api.js").Replies[Topic]) => (Node | string)[]} show @returns {Promise<void>} */
async function fill(id, topic, question, show) {
  byId(id).replaceChildren(make("p", "note", say("working")));
  const reply = await ask("panel", topic, question, (problem) =>
    byId(id).replaceChildren(make("p", "error", problem.error)),
  );
  if (reply) byId(id).replaceChildren(...show(reply));
}

/** @param {string} title @param {import("./api.js").Pattern | null} found @returns {HTMLElement[]} */
function section(title, found) {
  if (!found) return [make("h3", "", say(title)), make("p", "", say("none"))];
  const words =
    found.formula && found.text.endsWith(found.formula) ? found.text.slice(0, -found.formula.length) : found.text;
  return [
    make("h3", "", say(title), badge(found)),
    make("p", "", words),
    make("pre", "", found.formula ?? ""),
    make("p", "note", found.note),
  ];
}

/** @param {import("./api.js").Replies["solve"]} reply @returns {HTMLElement[]} */
const solution = ({ answer, position, drawing, best, why }) => [
  make("h3", "", say(`wins_${answer.outcome}`), badge(answer)),
  make("p", "", position),
  ...(drawing ? [make("pre", "", drawing)] : []),
  ...Object.entries({
    grundy: answer.grundy,
    score: answer.score,
    total: answer.total,
    length: answer.length,
    winning:
      answer.outcome === "draw" || "score" in answer || !answer.moves_complete ? undefined : answer.moves?.length,
    move: best?.text,
  })
    .filter(([, value]) => value !== undefined)
    .map(([key, value]) => make("p", "", `${say(key)}: ${value}`)),
  make("pre", "note", why ?? ""),
];

/** What each tab does when it is opened, or the rules change. @type {Record<string, () => unknown>} */
export const panels = {
  pattern: () =>
    fill("pattern", "find", {}, (found) => [
      ...(found.score ? section("scores", found.score) : section("losing", found.losing)),
      ...section("grundy", found.grundy),
      ...(found.opening ? section("opening", found.opening) : []),
      ...(found.observations ?? []).map((seen) => make("p", "note", seen)),
    ]),
  solve: () => {
    const counts = field("counts").checked;
    const question = { position: field("position").value, why: true, length: counts, all_moves: counts };
    return fill("solution", "solve", question, solution);
  },
  check: () =>
    field("claim").value &&
    fill("verdict", "check", { claim: field("claim").value, when: field("when").value }, ({ verdict, text }) => [
      make("h3", "", say(verdict)),
      make("pre", "", text),
    ]),
  code: () => {
    const sum = field("code-sum").checked && !field("code-sum").disabled;
    return fill("code", "emit", { language: field("code-language").value, sum }, ({ code }) => [make("pre", "", code)]);
  },
};

onSubmit("solve-form", () => {
  state.position = field("position").value;
  saveLink();
  panels.solve();
});
byId("counts").addEventListener("change", panels.solve);
onSubmit("check-form", panels.check);
for (const id of ["code-language", "code-sum"]) byId(id).addEventListener("change", panels.code);
