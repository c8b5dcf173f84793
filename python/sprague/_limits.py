"""The limits of a question."""

from __future__ import annotations

SECONDS = 10.0


def limits(
    time_limit: float | None, fuel: int | None, usual: float | None = SECONDS
) -> tuple[float | None, int | None]:
    """As on the command line, fuel lifts the usual time limit."""
    if time_limit is not None and not time_limit > 0:
        raise ValueError("time_limit is a number of seconds above 0")
    return (usual if time_limit is None and fuel is None else time_limit, fuel)
