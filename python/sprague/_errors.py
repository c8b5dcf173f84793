"""What goes wrong."""

from __future__ import annotations

import warnings
from collections.abc import Iterable


class Error(Exception):
    """There is no answer."""


class InvalidError(Error, ValueError):
    """The rules or the question are wrong. Printed, it shows the line and points at the place."""

    def __init__(
        self,
        shown: str,
        message: str,
        line: int | None = None,
        place: tuple[int, int] | None = None,
    ) -> None:
        super().__init__(shown, message, line, place)
        self.message = message
        """The cause alone."""
        self.line = line
        """Of the rules or the claim, from 1."""
        self.place = None if place is None else slice(*place)
        """The characters of that text which it points at."""

    def __str__(self) -> str:
        return str(self.args[0])


class UnknownError(Error):
    """The solver gave up at a limit. The text says what was reached."""


class GameWarning(UserWarning):
    """Something is legal, and probably not what was meant."""


def warn(doubts: Iterable[str]) -> None:
    """Warns at the line that called the caller."""
    for doubt in doubts:
        warnings.warn(doubt, GameWarning, stacklevel=3)
