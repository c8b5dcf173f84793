"""Seeded random games of every shape, each with a way to draw questions of any size."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

Question = dict[str, object]
# From a source of randomness and a level, which counts from 1.
Asker = Callable[[Random, int], Question]


@dataclass
class Game:
    shape: str
    rules: str
    ask: Asker


HEAP = [
    "move n - ?",
    "move n - k",
    "move n - t for t in 1..k",
    "move n - t for t in k..k + ?",
    "move n - t for t in 1..n / (? + 1)",
    "move n / (? + 1) if n > 0",
    "move n - ? if n % (? + 1) == 0",
    "move n - 2 ** t for t in 0..bit_length(n)",
    "move n - k * t for t in 1..?",
    "move n - d for d in divisors(max(n, 1)) if d < n",
    "move n - d for d in digits(n) if d > 0",
    "move n - t * t for t in 1..isqrt(n)",
    "move n - ? if n > 40 * ?",
]
SPLIT = ["split i, n - ? - i for i in 0..n", "split n / 2, n - n / 2 - 1", "split *([n / 3] * ?) if n >= 3"]
PAIR = [
    "move a - t, b for t in 1..a",
    "move a, b - t for t in 1..b",
    "move a - t, b - t for t in 1..min(a, b)",
    "move a - ?, b",
    "move a, b - k",
    "move a - ?, b - ?",
    "move a - 2 * t, b + t for t in 1..?",
    "move a / 2, b if a > 0",
    "move b, a - ?",
    "move a - t * b, b if b > 0 for t in 1..a / b",
    "move a, b - t for t in 1..min(a, k)",
]
LIST = [
    "move put(xs, i, x - 1) for i, x in enumerate(xs)",
    "move put(xs, i, x - t) for i, x in enumerate(xs) for t in 1..?",
    "move put(xs, i, t) for i, x in enumerate(xs) for t in 0..x - 1",
    "move put(xs, i, x / 2) for i, x in enumerate(xs) if x > 0",
    "move drop(xs, i) for i, x in enumerate(xs) if x % (? + 1) == 0",
    "move drop(xs, i) for i, x in enumerate(xs) if x == max(xs)",
    "move [x - 1 for x in xs] if len(xs) > 0",
    "move xs[1:] if len(xs) > 0",
    "move xs[:-1] if len(xs) > 0 and xs[-1] % 2 == 1",
    "move put(xs, 0, t) if len(xs) > 0 for t in 1..xs[0] - 1",
    "move xs[:i] + [xs[i] + xs[i + 1]] + xs[i + 2:] for i in 0..len(xs) - 2 if (xs[i] + xs[i + 1]) % 2 == 0",
    "move put(put(xs, i, xs[i] - 1), i - 1, xs[i - 1] + 1) for i in 1..len(xs) - 1",
    "move put(put(xs, i, xs[i] - 1), j, xs[j] - 1) for i in indices(xs) for j in 0..i - 1",
]
TEXT = [
    'move s[:i] + s[i + 2:] for i in 0..len(s) - 2 if s[i:i + 2] == "@@"',
    'move s[:i] + s[i + 1:] for i in indices(s) if s[i] == "@"',
    "move s[:i] + s[i + 2:] for i in 0..len(s) - 2 if s[i] == s[i + 1]",
    'move s[:i] + "@" + s[i + 2:] for i in 0..len(s) - 2 if s[i:i + 2] == "@@"',
    'move s[1:] if s[:1] == "@"',
    "move s[:-1] if len(s) > 0",
    'move s[:i] for i in indices(s) if s[i] == "@"',
    "move s[t:] for t in 1..min(len(s), ?)",
]
TREE = [
    "move u, seen + [v] for u in adj[v] if u not in seen",
    "move w, seen + [v, u] for u in adj[v] if u not in seen for w in adj[u] if w != v",
    "move v, seen + [u] for u in indices(adj) if u != v and u not in seen and sum(w not in seen for w in adj[u]) <= 1",
    "move v, seen + [u] for u in adj[v] if u not in seen and len(adj[u]) <= ?",
]
POINTS = {"heap": ["1", "n % 3", "n % 2"], "list": ["len(xs)", "sum(xs[:1])", "max(xs + [0])"]}


def filled(random: Random, text: str) -> str:
    """Each `?` becomes a small number, and each `@` a letter."""
    choices = {"?": "1234", "@": "ab"}
    return "".join(random.choice(choices[letter]) if letter in choices else letter for letter in text)


def scored(line: str, points: str) -> str:
    """The points go before the first clause that is outside all brackets."""
    clauses = (at for at in range(len(line)) if line.startswith((" for ", " if "), at))
    end = next((at for at in clauses if line.count("[", 0, at) == line.count("]", 0, at)), len(line))
    return f"{line[:end]} score {points}{line[end:]}"


def moves(random: Random, forms: list[str], points: list[str]) -> list[str]:
    """A few rules, in normal, misère, partisan or scoring play."""
    lines = random.sample(forms, random.choice([1, 2, 2, 3]))
    play = random.choice(["normal", "normal", "misere", "partisan", "scoring" if points else "normal"])
    if play == "misere":
        return [*lines, "misere"]
    if play == "partisan":
        return [
            f"{line} if {side}"
            for line, side in zip([*lines, random.choice(forms)], ["left", "right", "1", "1"], strict=False)
        ]
    if play == "scoring":
        return [scored(line, random.choice(points)) for line in lines]
    return lines


def number(random: Random, level: int) -> int:
    return random.randint(2 ** (level + 4), 2 ** (level + 5))


def params(random: Random, level: int) -> dict[str, int]:
    return {"k": random.randint(1, 4 * level)}


def ask_heap(random: Random, level: int) -> Question:
    return {"params": params(random, level), "parts": [[number(random, 2 * level)]]}


def ask_sum(random: Random, level: int) -> Question:
    return {
        "params": params(random, level),
        "parts": [[number(random, 2 * level - 1)] for _ in range(random.randint(2, 4))],
    }


def ask_opening(random: Random, level: int) -> Question:
    return {"params": params(random, level) | {"m": number(random, 2 * level)}}


def ask_pair(random: Random, level: int) -> Question:
    return {"params": params(random, level), "parts": [[number(random, level), number(random, level)]]}


def ask_list(random: Random, level: int) -> Question:
    length = random.randint(2 + level, 3 + 2 * level)
    top = random.choice([3, 2 + 2 * level, 4 + 2**level])
    return {"parts": [[[random.randint(1, top) for _ in range(length)]]]}


def ask_text(random: Random, level: int) -> Question:
    return {"parts": [["".join(random.choices("ab", k=random.randint(8 + 5 * level, 10 + 7 * level)))]]}


def ask_tree(random: Random, level: int) -> Question:
    adj: list[list[int]] = [[] for _ in range(random.randint(9 + 4 * level, 10 + 6 * level))]
    for child in range(1, len(adj)):
        parent = random.randint(max(0, child - random.choice([2, 4, 99])), child - 1)
        adj[parent].append(child)
        adj[child].append(parent)
    return {"params": {"adj": adj}}


def random_game(seed: int) -> Game:
    random = Random(seed)
    heap = "param k = 2; position n"
    shapes: list[tuple[str, str, list[str], list[str], Asker]] = [
        ("heap", heap, HEAP, POINTS["heap"], ask_heap),
        ("list", "position xs: list", LIST, POINTS["list"], ask_list),
        ("sum", heap, HEAP + SPLIT, [], ask_sum),
        ("pair", "param k = 2; position a, b", PAIR, ["1", "a % 2"], ask_pair),
        ("bag", "position xs: bag", LIST, POINTS["list"], ask_list),
        ("opening", f"param m = 9; {heap}; start m", HEAP, POINTS["heap"], ask_opening),
        ("text", "position s: text", TEXT, ["1", 'count(s, "a")'], ask_text),
        ("tree", "param adj = [[1], [0]]; position v, seen: bag; start 0, []", TREE, ["len(adj[v])"], ask_tree),
    ]
    shape, head, forms, points, ask = shapes[seed % len(shapes)]
    return Game(shape, filled(random, "; ".join([head, *moves(random, forms, points)])), ask)
