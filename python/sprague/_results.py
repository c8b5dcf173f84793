"""Answers, patterns and verdicts. Each prints as the command would."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

if TYPE_CHECKING:
    from ._value import Value

Basis = Literal["computed", "proved", "conjectured"]
Outcome = Literal["first", "second", "draw"]
OutcomeClass = Literal["L", "R", "N", "P"]
Mover = Literal["left", "right"]
Position = Any
"""The value of a game's one field, or a tuple of its fields."""


class Printed:
    """Shows its text in `print` and in a notebook."""

    text: str

    def __str__(self) -> str:
        return self.text.rstrip()

    def _repr_pretty_(self, printer: Any, _is_cycle: bool) -> None:
        printer.text(str(self))


@dataclass(frozen=True)
class Move:
    """Replaces part number `part`, from 0, by the parts in `to`."""

    part: int
    to: tuple[Position, ...]
    points: int = 0
    again: bool = False


@dataclass(frozen=True)
class Answer(Printed):
    """Who wins: "first" is the player to move. What does not exist, or was not asked for, is None."""

    outcome: Outcome
    basis: Basis
    text: str = field(repr=False)
    move: Move | None = None
    grundy: int | None = None
    score: int | None = None
    total: int | None = field(default=None, repr=False)
    length: int | None = field(default=None, repr=False)
    conjectured_grundy: int | None = field(default=None, repr=False)
    checked: int | None = field(default=None, repr=False)
    pattern: str | None = field(default=None, repr=False)
    why: str | None = field(default=None, repr=False)
    moves: list[Move] | None = field(default=None, repr=False)
    moves_complete: bool | None = field(default=None, repr=False)
    value: Value | None = field(default=None, repr=False)

    @property
    def wins(self) -> bool:
        """Whether the player to move does."""
        return self.outcome == "first"

    def __bool__(self) -> bool:
        raise TypeError("an answer is neither true nor false; use its `wins`")


@dataclass(frozen=True)
class Pattern(Printed):
    """A law, with the keys that `find --json` gives it."""

    basis: Basis
    text: str
    note: str = field(repr=False)
    all_params: bool = field(repr=False)
    formula: str | None = None
    domain: str | None = field(default=None, repr=False)
    period: int | None = field(default=None, repr=False)
    preperiod: int | None = field(default=None, repr=False)
    saltus: int | None = field(default=None, repr=False)
    checked: int | None = field(default=None, repr=False)


@dataclass(frozen=True)
class Findings(Printed):
    """The patterns that were found, and the proof of the first in a few lines."""

    text: str = field(repr=False)
    proof: str = field(repr=False)
    observations: list[str] = field(repr=False)
    losing: Pattern | None = None
    grundy: Pattern | None = None
    score: Pattern | None = None
    opening: Pattern | None = None
    value: Pattern | None = None


@dataclass(frozen=True)
class Genus(Printed):
    """The genus of a misère position, with the keys that `value --json` gives it. It is computed."""

    genus: str
    tame: bool
    normal_grundy: int
    misere_grundy: int
    text: str = field(repr=False)


@dataclass(frozen=True)
class Verdict(Printed):
    """It is true only if the claim was proved."""

    verdict: Literal["proved", "refuted", "holds-so-far"]
    text: str = field(repr=False)
    note: str
    counterexample: Position | None = None
    checked: int | None = None

    def __bool__(self) -> bool:
        return self.verdict == "proved"
