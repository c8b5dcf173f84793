// Links, Back and Copy are where browsers differ most.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "puppeteer-core";
import { HOSTS, link, sprague } from "./harness.js";

const MINE = "param k = 2\nposition n\nmove n - t for t in 1..k";

const browser = await launch({
  browser: "firefox",
  executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
  extraPrefsFirefox: { "dom.events.testing.asyncClipboard": true },
});
after(() => browser.close());

for (const [name, start] of Object.entries(HOSTS)) {
  test(`links, Back and Copy work in Firefox, with the ${name} host`, async (context) => {
    const host = await start();
    context.after(host.close);
    const page = await browser.newPage();
    const shows = (selector, words) =>
      page.waitForFunction((at, own) => document.querySelector(at)?.textContent.includes(own), {}, selector, words);
    const copy = async (button) => {
      await page.locator(button).click();
      await shows(button, "Copied");
      return page.evaluate(() => navigator.clipboard.readText());
    };
    await page.goto(host.address + link({ rules: MINE, "p.k": "4", tab: "solve", position: "9" }));
    await shows("#solution", "Grundy value: 4");
    await page.select("#catalogue", "nim");
    await shows("#solution", "Grundy value: 7");
    await page.evaluate(() => history.back());
    await shows("#solution", "Grundy value: 4");
    assert.equal(await page.$eval("#rules", (box) => box.value), MINE);

    await page.click("[data-tab=code]");
    assert.equal(await copy("#program .copy"), await sprague("emit", "-e", MINE, "-p", "k=4", "--lang", "cpp"));
    await page.click("[data-tab=solve]");
    const copied = await copy("header .copy");
    await page.goto("about:blank");
    await page.goto(copied);
    await shows("#solution", "Grundy value: 4");
  });
}
