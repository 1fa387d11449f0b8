"""Weapons and armour, as the tables and the sheets store them."""

from typing import Annotated, Literal

from pydantic import Field

from tracker.engine.state.abilities import AbilityContent
from tracker.engine.state.model import Frozen, Name

MAX_RATING = 20
MAX_ROUNDS = 999
MAX_YARDS = 9999
MAX_ROWS = 500

Rating = Annotated[int, Field(ge=0, le=MAX_RATING)]
Rounds = Annotated[int, Field(ge=0, le=MAX_ROUNDS)]
Yards = Annotated[int, Field(ge=0, le=MAX_YARDS)]
Penalty = Annotated[int, Field(ge=-MAX_RATING, le=0)]

Harm = Literal["bashing", "lethal", "aggravated"]
Place = Literal["main", "off", "stowed", "hidden", "dropped"]
Kind = Literal[
    "unarmed",
    "knuckles",
    "knife",
    "sword",
    "stick",
    "chain",
    "staff",
    "polearm",
    "melee",
    "thrown",
    "pistol",
    "rifle",
    "gun",
    "crossbow",
    "bow",
]

HARMS: tuple[Harm, ...] = ("bashing", "lethal", "aggravated")
"""Mildest first."""


class Weapon(Frozen):
    name: Name
    kind: Kind = "melee"
    damage: Rating = 0
    """A bow's comes from Strength instead (WD-20)."""
    harm: Harm = "bashing"
    strength: Rating = 1
    piercing: Rating = 0
    again: Annotated[int, Field(ge=8, le=10)] = 10
    bladed: bool = False
    small: bool = False
    improvised: bool = False
    wooden_stake: bool = False  # WP-10
    short: Yards = 20
    medium: Yards = 40
    long: Yards = 80
    capacity: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] = 1
    action: Literal["semi-automatic", "automatic", "lever", "pump", "bolt", "break"] = (
        "semi-automatic"
    )
    feed: Literal["magazine", "speedloader", "loose"] = "magazine"

    @property
    def is_gun(self) -> bool:
        return self.kind in ("pistol", "rifle", "gun")

    @property
    def shoots(self) -> bool:
        return self.is_gun or self.kind in ("crossbow", "bow")

    @property
    def is_brawl(self) -> bool:
        return self.kind in ("unarmed", "knuckles")

    @property
    def is_melee(self) -> bool:
        return not (self.shoots or self.is_brawl or self.kind == "thrown")

    @property
    def is_polearm(self) -> bool:
        return self.kind in ("staff", "polearm")


class Carried(Weapon):
    """A sheet's own copy of a weapon, and how it starts a fight."""

    place: Place = "stowed"
    sighted: bool = False  # WD-103


class Gear(Frozen):
    """How one of the sheet's weapons stands in this fight."""

    place: Place = "stowed"
    rounds: Rounds = 0
    sighted_uses: Rounds = 0
    loading: Annotated[int, Field(ge=0, le=2)] = 0
    """Actions spent so far on winding a crossbow."""


class Armour(Frozen):
    name: Name
    general: Rating = 0
    ballistic: Rating = 0
    bulletproof: bool = False
    defense: Penalty = 0
    speed: Penalty = 0

    @property
    def rating(self) -> str:
        return f"{self.general}/{self.ballistic}"


class Content(AbilityContent):
    weapons: Annotated[tuple[Weapon, ...], Field(max_length=MAX_ROWS)] = ()
    armour: Annotated[tuple[Armour, ...], Field(max_length=MAX_ROWS)] = ()


def carried(weapon: Weapon, place: Place = "stowed") -> Carried:
    return Carried.model_validate({**dict(weapon), "place": place})


def uncarried(weapon: Carried) -> Weapon:
    return Weapon.model_validate({name: getattr(weapon, name) for name in Weapon.model_fields})
