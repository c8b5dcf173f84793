"""Tables, for numpy and for notebooks."""

from __future__ import annotations

import math
import operator
import os
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, SupportsIndex

from . import _native
from ._errors import InvalidError
from ._results import Basis

# A larger table would flood a terminal.
SHOWN_CELLS = 2500


def as_ranges(sides: Sequence[range | int]) -> tuple[range, ...]:
    """A number n stands for `range(n)`."""
    ranges = tuple(own if isinstance(own, range) else range(own) for own in sides)
    if any(own.step != 1 or not own for own in ranges):
        raise ValueError("a range of a table has the step 1, and is not empty")
    return ranges


def ends(ranges: Sequence[range]) -> list[tuple[int, int]]:
    return [(own[0], own[-1]) for own in ranges]


class Table:
    """A cell for each position of some ranges. `table[3, 5]` is that of the position (3, 5).

    `numpy.asarray(table)` shares its bytes, and is indexed from the start of the ranges.
    """

    def __init__(self, cells: _native.Cells, ranges: tuple[range, ...]) -> None:
        self._cells = cells
        self.ranges = ranges
        self.shape = tuple(len(own) for own in ranges)
        self.basis: Basis = cells.basis()

    def __getitem__(self, position: SupportsIndex | tuple[SupportsIndex, ...]) -> int | str | None:
        """A number, an outcome or the text of a value, and None where the fields are no position."""
        given = position if isinstance(position, tuple) else (position,)
        fields = [operator.index(own) for own in given]
        is_inside = all(own in side for own, side in zip(fields, self.ranges))
        if len(fields) != len(self.ranges) or not is_inside:
            raise IndexError(f"{position} is not in {self.ranges}")
        return self._cells.get(fields)

    def __iter__(self) -> Any:
        return iter(self.tolist())

    def tolist(self) -> list[Any]:
        """The cells, in a level of lists for each field."""

        def nested(fields: list[int]) -> Any:
            if len(fields) == len(self.ranges):
                return self._cells.get(fields)
            return [nested([*fields, own]) for own in self.ranges[len(fields)]]

        return list(nested([]))

    @cached_property
    def _packed(self) -> tuple[bytes, int, bool]:
        return self._cells.packed(math.prod(self.shape))

    @property
    def has_outcomes(self) -> bool:
        """Whether the array holds 1 for a win, 0 for a draw and -1 for a loss."""
        return self._packed[2]

    @property
    def missing(self) -> int:
        """What the array holds where there is no position."""
        return -(1 << (8 * self._packed[1] - 1))

    @property
    def __array_interface__(self) -> dict[str, Any]:
        data, width, _ = self._packed
        return {"version": 3, "shape": self.shape, "typestr": f"<i{width}", "data": data}

    def save(self, path: str | os.PathLike[str]) -> None:
        """Draws the table in a .png or .svg file."""
        drawers = {".png": self._cells.png, ".svg": self._cells.svg}
        draw = drawers.get(Path(path).suffix.lower())
        if draw is None:
            raise ValueError("a table is drawn as .png or .svg")
        Path(path).write_bytes(draw())

    def _repr_png_(self) -> bytes | None:
        try:
            return self._cells.png()
        except InvalidError:
            return None

    def __repr__(self) -> str:
        return f"<Table of {', '.join(map(str, self.ranges))}, {self.basis}>"

    def __str__(self) -> str:
        is_small = math.prod(self.shape) <= SHOWN_CELLS
        return self._cells.text().rstrip() if is_small else repr(self)
