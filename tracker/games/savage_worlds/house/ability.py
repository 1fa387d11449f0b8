"""What an ability is: a price, and the place where it hooks into the rules."""

from fractions import Fraction
from typing import Literal

from msgspec import Struct

from tracker.engine.text import dotted, number
from tracker.games.savage_worlds.model.words import Attribute, Stat, Trigger

Family = Literal["Focus", "Combo Attack", "Free Strike", "Reactive Attack"]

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
            "has an Improved form" if "I" in self.flags else "",
        )


def focus(kind: str, rule: str, attribute: Attribute) -> Ability:
    """SW-75."""
    summary = f"A raise’s bonus die is a d8, up to {attribute.capitalize()}"
    about = (f"focus-{kind.lower()}", kind, rule, THIRD)
    return Ability(*about, attribute, "S", summary, "Focus", second_level="a d10")


def combo(action: str, rule: str, attribute: Attribute) -> Ability:
    """SW-76."""
    action_id = action.lower().replace(" ", "-")
    summary = f"{action} and an attack take −1, not −2"
    about = (f"combo-{action_id}", action, rule, ONE, attribute)
    return Ability(
        *about, "I", summary, "Combo Attack", pairs_with=action_id, second_level="no penalty"
    )


def free_strike(kind: str, rule: str, attribute: Attribute, trigger: Trigger, on: str) -> Ability:
    """SW-77."""
    about = (kind.lower(), kind, rule, ONE, attribute)
    summary = f"A free attack a round on {on}"
    return Ability(*about, "I", summary, "Free Strike", trigger=trigger, second_level="every time")


def reactive(kind: str, rule: str, attribute: Attribute, trigger: Trigger, on: str) -> Ability:
    """SW-78."""
    about = (kind.lower(), kind, rule, ONE, attribute)
    summary = f"A −2 free attack a round on {on}"
    return Ability(
        *about, "I", summary, "Reactive Attack", trigger=trigger, second_level="no penalty"
    )
