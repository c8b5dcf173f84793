"""A game whose moves a Python function lists."""

from __future__ import annotations

import inspect
import itertools
import operator
from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import reduce
from typing import Any

from . import _native
from ._errors import InvalidError, UnknownError
from ._limits import limits
from ._results import Answer, Move, Position
from ._table import Table, as_ranges, ends

Moves = Callable[..., Iterable[Position]]

# A generator that never ends is stopped here.
MOST_MOVES = 10**7


class Split:
    """What a move leaves, where that is several independent parts, or none."""

    def __init__(self, *parts: Position) -> None:
        self.parts = parts


def _frozen(position: Position) -> Any:
    """Lists and sets cannot be keys, so their frozen kinds stand for them."""
    if isinstance(position, (list, tuple)):
        return tuple(map(_frozen, position))
    return frozenset(position) if isinstance(position, set) else position


class _Search:
    """Numbers the positions of one question. Number 0 has no move, and is no position."""

    def __init__(self, game: FunctionGame) -> None:
        self.game = game
        self.positions: list[Position] = [None]
        self.numbers: dict[Hashable, int] = {}

    def number(self, position: Position) -> int:
        number = self.numbers.setdefault(_frozen(position), len(self.positions))
        if number == len(self.positions):
            self.positions.append(position)
        return number

    def options(self, number: int) -> list[list[int]]:
        if number == 0:
            return []
        options = self.game._options(self.positions[number])
        numbered = [[self.number(part) for part in parts] for parts in options]
        # In misère play, having no move is as good as having a last one.
        return [[0]] if self.game.misere and not numbered else numbered

    def values(self, numbers: Sequence[int], budget: tuple[float | None, int | None]) -> list[int]:
        found = _native.grundy(self.options, list(numbers), budget)
        values = [value for value in found if value is not None]
        if len(values) < len(found):
            raise UnknownError("play can cycle; write the game as rules to have draws solved")
        return values


class FunctionGame:
    """Both players have the same moves, and one who has none loses, or wins if `misere`.

    `moves` takes a position, or its fields one by one, and gives what each move leaves: a
    position, or a `Split`. It must not change what it is given. Answers are found by search.
    """

    def __init__(self, moves: Moves, *, misere: bool = False) -> None:
        self.moves = moves
        self.misere = misere
        self.fields = tuple(
            own.name
            for own in inspect.signature(moves).parameters.values()
            if own.default is own.empty and own.kind <= own.POSITIONAL_OR_KEYWORD
        )

    def _options(self, position: Position) -> list[tuple[Position, ...]]:
        listed = self.moves(*position) if len(self.fields) > 1 else self.moves(position)
        options = list(itertools.islice(listed, MOST_MOVES))
        if len(options) == MOST_MOVES:
            raise UnknownError(f"{position!r} has too many moves")
        if self.misere and any(isinstance(own, Split) for own in options):
            raise ValueError("a misère game that splits must be written as rules")
        return [own.parts if isinstance(own, Split) else (own,) for own in options]

    def solve(self, *position: Position, time_limit: float | None = None, fuel: int | None = None) -> Answer:
        """As `Game.solve`."""
        are_fields = len(self.fields) > 1 and not all(isinstance(own, tuple) for own in position)
        parts = [position] if are_fields else list(position)
        if not parts or self.misere and len(parts) > 1:
            raise ValueError("give one position, or in normal play a sum of them")
        search = _Search(self)
        moves = [Move(at, to) for at, part in enumerate(parts) for to in self._options(part)]
        left = [own for move in moves for own in move.to]
        numbers = [search.number(own) for own in [*parts, *left]]
        values = dict(zip(numbers, search.values(numbers, limits(time_limit, fuel))))

        def value(*some: Position) -> int:
            return reduce(operator.xor, (values[search.number(own)] for own in some), 0)

        total = value(*parts)
        winning = (move for move in moves if value(parts[move.part], *move.to) == total)
        best = next(winning, None) if total else None
        change = None if best is None else (_shown([parts[best.part]]), _shown(best.to))
        grundy = None if self.misere else total
        text = _native.told(_shown(parts), total > 0, grundy, change)
        return Answer("first" if total else "second", "computed", text, best, grundy)

    def table(self, *sides: range | int, time_limit: float | None = None, fuel: int | None = None) -> Table:
        """As `Game.table`. With several ranges, a position is a tuple of integers."""
        ranges = as_ranges(sides)
        search = _Search(self)
        positions = ranges[0] if len(ranges) == 1 else itertools.product(*ranges)
        numbers = [search.number(own) for own in positions]
        values = search.values(numbers, limits(time_limit, fuel, usual=None))
        name = getattr(self.moves, "__name__", "moves")
        plain = [f"x{at}" for at in range(len(ranges))]
        try:
            fields = list(self.fields) if len(self.fields) == len(ranges) else plain
            cells = _native.Cells(name, fields, ends(ranges), values, self.misere)
        except InvalidError:
            # A name of Python's may be a keyword of the rules.
            cells = _native.Cells(name, plain, ends(ranges), values, self.misere)
        return Table(cells, ranges)


def _shown(parts: Iterable[Position]) -> str:
    return " + ".join(map(repr, parts)) or "∅"
