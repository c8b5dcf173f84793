// Times the page from the start of loading, with each host, and the longest wait for a key during an endless game.
import { HOSTS, launch, link, shows } from "./harness.js";

const RUNS = 5;
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

async function once(address) {
  const browser = await launch();
  const page = await browser.newPage({ locale: "en" });
  const timeOf = async (selector) =>
    (await page.waitForFunction((own) => document.querySelector(own) && performance.now(), selector)).jsonValue();
  await page.goto(address, { waitUntil: "commit" });
  const table = await timeOf("#table[data-ready=true]");
  const proof = await timeOf("[data-subject=losing] .proved");
  await page.goto(address + link({ rules: "position a, b; move a + 1, b; move a, b + 1 #", tab: "solve" }));
  await shows(page, "#solution", "Working");
  let key = 0;
  for (let count = 0; count < 8; count++) {
    await page.waitForTimeout(500);
    const began = performance.now();
    await page.press("#rules", "Space");
    await page.evaluate(() => new Promise(requestAnimationFrame));
    key = Math.max(key, performance.now() - began);
  }
  await browser.close();
  return { table, proof, key };
}

const rows = {};
for (const [name, start] of Object.entries(HOSTS)) {
  const host = await start();
  const runs = [];
  while (runs.length < RUNS) runs.push(await once(host.address));
  host.close();
  const column = (key) => [`${key}, ms`, Math.round(median(runs.map((run) => run[key])))];
  rows[name] = Object.fromEntries(["table", "proof", "key"].map(column));
}
console.table(rows);
