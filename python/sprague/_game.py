"""A game in the rule language."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from . import _native
from ._errors import warn
from ._limits import limits
from ._results import Answer, Findings, Genus, Move, Mover, Pattern, Position, Verdict
from ._table import Table, as_ranges, ends
from ._value import Value

Measure = Literal["values", "outcomes", "total", "length", "winning", "value"]
Language = Literal["cpp", "python", "rust"]

# Laws are sought among several drawn cases.
EMIT_SECONDS = 30.0


def _with_params(rules: _native.Rules, params: Mapping[str, Any]) -> _native.Rules:
    for name, value in params.items():
        rules = rules.with_param(name, value)
    return rules


class Game:
    """Checked rules, with a value for each param. It keeps what it learns between questions.

    Each question may have a `time_limit` in seconds, or `fuel`, which is counted work.
    """

    def __init__(self, rules: str, /, **params: Any) -> None:
        self._rules = _with_params(_native.Rules.parse("rules", rules), params)
        warn(self._rules.warnings())

    @classmethod
    def _of(cls, rules: _native.Rules, params: Mapping[str, Any]) -> Game:
        game = cls.__new__(cls)
        game._rules = _with_params(rules, params)
        return game

    @classmethod
    def named(cls, name: str, /, **params: Any) -> Game:
        """A game of the catalogue, such as "wythoff", or an octal code such as "0.137"."""
        return cls._of(_native.Rules.named(name), params)

    @classmethod
    def load(cls, path: str | os.PathLike[str], /, **params: Any) -> Game:
        """A rule file, in any encoding that the command reads."""
        rules = _native.Rules.decode(os.fspath(path), Path(path).read_bytes())
        warn(rules.warnings())
        return cls._of(rules, params)

    def with_params(self, /, **params: Any) -> Game:
        """The same rules with these params set."""
        return self._of(self._rules, params)

    def misere(self) -> Game:
        """The same game with the line `misere`: a player with no move wins."""
        return self._of(self._rules.misere(), {})

    @property
    def rules(self) -> str:
        return self._rules.text()

    @property
    def fields(self) -> tuple[str, ...]:
        return tuple(self._rules.fields())

    @property
    def params(self) -> dict[str, Any]:
        return dict(self._rules.params())

    def __repr__(self) -> str:
        params = "".join(f", {name}={value!r}" for name, value in self.params.items())
        return f"Game({self.rules!r}{params})"

    def _parts(self, given: Sequence[Position]) -> list[list[Any]]:
        """The fields of each part, read as the command reads its words."""
        if len(self.fields) == 1:
            return [[part] for part in given]
        if all(isinstance(part, tuple) for part in given):
            return [list(part) for part in given]
        return [list(given)]

    def solve(
        self,
        *position: Position,
        mover: Mover = "left",
        why: bool = False,
        all_moves: bool = False,
        length: bool = False,
        time_limit: float | None = None,
        fuel: int | None = None,
    ) -> Answer:
        """Who wins, and with which move.

        With one field, each argument is a part of a sum. With more, the arguments are the fields,
        or each is a tuple of them. With none, the position is the `start`.
        """
        extras = json.dumps({"why": why, "all_moves": all_moves, "length": length})
        parts = self._parts(position)
        keys = self._rules.solve(parts, mover, extras, limits(time_limit, fuel))
        warn(keys.pop("warnings"))
        if "move" in keys:
            keys["move"] = Move(*keys["move"])
        if "moves" in keys:
            keys["moves"] = [Move(*move) for move in keys["moves"]]
        if keys["value"] is not None:
            keys["value"] = Value._of(keys["value"], keys["basis"], keys["checked"])
        return Answer(**keys)

    def value(self, *position: Position, time_limit: float | None = None, fuel: int | None = None) -> Value:
        """The canonical form of a position or a sum, in normal play."""
        form, written, _ = self._rules.value(self._parts(position), limits(time_limit, fuel))
        if form is None:
            raise ValueError("a misère position has a genus, and no value")
        keys = json.loads(written)
        return Value._of(form, keys["basis"], keys.get("checked"))

    def genus(self, *position: Position, time_limit: float | None = None, fuel: int | None = None) -> Genus:
        """The genus of a position or a sum of an impartial game, when it is played misère."""
        _, written, text = self._rules.misere().value(self._parts(position), limits(time_limit, fuel))
        keys = json.loads(written)
        return Genus(keys["genus"], keys["tame"], keys["normal_grundy"], keys["misere_grundy"], text)

    def table(
        self,
        *sides: range | int,
        of: Measure = "values",
        mover: Mover = "left",
        time_limit: float | None = None,
        fuel: int | None = None,
    ) -> Table:
        """The values over a range for each field. It has no time limit unless one is given."""
        ranges = as_ranges(sides)
        budget = limits(time_limit, fuel, usual=None)
        return Table(self._rules.table(ends(ranges), of, mover, budget), ranges)

    def find(
        self,
        *like: Position,
        mover: Mover = "left",
        time_limit: float | None = None,
        fuel: int | None = None,
    ) -> Findings:
        """The patterns, proved where that can be done; among the positions like one, if it is given."""
        parts = self._parts(like) if like else None
        written, text, proof = self._rules.find(parts, mover, limits(time_limit, fuel))
        found = json.loads(written)
        observations = found.pop("observations", [])
        patterns = {key: Pattern(**keys) for key, keys in found.items() if keys}
        return Findings(text, "\n".join(proof), observations, **patterns)

    def check(
        self,
        claim: str | None = None,
        *,
        when: str | None = None,
        all_params: bool = False,
        time_limit: float | None = None,
        fuel: int | None = None,
    ) -> Verdict:
        """Proves or refutes a claim in the rule language, or else the game's `claim` lines."""
        request = json.dumps({"claim": claim, "when": when, "all_params": all_params})
        budget = limits(time_limit, fuel)
        written, text, counterexample, doubts = self._rules.check(request, budget)
        warn(doubts)
        keys = json.loads(written)
        return Verdict(keys["verdict"], text, keys["note"], counterexample, keys.get("checked"))

    def emit(
        self,
        language: Language = "cpp",
        *,
        sum: bool = False,
        bound: int | None = None,
        words: Iterable[str] | None = None,
        function: str | None = None,
        time_limit: float | None = None,
        fuel: int | None = None,
    ) -> str:
        """A stand-alone program. `words` are its answers for a win and a loss, and perhaps a draw."""
        request = {
            "language": language,
            "sum": sum,
            "bound": bound,
            "words": None if words is None else [*words, "Draw"][:3],
            "function": function,
        }
        budget = limits(time_limit, fuel, usual=EMIT_SECONDS)
        return self._rules.emit(json.dumps(request), budget)

    def judge(self, text: str, *, time_limit: float | None = None, fuel: int | None = None) -> str:
        """The output for a judge's input, in the format of the rules. The limits are for each case."""
        output, doubts = self._rules.judge(text, limits(time_limit, fuel))
        warn(doubts)
        return output
