// The page leaves nothing to be guessed.
import assert from "node:assert/strict";
import { test } from "node:test";
import { onEachHost, rulesOf, settled, shows, sprague, text } from "./harness.js";

const PHONE = { viewport: { width: 375, height: 667 } };
const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

onEachHost((open) => {
  test("a hinted move can be clicked, typed as it is shown, or made on the board", async () => {
    const page = await open({ rules: await rulesOf("nim"), tab: "play", start: "100 200 5" });
    const ways = [
      () => page.click("#advice .move"),
      async () => {
        await page.fill("#next", await text(page, "#advice .move"));
        await page.press("#next", "Enter");
      },
      () => page.click('[data-place="1/0/0=97"]'),
    ];
    for (const move of ways) {
      await page.click("#hint");
      await shows(page, "#advice", "200 → 97 in part 2");
      assert.match(await text(page, "#status"), /Your move/);
      await move();
      await page.locator("#status[data-turn='2']").waitFor();
      assert.equal(await text(page, "#board"), "n = 99 n = 97 n = 5");
      await page.click("#undo");
    }
  });

  test("clicks on cells, letters, edges and prizes make moves", async () => {
    for (const [game, start, places, after] of [
      ["cram-grid", "...|...", ["0/0/0,0", "0/0/1,0"], [[["#..", "#.."]]]],
      ["toads-and-frogs", "tt..ff", ["0/0/1"], [["t.t.ff"]]],
      ["ring-coin", "1 4 0 3", ["0/0/0"], [[[4, 0, 3, 0]]]],
      ["either-end", "0 4", ["0/-1/3"], [[0, 3]]],
      ["wythoff", "5 7", ["0/0/0=3", "0/1/0=5"], [[3, 5]]],
      ["chomp", "2 3", ["0/0/0=1"], [[[1, 3]]]],
    ]) {
      const page = await open({ rules: await rulesOf(game), tab: "play", start }, PHONE);
      for (const place of places) await page.click(`[data-place="${place}"]`);
      if (game === "chomp") await page.locator("#choices button", { hasText: "→ [1, 3]" }).click();
      const first = await page.waitForFunction(() => history.state.play?.moves[0]);
      assert.deepEqual((await first.jsonValue()).after, after, game);
    }
  });

  test("a double click moves once, and the computer wins a won game", async () => {
    const page = await open({ rules: await rulesOf("wythoff"), tab: "play", start: "8 13" });
    await page.locator("#choices button").first().hover();
    await page.mouse.down();
    await page.mouse.up();
    await settled(page);
    await page.locator("#choices button").first().hover();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
    await settled(page);
    assert.equal(await page.getAttribute("#status", "data-turn"), "2");
    while (await page.isEnabled("#hint")) {
      await page.click("#choices button");
      await settled(page);
    }
    assert.match(await text(page, "#status"), /The computer wins/);
  });

  test("a game on lists or boards has a view of its positions", async () => {
    let page = await open({ rules: await rulesOf("staircase-nim"), tab: "check" });
    await page.locator(".tile", { hasText: "[0, 2]" }).click();
    await shows(page, "#cell", "[0, 2]: Grundy value 2, the player to move wins");
    await shows(page, "#cell", "A winning move → [2, 0]");
    page = await open({ rules: await rulesOf("clobber"), tab: "check" });
    assert.match(await text(page, "#list"), /^At the start, Left to move xox oxo [WL] After one move, Right to move/);
  });

  test("the example claim suits the game, and a copied pattern can be checked as it is", async () => {
    const page = await open({ rules: await rulesOf("staircase-nim") });
    await page.click("[data-subject=losing] .copy");
    await page.click("[data-tab=check]");
    assert.match(await page.getAttribute("#claim", "placeholder"), /len\(steps\)/);
    await page.fill("#claim", await clipboard(page));
    await shows(page, "[data-verdict=proved]");
    assert.match(await text(page, "#verdict"), /read as loses == \(xor/);
  });

  test("the language has help, a program says what it reads, and advice names no option", async () => {
    const page = await open({ rules: await rulesOf("nim"), tab: "code" });
    await page.click("#help summary");
    await shows(page, "#help", "A move that leaves several independent parts");
    assert.match(await text(page, "#reads"), /the number of cases, and then n for each/);
    await page.click("#program .copy");
    assert.equal(await clipboard(page), await sprague("emit", "nim", "--lang", "cpp"));
    await page.selectOption("#catalogue", "subtract-a-square");
    await settled(page);
    assert.match(await text(page, "#program"), /no pattern was found that a program can use/);
    assert.doesNotMatch(await text(page, "#program"), /--/);
    await page.fill("#bound", "100");
    await page.locator("#program .listing").waitFor({ timeout: 60_000 });
  });

  test("a judge's format can be added and used", async () => {
    const page = await open({ rules: await rulesOf("bash"), tab: "judge" });
    await page.click("#add-format");
    await page.fill("#input", "2\n4\n5");
    await shows(page, "#output pre", /^No\nYes\n$/);
    await page.selectOption("#catalogue", "P1290");
    await page.fill("#input", "2 25 7 24 15");
    await shows(page, "#output pre", /^Stan wins\nOllie wins\n$/);
  });

  test("an empty table says why, and a huge third field stays exact", async () => {
    const rules = "position a, b, c\nrequire c % 2 == 1\nmove a - 1, b, c";
    const page = await open({ rules, tab: "check", span: "4" });
    assert.match(await text(page, "#table-note"), /^No position lies/);
    await page.fill("#slices input", "2^53 + 1");
    await settled(page);
    await page.press("#table", "ArrowUp");
    await shows(page, "#cell", "a = 0, b = 0, c = 9007199254740993: Grundy value 0");
  });

  test("patterns read as they do in the terminal, with their proof", async () => {
    let page = await open({ rules: await rulesOf("kayles") });
    assert.match(await text(page, "[data-subject=grundy] .sentence"), /period 12 from n = 71;/);
    page = await open({ rules: await rulesOf("fibonacci-nim") });
    assert.match(await text(page, "#seen"), /n = 0, 1, 2, 3, 5, 8, 13, .* the Fibonacci numbers/);
    assert.doesNotMatch(await text(page, "[data-subject=grundy]"), /lost|losses/);
    page = await open({ rules: await rulesOf("bash"), like: "1", position: "10^9" });
    await page.click("#proof summary");
    assert.match(await text(page, "#proof"), /n % \(k \+ 1\)/);
  });

  test("a phone shows the tabs at once, a wide claim box, and the xor table in its columns", async () => {
    const page = await open({ rules: await rulesOf("generals-draft"), tab: "check" }, PHONE);
    const tabs = await page.locator("#tabs").boundingBox();
    assert.ok(tabs.y + tabs.height < PHONE.viewport.height);
    assert.ok((await page.locator("#claim").boundingBox()).width > 300);
    await page.selectOption("#catalogue", "nim");
    await page.click("[data-tab=solve]");
    await page.fill("#position", "10^18 10^17");
    await settled(page);
    assert.ok((await page.locator("#solution pre").first().boundingBox()).height < 100);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
  });
});
