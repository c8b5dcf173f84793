// Replies, each kept under the whole request that made it. A view asks for what it shows each time that it is drawn,
// so it cannot be given the answer to another question. What no view asks for any more is abandoned.
import { send } from "./host.js";
import { change, state } from "./state.js";

/** @typedef {import("./replies").Replies} Replies */
/** With none of `reply`, `problem` and `failure`, it is being worked on. A failure is a request that got no reply.
 * @template Reply
 * @typedef {{reply?: Reply, problem?: import("./replies").Problem, failure?: string, retry: () => void}} Query */

/** Milliseconds to wait before asking, while the user may still be typing or pointing. */
export const AFTER_TYPING = 180;
export const AFTER_POINTING = 50;
/** The most replies that are kept while no view shows them. */
const KEPT = 60;

/** The latest that were asked for come last. @type {Map<string, {query: Query<any>, abandon: () => void}>} */
const known = new Map();
/** @type {Set<string>} */
const wanted = new Set();

/** @param {Query<unknown>} query @returns {boolean} */
export const isWorking = (query) => !(query.reply || query.problem || query.failure);

/** @param {string} key @param {string} topic @param {string} body @param {number} delay
 * @returns {{query: Query<any>, abandon: () => void}} */
function begin(key, topic, body, delay) {
  const controller = new AbortController();
  /** @type {Query<object>} */
  const query = {
    retry: () => {
      known.delete(key);
      change();
    },
  };
  const timer = setTimeout(async () => {
    try {
      const reply = await send(topic, body, controller.signal);
      Object.assign(query, "error" in reply ? { problem: reply } : { reply });
    } catch (error) {
      query.failure = String(error);
    }
    if (!controller.signal.aborted) change();
  }, delay);
  const abandon = () => {
    clearTimeout(timer);
    controller.abort();
  };
  return { query, abandon };
}

/** @template {keyof Replies} Topic
 * @param {Topic} topic @param {object} request @param {number} delay @returns {Query<Replies[Topic]>} */
export function ask(topic, request = {}, delay = 0) {
  const body = JSON.stringify({ locale: state.language, ...request });
  const key = topic + body;
  const entry = known.get(key) ?? begin(key, topic, body, delay);
  known.delete(key);
  known.set(key, entry);
  wanted.add(key);
  return entry.query;
}

/** Ends one drawing of the screen. @returns {boolean} Whether any of it waits for a reply. */
export function sweep() {
  for (const [key, { query, abandon }] of known) {
    if (wanted.has(key)) continue;
    if (isWorking(query)) abandon();
    if (!query.reply || known.size > KEPT + wanted.size) known.delete(key);
  }
  wanted.clear();
  return [...known.values()].some(({ query }) => isWorking(query));
}
