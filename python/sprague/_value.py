"""The values of short games in normal play."""

from __future__ import annotations

import os
from collections.abc import Iterable
from fractions import Fraction
from pathlib import Path
from typing import Any, Union

from ._limits import limits
from ._native import Form
from ._results import Basis, Mover, OutcomeClass

Operand = Union["Value", int, Fraction]

_USUAL = limits(None, None)
_SUREST_FIRST: list[Basis] = ["computed", "proved", "conjectured"]


def _fraction(number: tuple[int, int]) -> Fraction:
    numerator, exponent = number
    return Fraction(numerator, 1 << exponent)


def _form(given: Operand | str) -> Form:
    if isinstance(given, str):
        return Form.parse(given, _USUAL)
    if not isinstance(given, (int, Fraction)):
        raise TypeError(f"{given!r} is not a Value, an integer, a Fraction or an expression")
    if given.denominator & (given.denominator - 1):
        raise ValueError("the denominator of a value must be a power of 2")
    return Form.number(given.numerator, given.denominator.bit_length() - 1)


class Value:
    """A canonical form, from CGSuite's notation, an integer or a `Fraction`.

    The order is partial, so `not a <= b` does not mean `a > b`. A result is as sure as the least sure of its operands.
    """

    def __init__(self, given: Operand | str = 0, /) -> None:
        self._form: Form = given._form if isinstance(given, Value) else _form(given)
        self.basis: Basis = given.basis if isinstance(given, Value) else "computed"
        self.checked: int | None = given.checked if isinstance(given, Value) else None

    @classmethod
    def _of(cls, form: Form, basis: Basis, checked: int | None) -> Value:
        value = cls()
        value._form, value.basis, value.checked = form, basis, checked
        return value

    def _derived(self, form: Form, *others: Value) -> Value:
        weakest = max(self, self, *others, key=lambda own: _SUREST_FIRST.index(own.basis))
        return self._of(form, weakest.basis, weakest.checked)

    @classmethod
    def of_options(cls, left: Iterable[Operand | str], right: Iterable[Operand | str]) -> Value:
        """The game with these options for Left and for Right."""
        lefts, rights = ([Value(own) for own in side] for side in (left, right))
        form = Form.of_options([own._form for own in lefts], [own._form for own in rights], _USUAL)
        return cls()._derived(form, *lefts, *rights)

    def __str__(self) -> str:
        return self._form.text()

    def __repr__(self) -> str:
        return f"Value({str(self)!r})" if self.checked is None else f"<Value {self}, conjectured>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Value, (str(self),), {"basis": self.basis, "checked": self.checked}

    def __add__(self, other: Operand) -> Value:
        term = Value(other)
        return self._derived(self._form.plus(term._form, _USUAL), term)

    __radd__ = __add__

    def __sub__(self, other: Operand) -> Value:
        term = Value(other)
        return self._derived(self._form.minus(term._form, _USUAL), term)

    def __rsub__(self, other: Operand) -> Value:
        return Value(other) - self

    def __neg__(self) -> Value:
        return 0 - self

    def __mul__(self, count: int) -> Value:
        if not isinstance(count, int):
            return NotImplemented
        return -self * -count if count < 0 else self._derived(self._form.times(count, _USUAL))

    __rmul__ = __mul__

    def _order(self, other: Operand) -> int | None:
        return self._form.order(Value(other)._form, _USUAL)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Value):
            return self._form == other._form
        return self.number == other if isinstance(other, (int, Fraction)) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._form if self.number is None else self.number)

    def __lt__(self, other: Operand) -> bool:
        return self._order(other) == -1

    def __le__(self, other: Operand) -> bool:
        return self._order(other) in (-1, 0)

    def __gt__(self, other: Operand) -> bool:
        return self._order(other) == 1

    def __ge__(self, other: Operand) -> bool:
        return self._order(other) in (0, 1)

    def __bool__(self) -> bool:
        return self != 0

    def is_confused_with(self, other: Operand) -> bool:
        """Whether whoever starts in their difference wins."""
        return self._order(other) is None

    @property
    def outcome_class(self) -> OutcomeClass:
        """Who wins: Left, Right, the next player or the previous one."""
        return self._form.outcome_class()

    @property
    def number(self) -> Fraction | None:
        """The number, if it is one."""
        number = self._form.as_number()
        return None if number is None else _fraction(number)

    def options(self, side: Mover) -> list[Value]:
        """The options of a side in the canonical form."""
        return [self._derived(form) for form in self._form.options(side, _USUAL)]

    def wall(self, side: Mover) -> list[tuple[Fraction, Fraction]]:
        """The corners of a side's wall of the thermograph, each a stop and a temperature, from 0 up."""
        return [(_fraction(stop), _fraction(heat)) for stop, heat in self._form.wall(side)]

    @property
    def left_stop(self) -> Fraction:
        return self.wall("left")[0][0]

    @property
    def right_stop(self) -> Fraction:
        return self.wall("right")[0][0]

    @property
    def mean(self) -> Fraction:
        return self.wall("left")[-1][0]

    @property
    def temperature(self) -> Fraction:
        return _fraction(self._form.temperature())

    @property
    def birthday(self) -> int:
        return self._form.birthday()

    @property
    def atomic_weight(self) -> Value | None:
        """None unless the game is all small."""
        weight = self._form.atomic_weight(_USUAL)
        return None if weight is None else self._derived(weight)

    def cool(self, tax: Operand | str) -> Value:
        """By a number that is at least 0."""
        amount = Value(tax)
        return self._derived(self._form.cooled(amount._form, _USUAL), amount)

    def heat(self, bonus: Operand | str) -> Value:
        amount = Value(bonus)
        return self._derived(self._form.heated(amount._form, _USUAL), amount)

    def save_thermograph(self, path: str | os.PathLike[str]) -> None:
        """Draws it in a .png or .svg file."""
        ending = Path(path).suffix.lower()
        if ending not in (".png", ".svg"):
            raise ValueError("a thermograph is drawn as .png or .svg")
        Path(path).write_bytes(self._form.picture(ending, self.basis, self.checked))
