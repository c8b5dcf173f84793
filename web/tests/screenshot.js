// Usage: node tests/screenshot.js FILE [WIDTH] [GAME] [TAB] [LOCALE] [light|dark]
import { launch } from "./harness.js";

const [path, width = "1280", game = "wythoff", tab = "pattern", locale = "en", colorScheme = "light"] =
  process.argv.slice(2);
const { address, browser, close } = await launch();
const page = await browser.newPage({ viewport: { width: Number(width), height: 800 }, locale, colorScheme });
await page.goto(address);
await page.selectOption("#catalogue", game);
await page.click(`[data-tab=${tab}]`);
await page.waitForTimeout(4000);
if (await page.isVisible("#table")) await page.hover("#table");
await page.waitForTimeout(500);
await page.screenshot({ path, fullPage: true });
await close();
