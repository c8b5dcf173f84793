"""Rules as a statement would have them, for the benchmarks of spellings and of tricks."""

import random

PAIR = "position a, b; "
SPLIT_PAIR = "position x, y; require x >= 1 and y >= 1; "

# For a game among the tables: other rules of the same shape.
TWINS = {
    "wythoff": [
        PAIR + "move x, y for x in 0..a for y in 0..b if (x == a or y == b or a - x == b - y) and x + y < a + b",
        PAIR + "move a - i * k, b - j * k for i, j in [(0, 1), (1, 0), (1, 1)] for k in 1..max(a, b)",
    ],
    "split-pair": [
        SPLIT_PAIR + "move k, s - k for s in [x, y] for k in 1..s - 1",
        SPLIT_PAIR + "move p, q for p in 1..max(x, y) for q in 1..max(x, y) if p + q == x or p + q == y",
    ],
    "take-at-most-half": [
        "position h; move t for t in (2 * h + 2) / 3..h - 1",
        "position h; move h - k for k in 1..h if 5 * k <= 2 * h",
    ],
    "grundy": [
        "position n; split a, b for a in 1..n for b in 1..n if a + b == n and a != b",
        "position n; split a, b for a in 1..n let b = n - a if a < b",
    ],
    "subtract-a-square": [
        "position n; move n - k * k for k in 1..n if k * k <= n",
        "position n; move n - s for s in [k ** 2 for k in 1..isqrt(n)]",
        "position n; move t for t in 0..n - 1 if isqrt(n - t) ** 2 == n - t",
    ],
    "euclid": [
        PAIR + "move a - k * b, b for k in 1..a if b > 0; move a, b - k * a for k in 1..b if a > 0",
        PAIR + "move t, b if b > 0 for t in 0..a - 1 if (a - t) % b == 0;"
        " move a, t if a > 0 for t in 0..b - 1 if (b - t) % a == 0",
    ],
    "floor-divide": [
        "position n; move n / 2 if n; move n / 3 if n; move n >> 2 if n; move n / 5 if n; move n / 2 / 3 if n",
        "position n; move t for d in 2..6 for t in 0..n - 1 if d * t <= n < d * t + d",
    ],
}

ROW = f"param c = {random.Random(1).choices(range(1, 1000), k=2000)}; "

# A trick, rules that need it, and the ranges of a table.
TRICKS = [
    (
        "prefix sums, sliding maximum",
        ROW + "position i, p; move i + x, x score sum(c[i:i + x]) for x in 1..min(2 * p, len(c) - i)",
        "0..2000 0..1000",
    ),
    ("divisors, sieve", "position n; move n - d for d in 1..n - 1 if n % d == 0", "0..1000000"),
    (
        "an equation in two loops",
        "position n; split *(a..b) for a in 1..n for b in a + 1..n if sum(a..b) == n",
        "0..100000",
    ),
    ("equal quotients", "position n; move n / d for d in 2..n", "0..100000"),
    (
        "equal parts and quotients",
        "position n; split *[(n + i) / m for i in 0..m - 1] for m in 2..n",
        "0..20000",
    ),
    (
        "a recursive `def`",
        "def s(x) = 0 if x == 0 else x % 10 + s(x / 10); position n; move n - s(n) if n > 0; move n - 1",
        "0..2000000",
    ),
    ("intervals", "position h; move t for t in h / 3..3 * h / 4 if h > 0", "0..1000000000"),
]
