"""What the games share in bringing a condition into line with an edited sheet."""

from collections.abc import Callable, Sequence
from typing import TypeVar

T = TypeVar("T")
Likeness = Callable[[int, T], object]
"""From a row's place and the row, to what must be equal for two rows to be the same one."""


def earlier_places(old: Sequence[T], new: Sequence[T], *likenesses: Likeness[T]) -> dict[int, int]:
    """For each place in an edited list, where its row was. The surest likeness comes first."""
    found: dict[int, int] = {}
    for likeness in likenesses:
        unclaimed = {
            at: likeness(at, row) for at, row in enumerate(old) if at not in found.values()
        }
        for at, row in enumerate(new):
            alike = (was_at for was_at, mark in unclaimed.items() if mark == likeness(at, row))
            if at not in found and (was_at := next(alike, None)) is not None:
                found[at] = was_at
                del unclaimed[was_at]
    return found
