// Sends a request to `sprague serve`. The static page has a file of its own in place of this one.

/** Rejects if no reply comes.
 * @param {string} topic @param {string} body @param {AbortSignal} signal @returns {Promise<object>} */
export async function send(topic, body, signal) {
  const headers = { "content-type": "application/json" };
  const response = await fetch(`api/${topic}`, { method: "POST", headers, body, signal });
  if (!response.ok) throw new Error(`${response.status} ${await response.text()}`);
  return response.json();
}
