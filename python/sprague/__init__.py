"""Who wins a two-player game, with which move, and why.

>>> import sprague
>>> sprague.solve("nim", 3, 6, 9).move
Move(part=2, to=(5,), points=0, again=False)
>>> game = sprague.Game("position n; move n - k for k in 1..3")
>>> game.find().grundy.formula
'n % 4'
"""

from ._errors import Error, GameWarning, InvalidError, UnknownError
from ._function import FunctionGame, Split
from ._game import Game
from ._results import Answer, Findings, Genus, Move, Pattern, Verdict
from ._shortcuts import check, emit, find, genus, set_locale, solve, table, value
from ._table import Table
from ._value import Value

__all__ = [
    "Answer",
    "Error",
    "Findings",
    "FunctionGame",
    "Game",
    "GameWarning",
    "Genus",
    "InvalidError",
    "Move",
    "Pattern",
    "Split",
    "Table",
    "UnknownError",
    "Value",
    "Verdict",
    "check",
    "emit",
    "find",
    "genus",
    "set_locale",
    "solve",
    "table",
    "value",
]
