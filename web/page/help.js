// The rule language at a glance.
import { html } from "./vendor/lit-html.js";
import { say } from "./words.js";

/** @type {[string, import("./words.js").Word][]} */
const LINES = [
  ["position a, b", "helpPosition"],
  ["position xs: list", "helpKinds"],
  ["move a - k, b  for k in 1..a  if k % 2 == 1", "helpMove"],
  ["split i, n - 1 - i  for i in 0..n - 1", "helpSplit"],
  ["param k = 3", "helpParam"],
  ["start 10, 20", "helpStart"],
  ["require a <= b", "helpRequire"],
  ["let low = min(a, b)\ndef f(x) = x * x", "helpLet"],
  ["misere", "helpMisere"],
  ["last mover wins if a == b\ndraw if a == 0", "helpEnding"],
  ["move a - 1, b  if left", "helpSides"],
  ["move xs[1:]  score xs[0]  if xs", "helpScore"],
  ["input cases: a, b\nlimit 1 <= a <= b <= 10**9\noutput wins", "helpFormat"],
  ["1..n   n / 2   a ^ b   10**18", "helpOperators"],
  ["put(xs, i, x)   drop(xs, i)   indices(xs)", "helpLists"],
  ['cells(board)   at(board, r, c)\nput(board, (r, c), "#")', "helpBoards"],
  ["gcd  isqrt  popcount  xor  digits\ndivisors  factors  primes  is_prime", "helpFunctions"],
];

/** @returns {import("./widgets.js").Shown} */
export const help = () =>
  html`<details id="help">
    <summary>${say("help")}</summary>
    <dl>
      ${LINES.map(
        ([example, word]) =>
          html`<dt><pre>${example}</pre></dt>
            <dd>${say(word)}</dd>`,
      )}
    </dl>
  </details>`;
