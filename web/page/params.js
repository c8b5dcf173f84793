// A box for each param. An empty one stands for the default.
import { askGame, askOutline, overrides } from "./game.js";
import { change, state } from "./state.js";
import { html, nothing } from "./vendor/lit-html.js";
import { boxOf, trouble } from "./widgets.js";
import { say } from "./words.js";

/** @param {import("./replies").Param} param @param {string | null} typed @returns {void} */
function override({ name, declared }, typed) {
  const params = new Map(state.params);
  if (typed === null) params.delete(name);
  else params.set(name, { typed, declared });
  change({ params });
}

/** @param {import("./replies").Param} param @param {string | undefined} typed
 * @param {string} value What it comes to under the other boxes. @returns {import("./widgets.js").Shown} */
function box(param, typed, value) {
  const reset = html`<button class="reset" title=${say("resetParam")} @click=${() => override(param, null)}>↺</button>`;
  return html`<label class="param ${param.isNumber ? "" : "wide"}">
    <span>${param.name} =</span>
    <input
      name=${param.name}
      .value=${typed ?? value}
      placeholder=${value}
      spellcheck="false"
      autocapitalize="off"
      autocomplete="off"
      @input=${(/** @type {Event} */ event) => override(param, boxOf(event).value)}
    />
    ${typed === undefined ? nothing : reset}
  </label>`;
}

/** @returns {import("./widgets.js").Shown} */
export function paramBoxes() {
  const outline = askOutline()?.reply;
  const game = askGame();
  if (!outline || !game) return nothing;
  const typed = overrides(outline);
  const boxes = outline.params.map((param, at) => {
    const isLiteral = param.declared.replaceAll(/\s/g, "") === param.value.replaceAll(/\s/g, "");
    const value = game.reply?.params[at].value ?? (isLiteral ? param.value : "");
    return box(param, typed.get(param.name)?.typed, value);
  });
  return html`<div id="params" class="bar">${boxes}</div>
    <div id="param-problem">${game.problem || game.failure ? trouble(game) : nothing}</div>`;
}
