"""What an ability is: a price, and the place where it hooks into the rules."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct

from tracker.engine.text import dotted, number
from tracker.games.savage_worlds.model.words import Attribute, Stat, Trigger

Family = Literal["focus", "combo", "free-strike", "reactive"]
FAMILY_NAMES = {
    "focus": "Focus",
    "combo": "Combo Attack",
    "free-strike": "Free Strike",
    "reactive": "Reactive Attack",
}

QUARTER, THIRD, HALF = Fraction(1, 4), Fraction(1, 3), Fraction(1, 2)
TWO_THIRDS, ONE = Fraction(2, 3), Fraction(1)


class Ability(Struct, frozen=True):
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
    second_level: str = ""
    """What level 2 does, where that is not simply twice as much."""

    @property
    def text(self) -> str:
        return (
            f"{self.summary}; level 2: {self.second_level}" if self.second_level else self.summary
        )

    @property
    def name(self) -> str:
        short = self.short_name
        return f"{FAMILY_NAMES[self.family]} ({short})" if self.family else short

    @property
    def limit(self) -> int:
        """How many picks count without an allowance (SW-65)."""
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
            "has an Improved form" if "I" in self.flags else "",
        )


def focus(id: str, kind: str, rule: str, attribute: Attribute) -> Ability:  # SW-75
    summary = f"A raise’s bonus die is a d8, up to {attribute.capitalize()}"
    about = (f"focus-{id}", kind, rule, THIRD)
    return Ability(*about, attribute, "S", summary, "focus", second_level="a d10")


def combo(action_id: str, action: str, rule: str, attribute: Attribute) -> Ability:  # SW-76
    summary = f"{action} and an attack take −1, not −2"
    about = (f"combo-{action_id}", action, rule, ONE, attribute)
    return Ability(*about, "I", summary, "combo", pairs_with=action_id, second_level="no penalty")


def free_strike(
    id: str, kind: str, rule: str, attribute: Attribute, trigger: Trigger, on: str
) -> Ability:  # SW-77
    about = (id, kind, rule, ONE, attribute)
    summary = f"A free attack a round on {on}"
    return Ability(*about, "I", summary, "free-strike", trigger=trigger, second_level="every time")


def reactive(
    id: str, kind: str, rule: str, attribute: Attribute, trigger: Trigger, on: str
) -> Ability:  # SW-78
    about = (id, kind, rule, ONE, attribute)
    summary = f"A −2 free attack a round on {on}"
    return Ability(*about, "I", summary, "reactive", trigger=trigger, second_level="no penalty")
