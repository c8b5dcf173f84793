// After a seeded walk of edits, clicks and reloads, all that is shown agrees with the command line.
import assert from "node:assert/strict";
import { test } from "node:test";
import { onEachHost, rulesOf, settled, sprague, text } from "./harness.js";

const SEED = Number(process.env.SPRAGUE_SEED ?? 1);
const RULES = [
  "param k = 2\nposition n\nmove n - t for t in 1..k",
  "param k = 4\nparam m = k + 1\nposition n\nmove n - 1\nmove n - m",
  "position n\nmove n - 1 if left\nmove n - 1 if right and n % 2 == 0",
  "position n\nmove n - t for t in 1..2\nmisere",
  "position n\nmove n - oops",
];

function randomFrom(seed) {
  return (items) => items[Math.floor((seed = (seed * 48271) % 2147483647) / 7) % items.length];
}

/** What a user may do. Each is skipped where its control is not on the screen. */
function actions(page, any) {
  const on = (selector, act) => async () => {
    await page.locator("#panel > :not(.working)").first().waitFor();
    const control = page.locator(`${selector}:enabled`).first();
    if (await control.count()) await act(control);
  };
  const openTab = () => page.click(`[data-tab=${any(["pattern", "solve", "check", "code", "play"])}]`);
  const rest = () => settled(page);
  return [
    openTab,
    openTab,
    () => page.fill("#rules", any(RULES)),
    async () => page.fill("#rules", `${await page.inputValue("#rules")}\n# A comment.`),
    () => page.selectOption("#catalogue", any(["bash", "nim", "subtraction"])),
    () => rest().then(() => page.reload()),
    on("#params input", (box) => box.fill(any(["1", "5", "", "x"]))),
    on("#position", (box) => box.fill(any(["9", "4 + 6", "12", "x"]))),
    on("#mover", (box) => box.selectOption(any(["left", "right"]))),
    on("#side", (box) => box.selectOption(any(["left", "right"]))),
    on("#claim", (box) => box.fill(any(["loses == (n % 3 == 0)", "wins or n % 2 == 0", ""]))),
    on("#code", (box) => box.selectOption(any(["cpp", "python"]))),
    on("#restore", (button) => button.click()),
    on("#zoom-out", (button) => button.click()),
    on("#zoom-in", (button) => button.click()),
    () => rest().then(on("#choices button", (button) => button.click())),
  ];
}

/** Reads the question off the controls, and the answers off the screen. */
async function compare(page) {
  const valueOf = async (selector) => ((await page.locator(selector).count()) ? page.inputValue(selector) : "");
  const typed = async (box) => (await box.inputValue()) || box.getAttribute("placeholder");
  const game = ["-e", await page.inputValue("#rules")];
  const shown = [...game];
  for (const param of await page.locator("#params label").all()) {
    const box = param.locator("input");
    const setting = ["-p", `${await box.getAttribute("name")}=${await typed(box)}`];
    if (await typed(box)) shown.push(...setting);
    // A param that is set no longer follows from the others, so a law may be told in other terms.
    if ((await box.inputValue()) && (await param.locator(".reset").count())) game.push(...setting);
  }
  const askOf = async (asked, words) => JSON.parse((await sprague(...words, ...asked, "--json")) || "{}");
  const ask = (...words) => askOf(words[0] === "solve" ? shown : game, words);
  if (!(await ask("solve", "0")).outcome) {
    assert.match(await text(page, "#panel"), /^Mend the rules/);
    return assert.match(await text(page, "#viewing"), /^Mend the rules/);
  }
  const checks = {
    async solve() {
      const words = (await typed(page.locator("#position"))).split(" ");
      const answer = await ask("solve", ...words, "--mover", (await valueOf("#mover")) || "left");
      if (!answer.outcome) return assert.equal(await page.locator("#solution .error").count(), 1);
      assert.equal(await page.getAttribute("#solution h3", "data-outcome"), answer.outcome);
      if ("grundy" in answer) assert.equal(await text(page, "[data-fact=grundy]"), `Grundy value: ${answer.grundy}`);
    },
    async pattern() {
      const { losing } = await ask("find");
      assert.equal(await page.textContent("[data-subject=losing] .sentence"), losing.text);
    },
    async check() {
      const claim = await page.inputValue("#claim");
      if (!claim) return assert.equal(await page.locator("#verdict h3").count(), 0);
      assert.equal(await page.getAttribute("#verdict h3", "data-verdict"), (await ask("check", claim)).verdict);
    },
    async code() {
      const code = await sprague("emit", ...game, "--lang", await page.inputValue("#code"));
      assert.equal((await page.locator("#program pre").allTextContents()).join(""), code);
    },
    async play() {
      const heap = /n = (\d+)/.exec(await text(page, "#board"))[1];
      if (await page.isDisabled("#hint")) return assert.match(await text(page, "#status"), /wins?\./);
      await page.click("#hint");
      await settled(page);
      const { outcome } = await ask("solve", heap);
      assert.match(await text(page, "#advice"), outcome === "first" ? /^A winning move/ : /^No move wins/);
    },
  };
  for (const [tab, check] of Object.entries(checks)) {
    await page.click(`[data-tab=${tab}]`);
    await settled(page);
    await check();
  }
  await page.hover("#table");
  await settled(page);
  const [, heap] = /^n = (\d+)/.exec(await text(page, "#cell"));
  const mover = (await valueOf("#side")) || "left";
  const { grundy, outcome } = await ask("solve", heap, "--mover", mover);
  assert.equal(await page.getAttribute("#cell [data-value]", "data-value"), String(grundy ?? outcome));
}

onEachHost((open, host) => {
  test("a random walk ends where the command line does", async () => {
    const any = randomFrom(1000 * SEED + host.length);
    const page = await open({ rules: await rulesOf("bash") });
    const all = actions(page, any);
    for (let leg = 0; leg < 5; leg++) {
      for (let step = 0; step < 12; step++) await any(all)();
      await settled(page);
      await compare(page);
    }
  });
});
