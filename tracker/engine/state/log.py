"""The log, with every number resolved, so that reading it never runs a rule.

These records are saved, so they are dataclasses, which pydantic reads and writes.
"""

from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from tracker.engine.text import dotted


@dataclass(frozen=True, slots=True)
class Die:
    face: str
    counts: bool = True
    added: bool = False
    """It was rolled because of the one before it."""


@dataclass(frozen=True, slots=True)
class LoggedModifier:
    """What is kept of a `Modifier`."""

    value: int
    label: str
    rule: str = ""
    stat: str = ""
    off: str = ""


@dataclass(frozen=True, slots=True)
class RollRecord:
    name: str
    what: str
    verdict: str
    dice: tuple[Die, ...] = ()
    modifiers: tuple[LoggedModifier, ...] = ()
    total_label: str = ""
    total: str = ""
    adds: bool = False
    """The modifiers are added to the dice, rather than making a goal or a pool."""
    source: Literal["typed", "rolled", "rerolled"] = "rolled"
    rule: str = ""


@dataclass(frozen=True, slots=True)
class Note:
    text: str
    rule: str = ""


@dataclass(frozen=True, slots=True)
class Entry:
    headline: str
    """After a name, "holds" reads on and "Strike on Vesk" follows a colon."""
    who: str = ""
    name: str = ""
    side: int | None = None
    round: int = 0
    moment: str = ""
    """The phase, card or initiative at which it happened."""
    results: tuple[str, ...] = ()
    lines: tuple[RollRecord | Note, ...] = ()

    @property
    def after_name(self) -> str:
        if not self.name:
            return self.headline
        return (" " if self.headline[:1].islower() else ": ") + self.headline

    @property
    def outcome(self) -> str:
        """The results on one line, with repeats counted."""
        runs = ((text, len(list(same))) for text, same in groupby(self.results))
        return dotted(*(f"{text} ×{times}" if times > 1 else text for text, times in runs))

    @property
    def title(self) -> str:
        return self.name + self.after_name
