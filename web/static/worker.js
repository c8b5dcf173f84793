// Runs the solver away from the page, so that typing never waits for it.
import start, { respond } from "./sprague.js";

addEventListener("message", async ({ data: { module, topic, body } }) => {
  try {
    await start({ module_or_path: module });
    postMessage({ reply: respond(topic, body) });
  } catch (fault) {
    postMessage({ fault: String(fault) });
  }
});
