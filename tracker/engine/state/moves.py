"""What a GM can set going, and why the rules may say no. All of it is plain data."""

from collections.abc import Mapping
from dataclasses import field

from tracker.engine.values import record

Answer = str | int | bool | tuple[str, ...]

NOBODY = ""
"""The `who` of whatever concerns the whole fight."""


@record()
class Move:
    """One of a combatant's offers, with any of the actor's own questions answered already."""

    who: str
    offer: str
    answers: Mapping[str, Answer] = field(default_factory=dict, hash=False)


@record()
class Shortcut:
    """A move under a name, for a button."""

    label: str
    move: Move
    scarce: bool = False
    """It spends something scarce, so it is never taken unasked."""


@record()
class Refusal:
    """Overruling waives this rule id for one step."""

    rule: str
    reason: str
    remedy: Shortcut | None = None
    """A legal way round, offered beside Overrule."""
