"""Numbers that explain themselves: a list of labelled modifiers, summed last."""

from collections.abc import Iterable

from msgspec import Struct

NOT_TICKED = "not ticked"


class Modifier(Struct, frozen=True):
    value: int
    label: str
    """As the GM would say it: "High Guard"."""
    rule: str = ""
    """The id that leads to the manual; empty for the GM's own."""
    stat: str = ""
    """The field of the roller's sheet that it came from, so that an assumed one can be set."""
    off: str = ""
    """Why it does not count. It is still shown, struck out."""
    id: str = ""
    """For a rule that must find this one among the rest."""
    tick: tuple[str, str] | None = None
    """Who must be asked what, before it counts. See `Asking.ticked`."""


def total(modifiers: Iterable[Modifier]) -> int:
    added = 0
    for modifier in modifiers:  # Twice as quick as `sum`, and nothing is called more often.
        if not modifier.off:
            added += modifier.value
    return added


def nonzero(*modifiers: Modifier) -> tuple[Modifier, ...]:
    """Drop the lines that would say nothing."""
    return tuple([modifier for modifier in modifiers if modifier.value])
