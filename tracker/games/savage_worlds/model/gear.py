"""Weapons, armour and shields. A sheet holds its own copies."""

from typing import Annotated, Literal

from pydantic import Field

from tracker.engine.state.model import Frozen, Name
from tracker.engine.text import dotted, signed
from tracker.games.savage_worlds.model.words import LOCATIONS, Sides

MAX_BONUS = 30
MAX_INCHES = 9999
MAX_SHOTS = 9999
MAX_WEAPON_DICE = 10
MAX_ROF = 6

Bonus = Annotated[int, Field(ge=-MAX_BONUS, le=MAX_BONUS)]
Points = Annotated[int, Field(ge=0, le=MAX_BONUS)]
Inches = Annotated[int, Field(ge=0, le=MAX_INCHES)]
Hand = Literal["main", "off", "stowed", "dropped"]


class Weapon(Frozen):
    name: Name
    kind: Literal["melee", "ranged"] = "melee"
    """A melee weapon adds Strength, and can be thrown if it has ranges."""
    dice: Annotated[int, Field(ge=0, le=MAX_WEAPON_DICE)] = 1
    die: Sides = 6
    bonus: Bonus = 0
    ap: Points = 0
    reach: Points = 0
    parry: Bonus = 0
    short: Inches = 0
    medium: Inches = 0
    long: Inches = 0
    rof: Annotated[int, Field(ge=1, le=MAX_ROF)] = 1
    shots: Annotated[int, Field(ge=1, le=MAX_SHOTS)] | None = None
    """How many it holds; None is untracked."""
    pistol: bool = False
    auto_only: bool = False
    hand: Hand = "stowed"
    """Where it is when a fight starts."""

    @property
    def farthest(self) -> int:
        return max(self.short, self.medium, self.long)

    @property
    def flies(self) -> bool:
        return self.kind == "ranged" or self.farthest > 0

    @property
    def damage_text(self) -> str:
        dice = f"{self.dice if self.dice > 1 else ''}d{self.die}" if self.dice else ""
        parts = ("Str" if self.kind == "melee" else "", dice)
        return "+".join(filter(None, parts)) + (signed(self.bonus) if self.bonus else "")

    @property
    def text(self) -> str:
        return dotted(
            self.damage_text,
            f"AP {self.ap}" if self.ap else "",
            f"Parry {signed(self.parry)}" if self.parry else "",
            f"Reach {self.reach}" if self.reach else "",
            f"{self.short}/{self.medium}/{self.long}" if self.flies else "",
            f"RoF {self.rof}" if self.rof > 1 else "",
            f"holds {self.shots}" if self.shots else "",
            "pistol" if self.pistol else "",
            "automatic only" if self.auto_only else "",
        )


class Carried(Frozen):
    """How one of the sheet's weapons stands now."""

    hand: Hand = "stowed"
    shots: Annotated[int, Field(ge=0, le=MAX_SHOTS)] | None = None


class Armour(Frozen):
    name: Name
    head: Points = 0
    torso: Points = 0
    arms: Points = 0
    legs: Points = 0

    @property
    def text(self) -> str:
        values = ((location, getattr(self, location)) for location in LOCATIONS)
        return ", ".join(f"{location} +{value}" for location, value in values if value)


class Shield(Frozen):
    name: Name
    size: Literal["small", "medium", "large"] = "medium"
    parry: Bonus = 1
    armour: Points = 0
    """Against ranged attacks, on top of any other."""

    @property
    def text(self) -> str:
        cover = f"armour +{self.armour} against ranged attacks" if self.armour else ""
        return dotted(f"Parry {signed(self.parry)}", cover)
