#!/usr/bin/env python3
"""Measures how often a conjecture is wrong, and how long a law takes, on seeded random games.

For each game it finds about the largest questions that search settles, and then asks those of the patterns alone.
"""

import argparse
import json
import statistics
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from random_games import Game, Question, random_game

Answer = dict[str, object]

# A miniature may cost 12 million at most.
SEARCH_FUEL = 150_000_000
LEARNING_FUEL = 4_000_000_000
LEVELS = range(1, 8)
QUESTIONS = 10


@dataclass
class Marks:
    game: Game
    asked: int = 0
    proved: int = 0
    conjectured: int = 0
    wrong: list[str] = field(default_factory=list)
    # For each question that got a pattern.
    seconds: list[float] = field(default_factory=list)


def answers(game: Game, questions: list[Question], means: str, fuel: int) -> Iterator[tuple[Answer, float]]:
    """Each answer of one batch, with its seconds."""
    command = [ARGUMENTS.binary, "solve", "-e", game.rules, "--batch", "--by", means, "--fuel", str(fuel)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as solver:
        assert solver.stdin is not None and solver.stdout is not None
        for question in questions:
            start = time.perf_counter()
            print(json.dumps(question), file=solver.stdin, flush=True)
            yield json.loads(solver.stdout.readline()), time.perf_counter() - start


def searched(game: Game, questions: list[Question]) -> list[tuple[Question, Answer]]:
    replies = zip(questions, answers(game, questions, "search", SEARCH_FUEL), strict=True)
    return [(question, answer) for question, (answer, _) in replies if answer.get("basis") == "computed"]


def after_move(question: Question, answer: Answer) -> Question | None:
    """The question that the best move leaves. Where losses are rare, random questions would miss them."""
    parts, move = question.get("parts"), answer.get("move")
    if not isinstance(parts, list) or not isinstance(move, dict):
        return None
    return question | {"parts": parts[: move["part"]] + move["to"] + parts[move["part"] + 1 :], "mover": "right"}


def marked_questions(game: Game, random: Random) -> list[tuple[Question, Answer]]:
    level = LEVELS[0]
    while level + 1 in LEVELS and searched(game, [game.ask(random, level + 1)]):
        level += 1
    settled = searched(game, [game.ask(random, level) for _ in range(QUESTIONS - 3)])
    replies = [reply for question, answer in settled if (reply := after_move(question, answer))]
    return settled + searched(game, replies[:3])


def mark(seed: int) -> Marks:
    marks = Marks(random_game(seed))
    settled = marked_questions(marks.game, Random(seed))
    marks.asked = len(settled)
    unknown = 0
    replies = answers(marks.game, [question for question, _ in settled], "patterns", LEARNING_FUEL)
    for (question, truth), (answer, seconds) in zip(settled, replies, strict=False):
        if "basis" not in answer:
            unknown += 1
            if unknown > 1 + len(marks.seconds):
                break
            continue
        marks.seconds.append(seconds)
        marks.conjectured += answer["basis"] == "conjectured"
        marks.proved += answer["basis"] == "proved"
        if any(answer[key] != truth[key] for key in ("outcome", "grundy", "score") if key in answer and key in truth):
            marks.wrong.append(f"seed {seed}: {marks.game.rules}\n  {json.dumps(question)}\n  {json.dumps(answer)}")
    return marks


def row(name: str, games: list[Marks]) -> str:
    counts = [
        len(games),
        sum(marks.conjectured > 0 for marks in games),
        sum(marks.asked for marks in games),
        sum(marks.proved for marks in games),
        sum(marks.conjectured for marks in games),
        sum(len(marks.wrong) for marks in games),
    ]
    return f"| {name} | {' | '.join(map(str, counts))} |"


def main() -> None:
    with ThreadPoolExecutor(ARGUMENTS.jobs) as pool:
        games = list(pool.map(mark, range(ARGUMENTS.first, ARGUMENTS.first + ARGUMENTS.games)))
    for marks in games:
        print(*marks.wrong, sep="\n", end="\n" if marks.wrong else "")
    print(
        "| shape | games | with a conjecture | questions | proved | conjectured | wrong |\n|---|---|---|---|---|---|---|"
    )
    for shape in dict.fromkeys(marks.game.shape for marks in games):
        print(row(shape, [marks for marks in games if marks.game.shape == shape]))
    print(row("all", games))
    first = statistics.median(marks.seconds[0] for marks in games if marks.seconds)
    later = statistics.median(seconds for marks in games for seconds in marks.seconds[1:])
    print(f"\nThe median law takes {first:.2f} s, and each later line of its batch {later:.3f} s.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", default=str(Path(__file__).resolve().parent.parent / "target/release/sprague"))
    parser.add_argument("--games", type=int, default=240)
    parser.add_argument("--first", type=int, default=1000, help="the seed of the first game")
    parser.add_argument("--jobs", type=int, default=2)
    ARGUMENTS = parser.parse_args()
    main()
