// Hosts the page, and opens it in a headless browser. SPRAGUE, SITE, CHROMIUM and FIREFOX say where things are.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { after, before, describe } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const inTarget = (path) => fileURLToPath(new URL(`../../target/${path}`, import.meta.url));
export const PROGRAM = process.env.SPRAGUE ?? inTarget("debug/sprague");
export const SITE = process.env.SITE ?? inTarget("site");

export async function startServer(...options) {
  const server = spawn(PROGRAM, ["serve", "--port", "0", ...options], { stdio: ["ignore", "pipe", "inherit"] });
  const address = String((await once(server.stdout, "data"))[0]).trim();
  return { address, pid: server.pid, close: () => server.kill() };
}

/** A plain file server, with the page in a folder below its root. */
export async function startStatic() {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css" };
  const server = createServer(async (request, response) => {
    const name = request.url.replace("/games/", "") || "index.html";
    const contents = await readFile(join(SITE, name)).catch(() => null);
    response.writeHead(contents ? 200 : 404, { "content-type": types[extname(name)] ?? "application/octet-stream" });
    response.end(contents);
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}/games/`, close };
}

export const HOSTS = { server: startServer, static: startStatic };
export const launch = () => chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
export const link = (keys) => `#${new URLSearchParams({ v: "1", ...keys })}`;
export const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();
export const text = async (page, selector) => (await page.innerText(selector)).replaceAll(/\s+/g, " ").trim();

/** Waits until the page awaits no reply. */
export const settled = (page) => page.locator("body[data-busy=false]").waitFor({ timeout: 60_000 });

/** What the command line prints, whatever its status. */
export const sprague = (...words) =>
  new Promise((resolve) => execFile(PROGRAM, words, { maxBuffer: 1 << 26 }, (_, output) => resolve(output)));

export const rulesOf = (name) => sprague("games", name);

/** Declares some tests once for each host. They get a function that opens the page with the keys of a link. */
export function onEachHost(declare) {
  for (const [name, start] of Object.entries(HOSTS)) {
    describe(name, () => {
      let host, browser, context;
      const faults = [];
      before(async () => {
        host = await start();
        browser = await launch();
      });
      after(async () => {
        await browser.close();
        host.close();
        assert.deepEqual(faults, []);
      });
      declare(async (keys, options = {}) => {
        await context?.close();
        context = await browser.newContext({
          locale: "en",
          permissions: ["clipboard-read", "clipboard-write"],
          ...options,
        });
        const page = await context.newPage();
        page.on("pageerror", (error) => faults.push(error));
        page.on("request", (sent) => sent.url().startsWith(host.address) || faults.push(sent.url()));
        await page.goto(host.address + (typeof keys === "string" ? keys : link(keys)));
        await settled(page);
        return page;
      }, name);
    });
  }
}
