// The page loses no work.
import assert from "node:assert/strict";
import { test } from "node:test";
import { onEachHost, rulesOf, settled, shows, text } from "./harness.js";

const MINE = "position n\nmove n - k for k in [2, 7]";

onEachHost((open, host) => {
  test("Back, undo and a button each bring back the rules that a picked game replaced", async () => {
    const page = await open({ rules: "", tab: "solve" });
    await page.fill("#rules", MINE);
    await page.fill("#position", "11");
    const ways = [() => page.goBack(), () => page.press("#rules", "Control+z"), () => page.click("#restore")];
    for (const [at, comeBack] of ways.entries()) {
      await page.selectOption("#catalogue", "nim");
      if (at > 0) await page.selectOption("#catalogue", "bash");
      assert.notEqual(await page.inputValue("#rules"), MINE);
      await comeBack();
      await shows(page, "[data-fact=position]", "Position: 11");
      assert.equal(await page.inputValue("#rules"), MINE);
    }
  });

  test("a game in play outlasts a tab, the language, a comment and a reload", async () => {
    const rules = await rulesOf("nim");
    const page = await open({ rules, tab: "play", start: "5 6 9" });
    await page.click("#choices button");
    await settled(page);
    const board = await text(page, "#board");
    assert.notEqual(board, "n = 5 n = 6 n = 9");
    await page.click("[data-tab=solve]");
    await page.click("#language");
    await page.fill("#rules", `# Mine.\n${rules}`);
    await page.click("[data-tab=play]");
    await settled(page);
    await page.reload();
    await settled(page);
    assert.equal(await text(page, "#board"), board);
    assert.equal(await page.getAttribute("#status", "data-turn"), "2");
  });

  test("the copied link and a reload keep every question", async () => {
    const page = await open({ rules: await rulesOf("bash"), tab: "check" });
    await page.fill("#params input", "5");
    await page.fill("#claim", "grundy < 6");
    await page.fill("#when", "n > 2");
    await page.click("#zoom-out");
    await page.click("[data-tab=solve]");
    await page.fill("#position", "10^18 + 2");
    await page.click("header .copy");
    await shows(page, "header .copy", "Copied");
    const copied = new URL(await page.evaluate(() => navigator.clipboard.readText()));
    for (const reopen of [() => page.reload().then(() => page), () => open(copied.hash)]) {
      const again = await reopen();
      await again.click("[data-tab=solve]");
      await shows(again, "#solution", "Grundy value: 6");
      await shows(again, "#slices", "30 to a row");
      await again.click("[data-tab=check]");
      await shows(again, "#verdict", "Proved: grundy < 6, when n > 2");
    }
  });

  test("a link in the first format opens", async () => {
    const page = await open(
      "#v=1&rules=param+k%3D2%3Bposition+n%3Bmove+n-t+for+t+in+1..k&p.k=4&tab=solve&position=9&x=0&y=0&span=10",
    );
    await shows(page, "#solution", "Grundy value: 4");
    await shows(page, "#slices", "10 to a row");
    await page.click("#language");
    await shows(page, "#solution", "先手必胜");
  });

  test("an empty or wrong param can be mended after a reload", async () => {
    let page = await open({ rules: await rulesOf("bash"), "p.k": "", tab: "solve", position: "7" });
    await shows(page, "#solution", "Grundy value: 3");
    page = await open({ rules: await rulesOf("bash"), "p.k": "[", tab: "solve", position: "7" });
    await shows(page, "#param-problem", "the param `k`");
    await page.fill("[name=k]", "4");
    await shows(page, "#solution", "Grundy value: 2");
  });

  test("a request that gets no reply says so, and can be tried again", async () => {
    const page = await open({ rules: await rulesOf("nim"), tab: "play", start: "3 5" });
    // Each host's way of sending is made to fail, for two topics.
    await page.evaluate((isStatic) => {
      const isCut = (topic) => globalThis.isBroken && /solve|find/.test(topic);
      const { postMessage } = Worker.prototype;
      const { fetch } = globalThis;
      globalThis.isBroken = true;
      if (isStatic) {
        Worker.prototype.postMessage = function (request) {
          postMessage.call(this, isCut(request.topic) ? { ...request, body: "{" } : request);
        };
      } else globalThis.fetch = (url, ...rest) => fetch(isCut(url) ? "api/none" : url, ...rest);
    }, host === "static");
    await page.click("#choices button");
    await shows(page, "#status .error", "No answer came");
    await page.click("[data-tab=pattern]");
    await shows(page, "#pattern .error", "No answer came");
    await page.click("[data-tab=play]");
    await shows(page, "#status .error", "No answer came");
    await page.evaluate(() => (globalThis.isBroken = false));
    await page.click("#status .retry");
    await shows(page, "#status", "The computer played “5 → 2");
  });

  test("an endless game leaves the editor and the solver free", async () => {
    const page = await open({ rules: MINE, tab: "solve" });
    await page.fill("#rules", "position a, b; move a + 1, b; move a, b + 1");
    await shows(page, "#solution", "Working");
    await page.type("#rules", " # typed");
    assert.match(await page.inputValue("#rules"), /# typed$/);
    await page.fill("#rules", MINE);
    await shows(page, "#solution", "player wins");
  });
});
