"""The house abilities: each is a price, and the place where it hooks into the rules."""

from fractions import Fraction
from typing import Any, Literal

from msgspec import Struct, convert

from tracker.engine.resources import read_toml
from tracker.engine.text import dotted, number
from tracker.games.savage_worlds.model.words import PRINCIPLES, Attribute, Stat, Trigger

Family = Literal["focus", "combo", "free-strike", "reactive"]
FAMILY_NAMES = {
    "focus": "Focus",
    "combo": "Combo Attack",
    "free-strike": "Free Strike",
    "reactive": "Reactive Attack",
}


class Ability(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    short_name: str
    rule: str
    cost: Fraction
    attribute: Attribute
    summary: str
    flags: Literal["", "S", "I", "SI"] = ""
    """Stackable, Improved."""
    family: Family | None = None
    adds: tuple[Stat, ...] = ()
    per_level: int = 1
    pairs_with: str = ""
    """The action of a Combo Attack."""
    trigger: Trigger | None = None
    second_level: str = ""
    """What level 2 does, where that is not simply twice as much."""
    rebalanced: str = ""
    """All that it does under Rebalanced schools, where that differs (SA-40 to SA-42)."""

    def text_for(self, *, rebalanced: bool) -> str:
        return self.rebalanced if rebalanced and self.rebalanced else self.text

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


_ROWS = read_toml("savage-worlds", "house-abilities")


def _ability(row: dict[str, Any]) -> Ability:
    if "family" in row:  # SW-75, SW-76, SW-77, SW-78
        row = _ROWS["families"][row["family"]] | row
        row["summary"] = row["summary"].format(**row, Attribute=row["attribute"].capitalize())
        row["rebalanced"] = row.get("rebalanced", "").format(**row)
        row.pop("on", None)
    return convert(row, Ability, dec_hook=lambda _, cost: Fraction(cost))


LISTS = {principle: tuple(map(_ability, _ROWS[principle])) for principle in PRINCIPLES}
ABILITIES = {ability.id: ability for listed in LISTS.values() for ability in listed}

# Those that a rule asks for by name.
ACCURACY = ABILITIES["accuracy"]
BLINDSENSE = ABILITIES["blindsense"]
EVADE = ABILITIES["evade"]
FLURRY = ABILITIES["flurry"]
IGNORE_PAIN = ABILITIES["ignore-pain"]
KNOCKBACK = ABILITIES["knockback"]
LUNGE = ABILITIES["lunge"]
NATURAL_ARMOUR = ABILITIES["natural-armour"]
QINGGONG = ABILITIES["qinggong"]
UNERRING = ABILITIES["unerring"]
VENGEANCE = ABILITIES["vengeance"]
