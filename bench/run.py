#!/usr/bin/env python3
"""Times Sprague beside baselines and peers, checks that the answers agree, and prints Markdown tables.

Needs cargo, g++ and GNU time. Peers are installed from their registry into target/peers, and only ever run.
"""

import argparse
import bisect
import functools
import json
import operator
import os
import random
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from literal_rules import TRICKS, TWINS

HERE = Path(__file__).resolve().parent
TARGET = HERE.parent / "target"
SPRAGUE = str(TARGET / "release/sprague")

# Game, size and arguments.
TABLES = [
    ("wythoff", 1200, "0..{0} 0..{0}"),
    ("split-pair", 1200, "1..{0} 1..{0}"),
    ("take-at-most-half", 100_000, "0..{0}"),
    ("grundy", 100_000, "0..{0}"),
    ("subtract-a-square", 1_500_000, "0..{0}"),
    ("euclid", 7000, "0..{0} 0..{0} --outcomes"),
    ("floor-divide", 50_000_000, "0..{0}"),
]
# Code, size and ogsolve's best method.
OCTAL = [
    ("0.6", 500_000, "rc2s"),
    ("0.007", 80_000, "rcs"),
    ("0.161", 1_000_000, "rcs"),
    ("0.376", 200_000, "rc2s"),
    ("0.106", 10_000_000, "rc2s"),
    ("0.104", 10_000_000, "rc2"),
]
# Game, rows and columns.
BOARDS = [("cram", 5, 7), ("cram", 5, 8), ("chomp", 12, 12)]
CGT = "import sys, cgt_py; g = cgt_py.Domineering(sys.argv[1]).canonical_form; print(g.temperature, g.left_stop, g.right_stop)"
FINDS = "nim euclid split-pair wythoff fibonacci-nim take-at-most-half subtraction kayles dawson".split()
FINDS += "three-heap-nim three-heap-misere-nim decrement-or-halve two-row-chomp 0.16 0.56 0.376 0.354".split()

# Game, and a question that is far beyond search.
PROOFS = [
    ("bash", "10^18 -p k=10^9"),
    ("euclid", "987654321987654321 123456789123456789"),
    ("ring-coin", "10^18 10^18 10^18 0 10^18 10^18 10^18 10^18"),
    ("staircase-nim", "10^18 10^17 10^16 10^15 10^14 10^13 10^12"),
]
PROBLEMS = ["P1288", "P1290", "P2148", "P1247", "P1199"]
BATCH_LINES = 200_000
FUEL_STEP = 50_000_000
MOST_FUEL = 3_000_000_000


@dataclass
class Run:
    seconds: float
    megabytes: float
    output: str


def timed(command: list[str], given: str = "") -> Run:
    start = time.perf_counter()
    done = subprocess.run(["time", "-f", "%M", *command], input=given, capture_output=True, text=True, check=True)
    return Run(time.perf_counter() - start, int(done.stderr.split()[-1]) / 1024, done.stdout)


def compiled(name: str) -> str:
    subprocess.run(["g++", "-O2", "-o", TARGET / name, HERE / f"{name}.cpp"], check=True)
    return str(TARGET / name)


def peer(name: str, version: str) -> str:
    install = ["cargo", "install", "--quiet", name, "--version", version, "--root", str(TARGET / "peers")]
    subprocess.run(install, env=os.environ | {"RUSTFLAGS": "-C target-cpu=native"}, check=True)
    return str(TARGET / "peers/bin" / name)


def race(name: str, ours: list[str], theirs: list[str], agree: Callable[[str, str], bool], given: str = "") -> None:
    commands = [[SPRAGUE, *ours], [SPRAGUE, *ours, "--threads", "1"], theirs]
    rounds = [[timed(command, given) for command in commands] for _ in range(ARGUMENTS.runs)]
    if not all(agree(run.output, runs[2].output) for runs in rounds for run in runs[:2]):
        sys.exit(f"{name}: the answers differ")
    seconds = [statistics.median(runs[at].seconds for runs in rounds) for at in (0, 2)]
    ratios = [statistics.median(runs[2].seconds / runs[at].seconds for runs in rounds) for at in (0, 1)]
    memory = f"{rounds[0][0].megabytes:.0f} / {rounds[0][2].megabytes:.0f}"
    print(f"| {name} | {seconds[0]:.3f} | {seconds[1]:.2f} | {ratios[0]:.1f} | {ratios[1]:.1f} | {memory} |")


def heading(other: str) -> None:
    print(f"\n| case | Sprague, s | {other}, s | ratio | ratio, one thread | peak MB |\n|---|---|---|---|---|---|")


def located(game: str) -> str:
    file = HERE / f"{game}.game"
    return str(file) if file.exists() else game


def table_arguments(game: str, size: int, ranges: str) -> list[str]:
    return ["table", located(game), *ranges.format(size).split(), "--format", "summary"]


def same_json(ours: str, theirs: str) -> bool:
    return all(json.loads(ours)[key] == value for key, value in json.loads(theirs).items())


def tables() -> None:
    heading("C++")
    by_hand = compiled("by_hand")
    for game, size, ranges in TABLES:
        race(f"{game}, {size:,}", table_arguments(game, size, ranges), [by_hand, game, str(size)], same_json)
    heaps = " ".join(str(heap) for heap in random.Random(1).sample(range(10**9), 500_000))
    race("judge P1247, 500,000 heaps", ["judge", "P1247"], [compiled("nim_scanf")], str.__eq__, f"500000\n{heaps}\n")


def last_number_is(key: str, pattern: str) -> Callable[[str, str], bool]:
    return lambda ours, theirs: bool(json.loads(ours)[key] == int(re.findall(pattern, theirs)[-1]))


def octal() -> None:
    heading("ogsolve")
    ogsolve, agree = peer("ogsolve", "0.0.7"), last_number_is("last", r"nimber of \d+: (\d+)")
    for code, size, method in OCTAL:
        theirs = [ogsolve, code, "-n", str(size), "-m", method]
        race(f"{code}, {size:,}", table_arguments(code, size, "0..{0}"), theirs, agree)


def search() -> None:
    heading("other")
    race("Chomp 10 by 10, C++ memo", ["solve", "chomp", *["10"] * 10, "--json"], [compiled("chomp"), "10"], same_json)
    igsolve, agree = peer("igsolve", "0.1.2"), last_number_is("grundy", r"[Nn]imber[^\d\n]*(\d+)")
    for game, rows, columns in BOARDS:
        board = "|".join(["." * columns] * rows)
        question = ["cram-grid", board] if game == "cram" else ["chomp", *[str(columns)] * rows]
        ours = ["solve", *question, "--json", "--time-limit", "120"]
        theirs = [igsolve, game, "--rows", str(rows), "--cols", str(columns)]
        race(f"{game.title()} {rows} by {columns}, igsolve", ours, theirs, agree)


def same_measures(ours: str, theirs: str) -> bool:
    measures = [json.loads(ours)[key] for key in ("temperature", "left_stop", "right_stop")]
    return measures == re.findall(r"-?\d+(?:/\d+)?", theirs)


def values() -> None:
    heading("cgt-tools")
    folder = TARGET / "peers/cgt"
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run([folder / "bin/pip", "install", "--quiet", "cgt-py==0.11.0", "anywidget"], check=True)
    for rows, columns in [(4, 6), (5, 5)]:
        board = "|".join(["." * columns] * rows)
        ours = ["value", str(HERE.parent / "games/domineering.game"), board, "--json"]
        race(f"Domineering {rows} by {columns}", ours, [str(folder / "bin/python"), "-c", CGT, board], same_measures)
    draw = random.Random(1).choices
    strips = {length: " ".join("".join(draw("tf.", k=length)) for _ in range(1000)) for length in (7, 10)}
    questions = [
        ("Cutcake 4 by 100", "value cutcake 4 100", "", '"value":"24"'),
        ("Domineering 5 by 6", f"value domineering {'|'.join(['......'] * 5)}", "", '"value"'),
        ("Clobber 3 by 4", "value clobber xoxo|oxox|xoxo", "", '"class":"P"'),
        ("The genus of Dawson's chess 100", "value dawson 100 --misere", "", '"genus"'),
    ]
    for length, given in strips.items():
        # The side that wins is the one that must find a move.
        is_lefts = '"move"' in timed([SPRAGUE, "solve", "toads", "-", "--json"], given).output
        command = f"solve toads - --mover {'left' if is_lefts else 'right'}"
        questions.append((f"1,000 strips of Toads and Frogs, {length} cells each", command, given, '"move"'))
    print("\n| question | seconds | peak MB |\n|---|---|---|")
    for name, command, given, wanted in questions:
        run = median_run([SPRAGUE, *command.split(), "--json"], given)
        if wanted not in run.output:
            sys.exit(f"{name}: the answer lacks {wanted}")
        print(f"| {name} | {run.seconds:.3f} | {run.megabytes:.0f} |")


def growth() -> None:
    print("\n| case | seconds | at ten times the positions | ratio | peak MB | at ten times |")
    print("|---|---|---|---|---|---|")
    for game, size, ranges in TABLES:
        factor = 10 ** (1 / ranges.count(".."))
        small, large = (median_run([SPRAGUE, *table_arguments(game, n, ranges)]) for n in (size, int(size * factor)))
        times = f"{small.seconds:.3f} | {large.seconds:.3f} | {large.seconds / small.seconds:.1f}"
        print(f"| {game} | {times} | {small.megabytes:.0f} | {large.megabytes:.0f} |")


def twins() -> None:
    print("\n| twin | other rules | their time over the twin's |\n|---|---|---|")
    for game, size, ranges in TABLES:
        own = [SPRAGUE, *table_arguments(game, size, ranges)]
        for rules in TWINS[game]:
            other = [SPRAGUE, "table", "-e", rules, *own[3:]]
            ratio = statistics.median(timed(other).seconds / timed(own).seconds for _ in range(ARGUMENTS.runs))
            print(f"| {game} | `{rules}` | {ratio:.1f} |")


def tricks() -> None:
    print("\n| trick | rules | ranges | seconds |\n|---|---|---|---|")
    for trick, rules, ranges in TRICKS:
        run = median_run([SPRAGUE, "table", "-e", rules, *ranges.split(), "--format", "summary"])
        print(
            f"| {trick} | `{rules[rules.index('move' if 'move' in rules else 'split') :]}` | {ranges} | {run.seconds:.2f} |"
        )


def same_outcomes(ours: str, theirs: str) -> bool:
    pairs = zip(ours.splitlines(), theirs.splitlines(), strict=True)
    answers = ([json.loads(line) for line in pair] for pair in pairs)
    return all(own["outcome"] == other["outcome"] and ("move" in own) == ("move" in other) for own, other in answers)


def batches() -> None:
    heading("Python")
    draw = random.Random(1).randrange
    questions: dict[str, list[object]] = {
        "wythoff": [{"parts": [[draw(10**18), draw(10**18)]]} for _ in range(BATCH_LINES)],
        "bash": [{"params": {"k": draw(1, 10**9)}, "parts": [[draw(10**18)]]} for _ in range(BATCH_LINES)],
    }
    for game, lines in questions.items():
        given = "".join(f"{json.dumps(line)}\n" for line in lines)
        theirs = [sys.executable, str(HERE / "formulas.py"), game]
        race(f"{game}, {BATCH_LINES:,} lines", ["solve", game, "--batch"], theirs, same_outcomes, given)


def long_lists() -> None:
    print("\n| staircase Nim, steps | seconds | peak MB |\n|---|---|---|")
    for length in (10**5, 10**6, 10**7):
        steps = random.Random(1).choices(range(10**9), k=length)
        run = median_run(
            [SPRAGUE, "solve", "staircase-nim", "-", "--json", "--time-limit", "60"], " ".join(map(str, steps))
        )
        if functools.reduce(operator.xor, json.loads(run.output)["move"]["to"][0][0][1::2]):
            sys.exit(f"{length} steps: the move does not win")
        print(f"| {length:,} | {run.seconds:.2f} | {run.megabytes:.0f} |")


def patterns() -> None:
    print("\n| game | `find`, s | losing positions | Grundy values |\n|---|---|---|---|")
    for game in FINDS:
        run = timed([SPRAGUE, "find", located(game), "--json", "--time-limit", "60"])
        bases = [(json.loads(run.output)[key] or {}).get("basis", "none") for key in ("losing", "grundy")]
        print(f"| {game} | {run.seconds:.2f} | {bases[0]} | {bases[1]} |")


def median_run(command: list[str], given: str = "") -> Run:
    runs = sorted((timed(command, given) for _ in range(ARGUMENTS.runs)), key=lambda run: run.seconds)
    return runs[len(runs) // 2]


def is_proved(command: list[str], fuel: int) -> bool:
    reply = json.loads(subprocess.run([*command, "--fuel", str(fuel)], capture_output=True, text=True).stdout)
    law = reply.get("losing") or reply
    return bool(law.get("basis") == "proved" and law.get("all_params", True))


def seconds_to_proof(arguments: list[str]) -> float:
    """A command goes on to seek Grundy values, so it is timed with the least fuel that gives the proof."""
    command = [SPRAGUE, *arguments, "--json"]
    fuels = range(FUEL_STEP, MOST_FUEL, FUEL_STEP)
    least = bisect.bisect_left(fuels, True, key=functools.partial(is_proved, command))
    if least == len(fuels):
        sys.exit(f"{arguments[1]}: it was not proved")
    return median_run([*command, "--fuel", str(fuels[least])]).seconds


def proofs() -> None:
    print("\n| game | to the proof in `solve`, s | in `find`, s | all of `find`, s |\n|---|---|---|---|")
    for game, question in PROOFS:
        solved = seconds_to_proof(["solve", game, *question.split()])
        found = seconds_to_proof(["find", game])
        print(f"| {game} | {solved:.2f} | {found:.2f} | {median_run([SPRAGUE, 'find', game]).seconds:.2f} |")


def largest_input(problem: str) -> str:
    folder = TARGET / f"{problem}-inputs"
    subprocess.run([SPRAGUE, "stress", problem, "--runs", "6", "--save", folder], capture_output=True, check=True)
    return max((file.read_text() for file in folder.glob("*.in")), key=len)


def submissions() -> None:
    print("\n| problem | lines of C++ | the program, s | `judge`, s | ratio |\n|---|---|---|---|---|")
    for problem in PROBLEMS:
        code = timed([SPRAGUE, "emit", problem, "--judge"]).output
        program = str(TARGET / problem)
        subprocess.run(["g++", "-O2", "-x", "c++", "-o", program, "-"], input=code, text=True, check=True)
        given = largest_input(problem)
        commands = [[program], [SPRAGUE, "judge", problem]]
        rounds = [[timed(command, given) for command in commands] for _ in range(ARGUMENTS.runs)]
        if any(emitted.output != judged.output for emitted, judged in rounds):
            sys.exit(f"{problem}: the answers differ")
        seconds = [statistics.median(runs[at].seconds for runs in rounds) for at in (0, 1)]
        ratio = statistics.median(judged.seconds / emitted.seconds for emitted, judged in rounds)
        print(f"| {problem} | {len(code.splitlines())} | {seconds[0]:.3f} | {seconds[1]:.3f} | {ratio:.1f} |")


def mistakes() -> None:
    print("\n| mistake in P1290 | `stress`, s | shrunk case |\n|---|---|---|")
    program = compiled("euclid_mistakes")
    for mistake in ("overflow", "float", "double"):
        start = time.perf_counter()
        done = subprocess.run([SPRAGUE, "stress", "P1290", "--json", "--", program, mistake], capture_output=True)
        seconds = time.perf_counter() - start
        reply = json.loads(done.stdout)
        if reply["verdict"] != "failed":
            sys.exit(f"{mistake}: it was not caught")
        print(f"| {mistake} | {seconds:.1f} | {reply['input'].splitlines()[-1]} |")


JOBS = [
    tables,
    growth,
    twins,
    tricks,
    octal,
    search,
    values,
    batches,
    long_lists,
    patterns,
    proofs,
    submissions,
    mistakes,
]
SETS = {job.__name__: job for job in JOBS}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", help=f"any of {', '.join(SETS)}; all by default")
    parser.add_argument("--runs", type=int, default=3)
    ARGUMENTS = parser.parse_args()
    subprocess.run(["cargo", "build", "--quiet", "--release"], cwd=HERE.parent, check=True)
    for chosen in ARGUMENTS.sets or SETS:
        SETS[chosen]()
