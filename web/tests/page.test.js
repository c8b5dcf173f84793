import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { request } from "node:http";
import { after, test } from "node:test";
import { launch } from "./harness.js";

const { address, browser, server, close } = await launch();
after(close);

async function open(url = address) {
  const page = await browser.newPage({ locale: "en" });
  page.on("pageerror", (error) => assert.fail(error));
  page.on("request", (sent) => assert.ok(sent.url().startsWith(address), sent.url()));
  await page.goto(url);
  await shows(page, "#cell", "Point at a cell");
  return page;
}

const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
const post = (topic, body) =>
  fetch(`${address}api/${topic}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
  });

test("an error is shown in place, and mending it brings the pattern", async () => {
  const page = await open();
  await page.fill("#rules", "# <img src=x>\nposition n\nmove n - kk for k in 1..3");
  await shows(page, "#problem", "line 3: nothing is named `kk`");
  assert.equal(await page.textContent(".wrong"), "kk");
  assert.equal(await page.locator("img").count(), 0);
  await page.fill("#rules", "position n\nmove n - k for k in 1..3");
  await shows(page, "#pattern", "n % 4");
  assert.equal(await page.textContent("#pattern .badge"), "proved");
  assert.equal(await page.textContent("#problem"), "");
});

test("the keyboard reads a cell and its winning move", async () => {
  const page = await open();
  await page.focus("#table");
  await page.keyboard.press("ArrowUp");
  await shows(page, "#cell", "a = 1, b = 1: 2 (computed); a winning move → (0, 0)");
});

test("the computer wins a won game to its end", async () => {
  const page = await open();
  await page.click("[data-tab=play]");
  await shows(page, "#status", "Your move");
  await page.fill("#start", "3 5");
  await page.press("#start", "Enter");
  await shows(page, "#choices", "(3, 5)");
  while ((await page.textContent("#status")).includes("Your move")) {
    await page.click("#choices button");
    await shows(page, "#status", /Your move|wins|win\./);
  }
  assert.match(await page.textContent("#status"), /The computer wins/);
});

test("a link brings back the rules, the params and the view", async () => {
  const page = await open();
  await page.selectOption("#catalogue", "bash");
  await page.fill("#params input", "5");
  await page.click("#zoom-out");
  await page.click("[data-tab=solve]");
  await page.fill("#position", "10^18 + 2");
  await page.press("#position", "Enter");
  await shows(page, "#solution", "Grundy value: 6");
  const again = await open(page.url());
  await shows(again, "#solution", "Grundy value: 6");
  assert.equal(again.url(), page.url());
  assert.match(again.url(), /span=21/);
});

test("totals, lengths, payoffs and moves again are shown and played", async () => {
  const page = await open();
  await page.fill("#rules", "position n\nmove n - 1 score 1 again if n == 3\nmove n - 1 if n < 3\npayoff -5");
  await page.click("[data-tab=solve]");
  await page.fill("#position", "3");
  await page.press("#position", "Enter");
  await shows(page, "#solution", "First player's points: -4");
  await page.click("[data-tab=play]");
  await page.fill("#start", "3");
  await page.press("#start", "Enter");
  await page.locator("#choices button", { hasText: "3 → 2" }).click();
  await page.locator("#choices button", { hasText: "2 → 1" }).click();
  await shows(page, "#status", "The computer wins.");
  await page.fill("#rules", "position n\nmove n - k for k in 1..2");
  await page.click("[data-tab=solve]");
  await page.fill("#position", "7");
  await page.check("#counts");
  await shows(page, "#solution", "Length of the game: 5");
  await shows(page, "#solution", "Winning moves: 1");
});

test("a link in the first format opens", async () => {
  const page = await open(
    `${address}#v=1&rules=param+k%3D2%3Bposition+n%3Bmove+n-t+for+t+in+1..k&p.k=4&tab=solve&position=9&x=0&y=0&span=10`,
  );
  await shows(page, "#solution", "Grundy value: 4");
  await page.click("#language");
  await shows(page, "#solution", "先手必胜");
});

test("foreign hosts and origins, and large bodies, are refused", async () => {
  const status = (headers) =>
    new Promise((resolve) => request(address, { headers }, (response) => resolve(response.resume().statusCode)).end());
  assert.deepEqual(
    [await status({}), await status({ host: "example.com" }), await status({ origin: "http://example.com" })],
    [200, 403, 403],
  );
  assert.equal((await post("game", { rules: "#".repeat(300_000) })).status, 413);
});

test("twenty endless games leave the server answering, within its memory", async () => {
  const endless = Array.from({ length: 20 }, () =>
    post("solve", { rules: "position a, b; move a + 1, b; move a, b + 1", position: "0 0" }),
  );
  const reply = await (await post("solve", { rules: "position n; move n - 1", position: "3" })).json();
  assert.equal(reply.answer.outcome, "first");
  for (const response of await Promise.all(endless)) assert.match((await response.json()).error, /^unknown/);
  const peak = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${server.pid}/status`, "utf8"))[1]);
  assert.ok(peak < 512 * 1024, `${peak} kB`);
});
