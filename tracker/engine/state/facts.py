"""Facts that stand in for a map. Asked once, they are remembered and shown as chips."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, Generic, Literal, TypeVar

from msgspec import Struct

V = TypeVar("V", str, int, bool)


class Fact(Struct, Generic[V], frozen=True):
    id: str
    label: str
    about: Literal["fight", "combatant", "pair", "directed pair"]
    default: V
    """Its type decides the chip: a choice, a number or a tick."""
    rule: str = ""
    options: tuple[tuple[str, str], ...] = ()
    """The id and label of each choice."""
    low: int = 0
    high: int = 9999
    unit: str = ""
    reworded: Callable[[Any], tuple[tuple[str, str], ...]] | None = None
    """The same choices as a fight's settings label them, if those matter."""

    def options_in(self, state: object) -> tuple[tuple[str, str], ...]:
        return self.reworded(state) if self.reworded else self.options

    def key(self, *who: str) -> str:
        """With nobody named, the key of the fight-wide value that the others fall back on."""
        return _key(self.id, self.about == "pair", who)

    def fits(self, value: object) -> bool:
        if isinstance(self.default, bool) or isinstance(value, bool):
            return type(value) is type(self.default)
        if isinstance(self.default, int):
            return isinstance(value, int) and self.low <= value <= self.high
        return value in dict(self.options)

    def describe(self, value: V, state: object) -> str:
        if isinstance(value, bool):
            return self.label if value else f"Not {self.label.lower()}"
        if isinstance(value, int):
            return f"{self.label}: {value} {self.unit}".strip()
        return f"{self.label}: {dict(self.options_in(state))[value]}"


ENGAGED = Fact("engaged", "Engaged", "pair", False)
"""Set by a melee attack; it lasts until one of the two withdraws or falls."""


@lru_cache(maxsize=4096)
def _key(fact: str, either_way: bool, who: tuple[str, ...]) -> str:
    return ":".join((fact, *(sorted(who) if either_way else who)))


def subjects(key: str) -> list[str]:
    """The combatants whom a remembered fact is about."""
    return key.split(":")[1:]
