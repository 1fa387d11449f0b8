"""How a combatant looks to an onlooker: words, never numbers."""

from typing import Literal

from tracker.engine.text import dotted
from tracker.engine.values import record

Grade = Literal["unhurt", "hurt", "badly hurt", "down", "dead"]


@record()
class Health:
    grade: Grade
    word: str
    """The game's own: "Reeling", "Incapacitated"."""
    troubles: tuple[str, ...] = ()
    """Whatever else anyone could see, naming nobody: "Shaken", "Prone"."""

    @property
    def text(self) -> str:
        return dotted(self.word, *self.troubles)


def those_true(*troubles: tuple[object, str]) -> tuple[str, ...]:
    return tuple(word for applies, word in troubles if applies)
