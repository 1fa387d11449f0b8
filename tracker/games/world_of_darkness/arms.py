"""What a fighter has to hit with, and where it is."""

from typing import Any

from msgspec import Struct

from tracker.engine.state.model import cached
from tracker.engine.text import dotted
from tracker.games.world_of_darkness.gear import Gear, Place, Weapon
from tracker.games.world_of_darkness.sheet import CLAWS, Fighter, Sheet, Table, set_turn

FISTS = Weapon(name="Unarmed", kind="unarmed")
PROTEAN_CLAWS = Weapon(name="Claws", kind="unarmed", damage=1, harm="aggravated")  # WD-33
PLACES: dict[Place, str] = {
    "main": "main hand",
    "off": "off hand",
    "stowed": "stowed",
    "hidden": "hidden",
    "dropped": "dropped",
}
_AT_HAND = Gear(place="main")


class Arm(Struct, frozen=True):
    """A weapon with its state."""

    weapon: Weapon
    gear: Gear = _AT_HAND
    owner: str = ""
    slot: int | None = None
    """Its place among the owner's weapons; None for the body."""

    @property
    def id(self) -> str:
        return "body" if self.slot is None else f"{self.owner}/{self.slot}"

    @property
    def name(self) -> str:
        return self.weapon.name

    @property
    def in_hand(self) -> bool:
        return self.gear.place in ("main", "off")

    @property
    def label(self) -> str:
        place = self.gear.place
        return self.name if place == "main" else f"{self.name} ({PLACES[place]})"


BARE = Arm(FISTS)


def carried_by(fighter: Fighter) -> tuple[Arm, ...]:
    return _carried(fighter.sheet, fighter.id, fighter.condition.gear)


@cached
def _carried(sheet: Sheet, owner: str, gear: tuple[Gear, ...]) -> tuple[Arm, ...]:
    """A draft sheet may have more weapons than its condition has gear."""
    return tuple(
        Arm(
            weapon,
            gear[slot] if slot < len(gear) else Gear(place=weapon.place, rounds=weapon.capacity),
            owner,
            slot,
        )
        for slot, weapon in enumerate(sheet.weapons)
    )


def held(fighter: Fighter) -> list[Arm]:
    """The main hand first."""
    return list(_held(fighter))


@cached
def _held(fighter: Fighter) -> list[Arm]:
    return sorted(
        (arm for arm in carried_by(fighter) if arm.in_hand), key=lambda arm: arm.gear.place
    )


def body(fighter: Fighter) -> Arm:
    return Arm(PROTEAN_CLAWS) if fighter.has(CLAWS) else BARE


def at_hand(fighter: Fighter) -> list[Arm]:
    return [*held(fighter), body(fighter)]


def is_unarmed(fighter: Fighter) -> bool:
    """WD-42."""
    return not held(fighter) and not fighter.has(CLAWS)


def quick_draws(fighter: Fighter, arm: Arm) -> bool:
    """WD-18."""
    sheet = fighter.sheet
    merit = sheet.quick_draw_firearms if arm.weapon.shoots else sheet.quick_draw_melee
    return merit and arm.gear.place in ("stowed", "hidden") and not fighter.condition.holds


def current(table: Table, arm: Arm) -> Arm:
    return arm if arm.slot is None else carried_by(table[arm.owner])[arm.slot]


def change_gear(table: Table, arm: Arm, **fields: Any) -> Arm:
    if arm.slot is not None:
        gear = [each.gear for each in carried_by(table[arm.owner])]
        gear[arm.slot] = gear[arm.slot].change(**fields)
        table.set(arm.owner, gear=gear)
    return current(table, arm)


def take_in_hand(table: Table, arm: Arm, hand: Place = "main") -> Arm:
    """Whatever that hand held is stowed."""
    for other in held(table[arm.owner]):
        if other.gear.place == hand:
            change_gear(table, other, place="stowed")
    return change_gear(table, arm, place=hand)


def quick_draw(table: Table, arm: Arm, hand: Place = "main") -> Arm:
    """WD-18, WD-39: a weapon comes to hand within another action."""
    if arm.in_hand:
        return arm
    table.note(f"{table[arm.owner].name} draws {arm.name} reflexively", "WD-18")
    set_turn(table, arm.owner, quick_drew=True)
    return take_in_hand(table, arm, hand)


def drop(table: Table, arm: Arm) -> None:
    change_gear(table, arm, place="dropped")
    table.result(f"{table[arm.owner].name} drops {arm.name}")


def load(table: Table, arm: Arm) -> None:
    change_gear(table, arm, rounds=arm.weapon.capacity, loading=0)
    table.result(f"{arm.name} loaded")


def fire(table: Table, arm: Arm, rounds: int) -> None:
    """WD-103: every bullet is one use of the sights."""
    gear = current(table, arm).gear
    left, uses = max(gear.rounds - rounds, 0), max(gear.sighted_uses - rounds, 0)
    change_gear(table, arm, rounds=left, sighted_uses=uses)


def rating(weapon: Weapon) -> str:
    """As a sheet writes it: "2L, AP 1"."""
    letter = weapon.harm[0].upper()
    parts = (
        f"Str {weapon.strength}, {letter}" if weapon.kind == "bow" else f"{weapon.damage}{letter}",
        f"AP {weapon.piercing}" if weapon.piercing else "",
        f"{weapon.again}-again" if weapon.again < 10 else "",
    )
    return ", ".join(part for part in parts if part)


def status(arm: Arm) -> str:
    weapon, gear = arm.weapon, arm.gear
    return dotted(
        rating(weapon),
        f"{gear.rounds} of {weapon.capacity}" if weapon.shoots else "",
        f"sighted for {gear.sighted_uses}" if gear.sighted_uses else "",
    )
