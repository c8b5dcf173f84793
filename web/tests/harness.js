// Starts the server and a headless Chromium. SPRAGUE and CHROMIUM name the two programs.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

export async function launch() {
  const program = process.env.SPRAGUE ?? fileURLToPath(new URL("../../target/debug/sprague", import.meta.url));
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium" });
  const server = spawn(program, ["serve", "--port", "0", "--memory-limit", "512M"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const address = String((await once(server.stdout, "data"))[0]).trim();
  const close = async () => {
    server.kill();
    await browser.close();
  };
  return { address, browser, server, close };
}
