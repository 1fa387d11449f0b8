"""What a GM can set going, and why the rules may say no. All of it is plain data."""

from collections.abc import Mapping

from msgspec import Struct

Answer = str | int | bool | tuple[str, ...]

NOBODY = ""
"""The `who` of whatever concerns the whole fight."""


class Move(Struct, frozen=True):
    """One of a combatant's offers, with any of the actor's own questions answered already."""

    who: str
    offer: str
    answers: Mapping[str, Answer] = {}

    def __hash__(self) -> int:
        return hash((self.who, self.offer))


class Shortcut(Struct, frozen=True):
    """A move under a name, for a button."""

    label: str
    move: Move
    scarce: bool = False
    """It spends something scarce, so it is never taken unasked."""


class Refusal(Struct, frozen=True):
    """Overruling waives this rule id for one step."""

    rule: str
    reason: str
    remedy: Shortcut | None = None
    """A legal way round, offered beside Overrule."""
