// Usage: node tests/screenshot.js FILE [WIDTH] [GAME] [TAB] [LOCALE] [light|dark]
import { launch, link, rulesOf, settled, startServer } from "./harness.js";

const [path, width = "1280", game = "wythoff", tab = "pattern", locale = "en", colorScheme = "light"] =
  process.argv.slice(2);
const host = await startServer();
const browser = await launch();
const page = await browser.newPage({ viewport: { width: Number(width), height: 800 }, locale, colorScheme });
await page.goto(host.address + link({ rules: await rulesOf(game), tab }));
await settled(page);
if (await page.isVisible("#table")) await page.hover("#table");
await settled(page);
await page.screenshot({ path, fullPage: true });
await browser.close();
host.close();
