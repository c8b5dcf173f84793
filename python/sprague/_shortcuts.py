"""Each question as a function, of a game in any of its forms."""

from __future__ import annotations

import os
from typing import Any, Literal, Union

from . import _native
from ._function import FunctionGame, Moves
from ._game import Game, Language
from ._results import Answer, Findings, Genus, Position, Verdict
from ._table import Table
from ._value import Value

Written = Union[Game, str, "os.PathLike[str]"]
"""A game, its rules, a name from the catalogue, an octal code, or the path of a `.game` file."""
AnyGame = Union[Written, FunctionGame, Moves]


def _written(game: Written) -> Game:
    if isinstance(game, Game):
        return game
    if not isinstance(game, (str, os.PathLike)):
        raise TypeError("patterns, claims and programs need rules, which a function does not show")
    if not isinstance(game, str) or game.endswith(".game"):
        return Game.load(game)
    return Game(game) if "position" in game else Game.named(game)


def _any(game: AnyGame) -> Game | FunctionGame:
    if isinstance(game, FunctionGame):
        return game
    return FunctionGame(game) if callable(game) else _written(game)


def solve(game: AnyGame, *position: Position, **options: Any) -> Answer:
    """See `Game.solve`."""
    return _any(game).solve(*position, **options)


def value(game: Written, *position: Position, **options: Any) -> Value:
    """See `Game.value`."""
    return _written(game).value(*position, **options)


def genus(game: Written, *position: Position, **options: Any) -> Genus:
    """See `Game.genus`."""
    return _written(game).genus(*position, **options)


def table(game: AnyGame, *sides: range | int, **options: Any) -> Table:
    """See `Game.table`."""
    return _any(game).table(*sides, **options)


def find(game: Written, *like: Position, **options: Any) -> Findings:
    """See `Game.find`."""
    return _written(game).find(*like, **options)


def check(game: Written, claim: str | None = None, **options: Any) -> Verdict:
    """See `Game.check`."""
    return _written(game).check(claim, **options)


def emit(game: Written, language: Language = "cpp", **options: Any) -> str:
    """See `Game.emit`."""
    return _written(game).emit(language, **options)


def set_locale(locale: Literal["en", "zh"]) -> None:
    """The language of the solver's texts and errors from here on. It is English at first."""
    if locale not in ("en", "zh"):
        raise ValueError("the locale is 'en' or 'zh'")
    _native.set_chinese(locale == "zh")
