// Times the page with each host: from the start of loading, a key during an endless game, and some requests.
import { HOSTS, launch, link, rulesOf, settled, shows } from "./harness.js";

const RUNS = 5;
const median = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];

const REQUESTS = {
  "find wythoff": ["find", { rules: await rulesOf("wythoff") }],
  "table euclid": ["table", { rules: await rulesOf("euclid"), ranges: "0..399 0..399" }],
  "search ring-coin": ["solve", { rules: await rulesOf("ring-coin"), position: "6 7 0 8 6 7 5", by: "search" }],
};

async function timeRequest([topic, request]) {
  const { send } = await import(new URL("host.js", location.href));
  const began = performance.now();
  await send(topic, JSON.stringify(request), new AbortController().signal);
  return performance.now() - began;
}

async function once(address) {
  const browser = await launch();
  const page = await browser.newPage({ locale: "en" });
  const timeOf = async (selector) =>
    (await page.waitForFunction((own) => document.querySelector(own) && performance.now(), selector)).jsonValue();
  await page.goto(address, { waitUntil: "commit" });
  const table = await timeOf("#table[data-ready=true]");
  const proof = await timeOf("[data-subject=losing] .proved");
  await settled(page);
  const requests = {};
  for (const [name, request] of Object.entries(REQUESTS)) requests[name] = await page.evaluate(timeRequest, request);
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
  return { table, proof, key, ...requests };
}

const rows = {};
for (const [name, start] of Object.entries(HOSTS)) {
  const host = await start();
  const runs = [];
  while (runs.length < RUNS) runs.push(await once(host.address));
  host.close();
  const column = (key) => [`${key}, ms`, Math.round(median(runs.map((run) => run[key])))];
  rows[name] = Object.fromEntries(Object.keys(runs[0]).map(column));
}
console.table(rows);
