"""How a combatant looks to an onlooker: words, never numbers."""

from dataclasses import dataclass
from typing import Literal

from tracker.engine.text import dotted

Grade = Literal["unhurt", "hurt", "badly hurt", "down", "dead"]


@dataclass(frozen=True, slots=True)
class Health:
    grade: Grade
    word: str
    """The game's own: "Reeling", "Incapacitated"."""
    troubles: tuple[str, ...] = ()
    """Whatever else anyone could see, naming nobody: "Shaken", "Prone"."""

    @property
    def text(self) -> str:
        return dotted(self.word, *self.troubles)


UNHURT = Health("unhurt", "Unhurt")


def those_true(*troubles: tuple[object, str]) -> tuple[str, ...]:
    return tuple(word for applies, word in troubles if applies)
