"""The fields of a weapon, armour or a shield, on a sheet or in the tables."""

from collections.abc import Iterator
from typing import get_args

from tracker.engine.views.forms import Flag, FormPart, Line, Number, Pick, named_items
from tracker.games.fading_suns.model import gear

_WEAPON_FLAGS = {
    "fire": "Fire",
    "stun": "Stun",
    "ignores_armour": "Ignores armour",
    "halves_armour": "Halves armour",
}


def bonus(path: str, label: str, hint: str = "") -> Number:
    return Number(path, label, hint, low=-gear.MAX_BONUS, high=gear.MAX_BONUS)


def weapon_parts(path: str, weapon: gear.Weapon) -> Iterator[FormPart]:
    yield Line(f"{path}.name", "Name")
    yield Pick(f"{path}.kind", "Kind", items=named_items(get_args(gear.WeaponKind)))
    yield Number(f"{path}.dice", "Dice", low=0, high=gear.MAX_DICE_LISTED)
    yield Number(f"{path}.strength", "Strength needed", low=0, high=gear.MAX_BONUS)
    yield bonus(f"{path}.initiative", "Initiative")
    yield bonus(f"{path}.goal", "Goal")
    if weapon.kind != "melee":
        yield Number(f"{path}.short", "Short range (m)", low=0, high=gear.MAX_METRES)
        yield Number(f"{path}.long", "Long range (m)", low=0, high=gear.MAX_METRES)
        yield Number(f"{path}.shots", "Shots", low=1, high=gear.MAX_COUNT, blank="Any")
        yield Number(f"{path}.rate", "Rate", low=1, high=gear.MAX_COUNT, blank="Any")
        yield Flag(f"{path}.auto", "Auto")
    if weapon.kind != "melee" or weapon.blaster:
        yield Flag(f"{path}.blaster", "Blaster")
    yield Flag(f"{path}.in_hand", "Starts in hand")
    if weapon.kind != "melee" or weapon.blast:
        blast, hint = f"{path}.blast", "A thrown one bursts as the round ends (FP-8)"
        yield Number(blast, "Blast (m)", hint, not weapon.blast, low=0, high=gear.MAX_BLAST)
    if weapon.kind == "melee" or weapon.guard:
        guard, hint = f"{path}.guard", "They make it a carried shield (FP-9)"
        yield Number(guard, "Armour dice", hint, not weapon.guard, low=0, high=gear.MAX_DICE_LISTED)
    for field, label in _WEAPON_FLAGS.items():
        yield Flag(f"{path}.{field}", label, rare=not getattr(weapon, field))


def armour_parts(path: str) -> Iterator[FormPart]:
    yield Line(f"{path}.name", "Armour name")
    yield Number(f"{path}.dice", "Armour dice", low=0, high=gear.MAX_DICE_LISTED)
    yield Pick(f"{path}.weight", "Class", items=named_items(gear.WEIGHTS))
    yield bonus(f"{path}.dexterity", "To Dexterity")
    yield bonus(f"{path}.vigor", "To Vigor")
    yield Number(f"{path}.against_slugs", "More against slugs", low=0, high=gear.MAX_DICE_LISTED)
    yield Flag(f"{path}.powered", "Powered", "It then takes nothing from Dexterity or Vigor")


def shield_parts(path: str) -> Iterator[FormPart]:
    yield Line(f"{path}.name", "Shield name")
    yield Number(f"{path}.minimum", "Minimum", low=1, high=gear.MAX_COUNT)
    yield Number(f"{path}.maximum", "Maximum", low=1, high=gear.MAX_COUNT)
    yield Number(f"{path}.hits", "Hits", low=0, high=gear.MAX_COUNT)
    yield Pick(f"{path}.heaviest", "Heaviest armour", items=named_items(gear.WEIGHTS))
