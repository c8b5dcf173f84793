// The page says nothing false, and nothing of another question.
import assert from "node:assert/strict";
import { test } from "node:test";
import { onEachHost, rulesOf, settled, shows, text } from "./harness.js";

const TILT = "position n\nmove n - 1  if left\nmove n - 2  if right";

/** Picks a cell with the keys, counting from the lower left corner. */
async function pick(page, right, up) {
  const keys = ["ArrowUp", ...Array(right).fill("ArrowRight"), ...Array(up).fill("ArrowUp")];
  for (const key of keys) await page.press("#table", key);
  await settled(page);
  return text(page, "#cell");
}

onEachHost((open) => {
  test("an error is shown in place, and mending it brings the pattern", async () => {
    const page = await open("");
    await page.fill("#rules", "# <img src=x>\nposition n\nmove n - kk for k in 1..3");
    await shows(page, "#problem", "line 3: nothing is named `kk`");
    assert.equal(await page.textContent(".wrong"), "kk");
    assert.equal(await page.locator("img").count(), 0);
    await page.fill("#rules", "position n\nmove n - k for k in 1..3");
    await shows(page, "[data-subject=losing]", "n % 4");
    assert.equal(await text(page, "[data-subject=losing] .badge"), "proved");
    assert.equal(await text(page, "#problem"), "");
  });

  test("a lost draft is a loss, with both scores", async () => {
    const page = await open({ rules: await rulesOf("generals-draft"), tab: "play" });
    for (const general of [0, 1, 3]) {
      await page.click(`[data-place="0/0/${general}"]`);
      await settled(page);
    }
    assert.match(await text(page, "#status"), /The computer wins\. Your score is 16, and the computer's is 32\./);
    assert.equal(await page.locator("#board .chip.held").count(), 6);
    assert.match(await text(page, "#board .rows"), /^bond 0 1 2 3 4 5 0 0 5 28/);
    assert.ok(await page.isDisabled("#hint"));
  });

  test("a tie, a lost score and a draw have no winning move", async () => {
    let page = await open({ rules: await rulesOf("either-end"), "p.row": "[5, 5]", tab: "solve" });
    assert.match(await pick(page, 0, 2), /^i = 0, j = 2: First player's lead 0, a tie \(computed\) A best move/);
    assert.match(await text(page, ".legend"), /lead of the player to move.*0: a tie/);
    page = await open({ rules: await rulesOf("either-end"), "p.row": "[1, 9, 1]", tab: "solve" });
    assert.match(await pick(page, 0, 3), /lead -7, the player to move loses \(computed\) A best move/);
    page = await open({ rules: await rulesOf("token-on-a-graph"), "p.adj": "[[1], [0]]", tab: "solve" });
    assert.match(await pick(page, 0, 0), /^v = 0: a draw \(computed\) A drawing move → 1/);
    assert.match(await text(page, ".legend"), /D: a draw/);
  });

  test("zooming keeps the picked position and its value", async () => {
    const page = await open({ rules: await rulesOf("mock-turtles"), tab: "check", span: "8" });
    assert.match(await pick(page, 4, 7), /^n = 60: Grundy value 121,/);
    for (const button of ["#zoom-out", "#longer", "#zoom-in", "#zoom-in", "#shorter"]) {
      await page.click(button);
      assert.match(await text(page, "#cell"), /^(n = 60: Grundy value 121,|Point at)/);
      await settled(page);
      assert.match(await text(page, "#cell"), /^n = 60: Grundy value 121,/);
    }
  });

  test("a verdict comes with its condition and its warnings", async () => {
    const page = await open({ rules: await rulesOf("nim"), tab: "check", claim: "grundy == n % 4", when: "n < 10^9" });
    assert.match(await text(page, "#verdict"), /when n < 10\^9/);
    assert.match(await text(page, "#verdict .warning"), /xor/);
  });

  test("a partisan table names who moves, and shows either side", async () => {
    const page = await open({ rules: TILT, tab: "solve", position: "1" });
    assert.equal(await text(page, "#side :checked"), "Left to move");
    assert.match(await pick(page, 1, 0), /^n = 1: the player to move wins/);
    await page.selectOption("#side", "right");
    await shows(page, "#cell", "n = 1: the player to move loses");
    await page.selectOption("#mover", "right");
    await shows(page, "#solution", "The second player (Left) wins");
  });

  test("totals, lengths, payoffs and moves again are shown and played", async () => {
    const rules = "position n\nmove n - 1 score 1 again if n == 3\nmove n - 1 if n < 3\npayoff -5";
    const page = await open({ rules, tab: "solve", position: "3", start: "3", counts: "1" });
    await shows(page, "#solution", "First player's points: -4");
    await page.click("[data-tab=play]");
    await page.locator("#choices button", { hasText: "3 → 2" }).click();
    await page.locator("#choices button", { hasText: "2 → 1" }).click();
    await shows(page, "#status", "The computer wins. Your score is -4");
    await page.fill("#rules", "position n\nmove n - k for k in 1..2");
    await page.click("[data-tab=solve]");
    await page.fill("#position", "7");
    await shows(page, "#solution", "Length of the game: 5");
    await shows(page, "#solution", "Winning moves: 1");
  });

  test("a verdict goes with its claim, and every panel with its rules", async () => {
    const page = await open({ rules: await rulesOf("bash"), tab: "check", claim: "loses == (n % 4 == 0)" });
    assert.equal(await page.getAttribute("#verdict h3", "data-verdict"), "proved");
    await page.fill("#claim", "");
    assert.equal(await page.locator("#verdict h3").count(), 0);
    for (const spoil of [() => page.fill("#params input", "x"), () => page.fill("#rules", "position n; move m")]) {
      await spoil();
      for (const tab of ["pattern", "solve", "value", "check", "code", "judge", "play"]) {
        await page.click(`[data-tab=${tab}]`);
        await settled(page);
        assert.match(await text(page, "#panel"), /^Mend the rules/);
      }
      assert.match(await text(page, "#viewing"), /^Mend the rules/);
    }
    assert.equal(await page.inputValue("#catalogue"), "");
  });

  test("a param's box follows the rules, and the other boxes", async () => {
    const rules = (k) => `param k = ${k}\nparam m = k + 1\nposition n\nmove n - t for t in 1..m`;
    const page = await open({ rules: rules(3), tab: "solve", position: "100" });
    await page.fill("[name=k]", "5");
    await settled(page);
    assert.equal(await page.inputValue("[name=m]"), "6");
    await page.fill("#rules", rules(9));
    await settled(page);
    assert.deepEqual([await page.inputValue("[name=k]"), await page.inputValue("[name=m]")], ["9", "10"]);
    await shows(page, "[data-fact=grundy]", "Grundy value: 1");
    await page.fill("#rules", rules(3));
    await settled(page);
    assert.equal(await page.inputValue("[name=k]"), "3");
  });

  test("a bad start leaves no board", async () => {
    const page = await open({ rules: await rulesOf("nim"), tab: "play", start: "3" });
    await page.fill("#start", "3 x");
    await shows(page, "#match .error", "cannot read `x`");
    assert.equal(await page.locator("#match button").count(), 0);
  });
});
