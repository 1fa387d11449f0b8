"""What an ability is: a price, and the place where it hooks into the rules."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from tracker.engine.text import dotted, number
from tracker.games.savage_worlds.words import Attribute, Stat, Trigger

Family = Literal["Focus", "Combo Attack", "Free Strike", "Reactive Attack"]

QUARTER, THIRD, HALF = Fraction(1, 4), Fraction(1, 3), Fraction(1, 2)
TWO_THIRDS, ONE = Fraction(2, 3), Fraction(1)


@dataclass(frozen=True, slots=True)
class Ability:
    id: str
    short_name: str
    rule: str
    cost: Fraction
    attribute: Attribute
    flags: Literal["", "S", "I", "SI"]
    """Stackable, Improved."""
    summary: str
    family: Family | None = None
    adds: tuple[Stat, ...] = ()
    per_level: int = 1
    pairs_with: str = ""
    """The action of a Combo Attack."""
    trigger: Trigger | None = None

    @property
    def name(self) -> str:
        return f"{self.family} ({self.short_name})" if self.family else self.short_name

    @property
    def limit(self) -> int:
        """SW-65: the ordinary limit."""
        return 2 if "S" in self.flags else 1

    @property
    def cap(self) -> int:
        return self.limit * (2 if "I" in self.flags else 1)  # SW-65

    @property
    def price(self) -> str:
        return dotted(
            f"Costs {number(self.cost)}",
            self.attribute.capitalize(),
            "Stackable" if "S" in self.flags else "",
            "Improved" if "I" in self.flags else "",
        )


def focus(kind: str, rule: str, attribute: Attribute) -> Ability:
    """SW-75."""
    summary = f"The bonus die is a d8 (level 2: d10), up to {attribute.capitalize()}"
    return Ability(f"focus-{kind.lower()}", kind, rule, THIRD, attribute, "S", summary, "Focus")


def combo(action: str, rule: str, attribute: Attribute) -> Ability:
    """SW-76."""
    action_id = action.lower().replace(" ", "-")
    summary = f"{action} with an attack: 1 less multi-action penalty a level"
    about = (f"combo-{action_id}", action, rule, ONE)
    return Ability(*about, attribute, "I", summary, "Combo Attack", pairs_with=action_id)


def free_strike(kind: str, rule: str, attribute: Attribute, trigger: Trigger, on: str) -> Ability:
    """SW-77."""
    summary = f"Free attack on {on}, once a round (level 2: every time)"
    about = (kind.lower(), kind, rule, ONE)
    return Ability(*about, attribute, "I", summary, "Free Strike", trigger=trigger)


def reactive(kind: str, rule: str, attribute: Attribute, trigger: Trigger, on: str) -> Ability:
    """SW-78."""
    summary = f"Free attack at −2 (level 2: +0) on {on}, once a round"
    about = (kind.lower(), kind, rule, ONE)
    return Ability(*about, attribute, "I", summary, "Reactive Attack", trigger=trigger)
