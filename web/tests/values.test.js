// The Value tab agrees with the command line.
import assert from "node:assert/strict";
import { test } from "node:test";
import { onEachHost, rulesOf, settled, shows, sprague, text } from "./harness.js";

onEachHost((open) => {
  test("a board gets its value and its thermograph", async () => {
    const position = "......|......";
    const page = await open({ rules: await rulesOf("domineering"), tab: "value", position });
    const { value, thermograph } = JSON.parse(await sprague("value", "domineering", position, "--json"));
    assert.equal(await text(page, "#value h3"), `The value is ${value}. computed`);
    for (const side of ["left", "right"]) {
      const points = await page.getAttribute(`#thermograph polyline.${side}`, "points");
      assert.equal(points.split(" ").length, thermograph[side].length);
      assert.doesNotMatch(points, /NaN/);
    }
  });

  test("an expression takes the place of the position, and stays in the link", async () => {
    const page = await open({ rules: await rulesOf("nim"), tab: "value", position: "5" });
    await shows(page, "#value h3", "*5");
    await page.fill("#expression", "{3||2|1} + ^ - ^");
    await shows(page, "#value h3", "{3||2|1}");
    await shows(page, "#thermograph", "9/4");
    await settled(page);
    await page.reload();
    await shows(page, "#value", "temperature: 3/4");
    await page.fill("#expression", "{1|0|<b>}");
    await shows(page, "#value .error", "<");
    await page.fill("#expression", "{0|".repeat(900) + "1" + "}".repeat(900));
    await shows(page, "#value h3", "The value is 1/");
  });

  test("a misère position gets its genus", async () => {
    const page = await open({ rules: `${await rulesOf("kayles")}misere`, tab: "value", position: "5" });
    await shows(page, "#value h3", "4^146");
    assert.equal(await page.locator("#thermograph").count(), 0);
  });
});
