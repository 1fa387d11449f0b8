"""The fields of a weapon, armour or a shield, on a sheet or in the tables."""

from collections.abc import Iterator

from tracker.engine.views.forms import Flag, FormPart, Item, Line, Number, Pick, named_items
from tracker.games.savage_worlds.model import gear
from tracker.games.savage_worlds.model.gear import MAX_BONUS, MAX_INCHES, Weapon
from tracker.games.savage_worlds.model.words import DICE, LOCATIONS

DIE_ITEMS = tuple(Item(f"d{sides}", sides) for sides in DICE)
HANDS = (Item("Main hand", "main"), Item("Off hand", "off"), *named_items(("stowed", "dropped")))


def bonus(path: str, label: str) -> Number:
    return Number(path, label, low=-MAX_BONUS, high=MAX_BONUS)


def _points(path: str, label: str) -> Number:
    return Number(path, label, low=0, high=MAX_BONUS)


def weapon_parts(path: str, weapon: Weapon, *, carried: bool) -> Iterator[FormPart]:
    """What a change of kind leaves set still counts in play, so it stays in sight."""
    melee = weapon.kind == "melee"
    kinds = named_items(("melee", "ranged"))
    yield Line(f"{path}.name", "Name")
    yield Pick(f"{path}.kind", "Kind", "Melee adds Strength", items=kinds)
    if carried:
        yield Pick(f"{path}.hand", "Starts in", items=HANDS)
    yield Number(f"{path}.dice", "Damage dice", low=0, high=gear.MAX_WEAPON_DICE)
    yield Pick(f"{path}.die", "Damage die", items=DIE_ITEMS)
    yield bonus(f"{path}.bonus", "Damage bonus")
    yield _points(f"{path}.ap", "AP")
    if melee or weapon.reach or weapon.parry:
        yield _points(f"{path}.reach", "Reach")
        yield bonus(f"{path}.parry", "Parry")
    if not melee or weapon.rof > 1 or weapon.pistol or weapon.auto_only:
        yield Number(f"{path}.rof", "RoF", "SW-131", low=1, high=gear.MAX_ROF)
        yield Flag(f"{path}.pistol", "Pistol")
        yield Flag(f"{path}.auto_only", "Automatic only")
    hint = "With ranges, it can be thrown" if melee else ""
    for band in ("short", "medium", "long"):
        yield Number(f"{path}.{band}", f"{band.capitalize()} range", hint, low=0, high=MAX_INCHES)
    yield Number(f"{path}.shots", "Shots held", low=1, high=gear.MAX_SHOTS, blank="Untracked")


def armour_parts(path: str) -> Iterator[FormPart]:
    yield Line(f"{path}.name", "Name")
    yield from (_points(f"{path}.{each}", each.capitalize()) for each in LOCATIONS)


def shield_parts(path: str) -> Iterator[FormPart]:
    sizes = named_items(("small", "medium", "large"))
    yield Pick(f"{path}.size", "Shield size", "SW-32", items=sizes)
    yield bonus(f"{path}.parry", "Shield’s Parry")
    yield _points(f"{path}.armour", "Shield’s armour against missiles")
