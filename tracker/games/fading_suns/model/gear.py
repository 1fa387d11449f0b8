"""Weapons, armour and shields. A sheet holds its own copies."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from tracker.engine.state.model import Frozen, Name

MAX_DICE_LISTED = 40
MAX_BONUS = 20
MAX_METRES = 9999
MAX_COUNT = 999
MAX_BLAST = 99

Dice = Annotated[int, Field(ge=0, le=MAX_DICE_LISTED)]
Bonus = Annotated[int, Field(ge=-MAX_BONUS, le=MAX_BONUS)]
Level = Annotated[int, Field(ge=0, le=MAX_BONUS)]
Metres = Annotated[int, Field(ge=0, le=MAX_METRES)]
Count = Annotated[int, Field(ge=0, le=MAX_COUNT)]
Several = Annotated[int, Field(ge=1, le=MAX_COUNT)]

WeaponKind = Literal["melee", "thrown", "pistol", "rifle"]
Weight = Literal["light", "leather", "heavy", "plate"]

WEIGHTS: tuple[Weight, ...] = get_args(Weight)


class Weapon(Frozen):
    """A melee weapon, a thrown one or a gun (FS-32)."""

    name: Name
    kind: WeaponKind = "melee"
    dice: Dice = 3
    strength: Level = 0
    initiative: Bonus = 0
    goal: Bonus = 0
    short: Metres = 10
    long: Metres = 20
    shots: Several | None = None
    """None never runs out."""
    rate: Several | None = None
    """Attacks a round; None has no limit."""
    auto: bool = False
    blaster: bool = False
    in_hand: bool = True
    """As a fight starts."""
    ignores_armour: bool = False
    halves_armour: bool = False
    fire: bool = False  # FP-10
    stun: bool = False  # FP-14
    blast: Annotated[int, Field(ge=0, le=MAX_BLAST)] = 0
    """Its radius in metres (FP-7)."""
    guard: Dice = 0
    """The armour dice of a carried shield, whose `dice` are for ramming (FP-9)."""

    @property
    def is_blade(self) -> bool:
        return self.kind == "melee" and not self.guard

    @property
    def is_grenade(self) -> bool:
        return self.kind == "thrown" and self.blast > 0

    @property
    def gun(self) -> bool:
        return self.kind in ("pistol", "rifle")


class Armour(Frozen):
    name: Name
    dice: Dice = 1
    weight: Weight = "light"
    dexterity: Bonus = 0
    vigor: Bonus = 0
    against_slugs: Dice = 0
    """Dice that it adds against slugs."""
    powered: bool = False
    """It then takes nothing from Dexterity or Vigor."""

    def heavier_than(self, weight: Weight) -> bool:
        return WEIGHTS.index(self.weight) > WEIGHTS.index(weight)


class Shield(Frozen):
    """An energy shield: from its minimum up, it stops damage as far as its maximum (FS-29)."""

    name: Name
    minimum: Several = 5
    maximum: Several = 10
    hits: Count = 10
    heaviest: Weight = "light"
    """The heaviest armour over which it works."""
