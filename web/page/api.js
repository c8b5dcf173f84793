// Questions to the server. A new question on a channel abandons the last one, and the server then drops its work.
import { state } from "./link.js";

/**
 * @typedef {number | string | (number | string | (number | string)[])[]} Value
 * @typedef {Value[][]} Parts
 * @typedef {{error: string, place?: [number, number] | null}} Problem
 * @typedef {{name: string, kind: string, signed: boolean}} Field
 * @typedef {{name: string, value: string, isNumber: boolean}} Param
 * @typedef {{fields: Field[], params: Param[], warnings: Problem[], sample: string | null, scores: boolean,
 *   hasFormat: boolean}} Game
 * @typedef {{part: number, to: Parts, after: Parts, text: string, points: number | string, again?: boolean,
 *   best?: boolean}} Move
 * @typedef {{basis: string, checked?: number}} Based
 * @typedef {Based & {text: string, formula?: string, note: string}} Pattern
 * @typedef {Based & {outcome: string, grundy?: Value, score?: Value, total?: Value, length?: number,
 *   moves?: object[], moves_complete?: boolean}} Answer
 * @typedef {{
 *   catalogue: {name: string, aliases: string[], rules: string}[],
 *   game: Game,
 *   table: {cells: (number | string | null)[], basis: string},
 *   moves: {parts: Parts, moves: Move[], complete: boolean, end?: {outcome: string, lead: number | string}},
 *   solve: {answer: Answer, position: string, drawing: string | null, best: Move | null, why: string | null},
 *   step: Move,
 *   find: {losing: Pattern | null, grundy: Pattern | null, score?: Pattern, opening?: Pattern, observations?: string[]},
 *   check: {verdict: string, text: string},
 *   emit: {code: string},
 * }} Replies
 */

/** @type {Map<string, AbortController>} */
const pending = new Map();

/** @param {string} channel @returns {void} */
export const abandon = (channel) => pending.get(channel)?.abort();

/** The reply, or null if it was abandoned or has gone to `onProblem`.
 * @template {keyof Replies} Topic
 * @param {string} channel @param {Topic} topic @param {object} question @param {(problem: Problem) => void} onProblem
 * @returns {Promise<Replies[Topic] | null>} */
export async function ask(channel, topic, question, onProblem) {
  abandon(channel);
  const controller = new AbortController();
  pending.set(channel, controller);
  try {
    const body = JSON.stringify({ rules: state.rules, params: state.params, ...question });
    const headers = { "content-type": "application/json" };
    const response = await fetch(`api/${topic}`, { method: "POST", headers, body, signal: controller.signal });
    const reply = response.ok ? await response.json() : { error: await response.text() };
    if (!("error" in reply)) return reply;
    onProblem(reply);
  } catch (error) {
    if (!controller.signal.aborted) onProblem({ error: String(error) });
  }
  return null;
}
