// What is particular to the server, and to the static folder.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { SITE, sprague, startServer } from "./harness.js";

const { address, pid, close } = await startServer("--memory-limit", "512M");
after(close);

const post = (topic, body) =>
  fetch(`${address}api/${topic}`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify(body),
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
  const peak = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, "utf8"))[1]);
  assert.ok(peak < 512 * 1024, `${peak} kB`);
});

test("the static folder is under 2 MB compressed", () => {
  const paths = readdirSync(SITE, { recursive: true }).map((name) => join(SITE, name));
  const sizes = paths.filter((path) => statSync(path).isFile()).map((path) => gzipSync(readFileSync(path)).length);
  const size = sizes.reduce((sum, own) => sum + own);
  assert.ok(size < 2_000_000, `${size} bytes`);
});

test("the copy of lit-html is the locked release", () => {
  const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8");
  assert.equal(read("../page/vendor/lit-html.js"), read("../node_modules/lit-html/lit-html.js"));
});

test("numbers past 32 bits mean the same in WebAssembly", async () => {
  const glue = await import(`data:text/javascript,${encodeURIComponent(readFileSync(join(SITE, "sprague.js")))}`);
  glue.initSync({ module: readFileSync(join(SITE, "sprague_bg.wasm")) });
  for (const [rules, position] of [
    ["position n; move n - 2; move n - (2**32 + 1)", "1001"],
    ["position n; move n - s for s in [2, 2**32 + 1]", "1001"],
    ["position n; move n - 2; move n - 1 if n > 2**32 + 3", "1001"],
    ["position n; move n - 2; split i, n - 2**32 - 1 - i for i in 0..n - 2**32 - 1", "1001"],
    ["position n; move n - 1 - len(1..2**32 + n) % 5 - (0..2**40)[2**33 + n] % 3", "100"],
    ["position n; move n - t for t in 1..6", "2^32 + 5"],
    ["position n; split i, n - k - i for k in 1..2 for i in 0..n - k", "10^18"],
  ]) {
    const { answer } = JSON.parse(glue.respond("solve", JSON.stringify({ rules, position })));
    const native = JSON.parse(await sprague("solve", "-e", rules, ...position.split(" "), "--json"));
    assert.ok(Number.isInteger(native.grundy), rules);
    assert.equal(answer.grundy, native.grundy, rules);
  }
});
