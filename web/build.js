// Writes the static page to a folder. Usage: node web/build.js [FOLDER]
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";
const root = fileURLToPath(new URL("..", import.meta.url));
const folder = process.argv[2] ? resolve(process.argv[2]) : join(root, "target/site");

/** @param {string} program @param {...string} words @returns {void} */
function run(program, ...words) {
  execFileSync(program, words, { cwd: root, stdio: "inherit" });
}

// The tool that writes the glue must be of the same version as the crate.
const version = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(readFileSync(join(root, "Cargo.lock"), "utf8"))[1];
run("cargo", "install", `wasm-bindgen-cli@${version}`, "--bin=wasm-bindgen", "--debug", "--root=target/tools");
// Less inlining than the profile's own keeps the download under 2 MB.
const flags = `target.${TARGET}.rustflags=["-Cllvm-args=--inline-threshold=15"]`;
run(
  "cargo",
  "build",
  "--locked",
  `--config=${flags}`,
  "-p",
  "sprague-wasm",
  "--profile=page",
  `--target=${TARGET}`,
  "--target-dir=target/page",
);

for (const source of ["web/page", "web/static"]) {
  cpSync(join(root, source), folder, { recursive: true, filter: (path) => !path.endsWith(".d.ts") });
}
const module = `target/page/${TARGET}/page/sprague_wasm.wasm`;
const glue = ["--target=web", "--no-typescript", "--remove-name-section", "--out-name=sprague", `--out-dir=${folder}`];
run(join(root, "target/tools/bin/wasm-bindgen"), ...glue, module);
console.log(`The page is in ${folder}`);
