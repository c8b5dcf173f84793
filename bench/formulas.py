#!/usr/bin/env python3
"""The loop that someone who knows the formula would write for a batch. Usage: formulas.py wythoff|bash"""

import json
import math
import sys
from typing import Any

Reply = dict[str, Any]


def lesser(difference: int) -> int:
    return (difference + math.isqrt(5 * difference * difference)) // 2


def wythoff(question: Reply) -> Reply:
    a, b = question["parts"][0]
    low, high = min(a, b), max(a, b)
    on_ray = lesser(high - low)
    if low == on_ray:
        return {"outcome": "second"}
    if low > on_ray:
        target = [on_ray, on_ray + high - low]
    else:
        below = (math.isqrt(5 * low * low) - low) // 2
        target = [low, low + below + 1 if lesser(below + 1) == low else below]
    return {"outcome": "first", "move": {"part": 0, "to": [target if a <= b else target[::-1]]}}


def bash(question: Reply) -> Reply:
    (heap,) = question["parts"][0]
    value = heap % (question["params"]["k"] + 1)
    if value == 0:
        return {"outcome": "second", "grundy": 0}
    return {"outcome": "first", "grundy": value, "move": {"part": 0, "to": [[heap - value]]}}


if __name__ == "__main__":
    answer = {"wythoff": wythoff, "bash": bash}[sys.argv[1]]
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))))
