// In Chinese, on a phone, no English sentence is left.
import assert from "node:assert/strict";
import { test } from "node:test";
import { onEachHost, rulesOf, settled, shows, text } from "./harness.js";

const PHONE = { locale: "zh-CN", viewport: { width: 375, height: 667 } };
const ENGLISH = /\b(the|is|are|of|to|with|by|no|this|it|has|from|your|line|value|cannot|proved|computed)\b/i;

async function assertChinese(page) {
  await settled(page);
  const shown = `${await page.inputValue("#rules")} ${await text(page, "#problem")} ${await text(page, "#asking")}`;
  assert.doesNotMatch(shown.replaceAll(/`[^`]*`|"[^"]*"/g, ""), ENGLISH);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
}

onEachHost((open) => {
  test("every tab, and an error", async () => {
    const questions = { position: "3 6 9", start: "3 5", claim: "grundy == n % 4", input: "3 3 6 9" };
    const page = await open({ rules: await rulesOf("nim"), ...questions }, PHONE);
    await page.press("#table", "ArrowUp");
    await assertChinese(page);
    for (const tab of ["pattern", "solve", "value", "check", "code", "judge", "play"]) {
      await page.click(`[data-tab=${tab}]`);
      await settled(page);
      if (tab === "pattern") await page.click("#proof summary");
      if (tab === "play") await page.click("#hint");
      await assertChinese(page);
    }
    await page.click("#language");
    await shows(page, ".editor pre", "# Nim: take any number");
    await page.click("#language");
    await page.fill("#rules", "position n\nmove n - 步");
    await shows(page, "#problem", "第 2 行：未定义的名字 `步`");
    await assertChinese(page);
  });

  test("a position that reads in two ways gets a word", async () => {
    const page = await open({ rules: await rulesOf("nim"), tab: "solve", position: "1+2+3", start: "1+2+3" });
    await shows(page, "#solution .warning", "`1+2+3` is read as one number");
    await page.click("[data-tab=play]");
    await shows(page, "#match .warning", "write `1 + 2 + 3`");
  });
});
