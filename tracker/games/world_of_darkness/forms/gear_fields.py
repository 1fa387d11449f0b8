"""The fields of a weapon and of armour, on a sheet and in the fight's tables."""

from collections.abc import Iterable, Iterator
from typing import get_args

from tracker.engine.views.forms import Flag, FormPart, Item, Line, Number, Pick, named_items
from tracker.games.world_of_darkness.model.gear import (
    HARMS,
    MAX_RATING,
    MAX_ROUNDS,
    MAX_YARDS,
    Carried,
    Kind,
    Weapon,
)
from tracker.games.world_of_darkness.rules import stats, wielding

_KIND_NAMES: dict[str, str] = stats.WORDS["kinds"]
PLACES = tuple(Item(words.capitalize(), place) for place, words in wielding.PLACES.items())


def armour_parts(path: str) -> Iterator[FormPart]:
    yield Line(f"{path}.name", "Name")
    yield Number(f"{path}.general", "General", low=0, high=MAX_RATING)
    yield Number(f"{path}.ballistic", "Ballistic", low=0, high=MAX_RATING)
    yield Flag(f"{path}.bulletproof", "Bulletproof", "WD-13")
    yield Number(f"{path}.defense", "To Defense", low=-MAX_RATING, high=0)
    yield Number(f"{path}.speed", "To Speed", low=-MAX_RATING, high=0)


def weapon_parts(path: str, weapon: Weapon) -> Iterator[FormPart]:
    kinds = (kind for kind in get_args(Kind) if kind != "unarmed" or kind == weapon.kind)
    yield Line(f"{path}.name", "Name")
    if isinstance(weapon, Carried):
        yield Pick(f"{path}.place", "Starts", items=PLACES)
    yield Pick(
        f"{path}.kind",
        "Kind",
        "Decides which styles can use it",
        items=tuple(Item(_KIND_NAMES.get(kind, kind.capitalize()), kind) for kind in kinds),
    )
    if weapon.kind != "bow":
        yield Number(f"{path}.damage", "Damage", low=0, high=MAX_RATING)
    yield Pick(f"{path}.harm", "Deals", items=named_items(HARMS))
    yield Number(f"{path}.strength", "Strength", low=0, high=MAX_RATING)
    yield Number(f"{path}.piercing", "Armour piercing", low=0, high=MAX_RATING)
    yield Pick(
        f"{path}.again", "Rolls again", items=tuple(Item(f"{n}-again", n) for n in (10, 9, 8))
    )
    for flag in ("bladed", "small", "improvised"):
        yield Flag(f"{path}.{flag}", flag.capitalize())
    hint = "It is one, or shoots them. WP-10"
    yield Flag(f"{path}.wooden_stake", "Wooden stake", hint, rare=not weapon.wooden_stake)
    if has_ranges(weapon):
        for band in ("short", "medium", "long"):
            yield Number(f"{path}.{band}", f"{band.capitalize()} range", low=0, high=MAX_YARDS)
    if weapon.shoots:
        yield Number(f"{path}.capacity", "Rounds", low=1, high=MAX_ROUNDS)
    if weapon.is_gun:
        for field in ("action", "feed"):
            values = get_args(Weapon.model_fields[field].annotation)
            yield Pick(f"{path}.{field}", field.capitalize(), items=named_items(values))
    if weapon.is_gun and isinstance(weapon, Carried):
        yield Flag(f"{path}.sighted", "Sighted in", "WD-103")


def has_ranges(weapon: Weapon) -> bool:
    """A bow's come from Strength (WD-20)."""
    return weapon.shoots and weapon.kind != "bow"


def range_warnings(weapons: Iterable[Weapon]) -> Iterator[str]:
    for each in weapons:
        if has_ranges(each) and not each.short <= each.medium <= each.long:
            yield f"{each.name}’s ranges should rise from short to long."
