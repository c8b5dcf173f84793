// Answers a request in a worker, which is ended if the request is abandoned.

/** An abandoned request gets this many milliseconds to finish, since a new worker costs about as much. */
const GRACE = 50;
/** A worker never gives memory back, so one that has worked for this many milliseconds is not kept. */
const LONG_WORK = 3000;

/** @type {Promise<WebAssembly.Module> | null} */
let compiled = null;
/** @type {Worker[]} */
const idle = [];

/** @returns {Promise<WebAssembly.Module>} */
async function compile() {
  try {
    // Not every file server knows the type that compiling from a stream asks for.
    const response = await fetch("sprague_bg.wasm");
    return await WebAssembly.compile(await response.arrayBuffer());
  } catch (error) {
    compiled = null;
    throw error;
  }
}

/** Rejects if no reply comes.
 * @param {string} topic @param {string} body @param {AbortSignal} signal @returns {Promise<object>} */
export async function send(topic, body, signal) {
  const worker = idle.pop() ?? new Worker("worker.js", { type: "module" });
  const began = performance.now();
  let timer = 0;
  /** @type {Promise<string>} */
  const replied = new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => ("reply" in data ? resolve(data.reply) : reject(new Error(data.fault)));
    worker.onerror = (event) => reject(new Error(event.message));
    signal.addEventListener("abort", () => (timer = setTimeout(reject, GRACE, signal.reason)));
    (compiled ??= compile()).then((module) => worker.postMessage({ module, topic, body }), reject);
  });
  try {
    const reply = await replied;
    if (performance.now() - began < LONG_WORK) idle.push(worker);
    else worker.terminate();
    return JSON.parse(reply);
  } catch (error) {
    worker.terminate();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}
