"""A weapon's fields for bows, shot, throwing and explosions."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.views.forms import Flag, FormPart, Item, Line, Number, Pick
from tracker.games.gurps.model.gear import (
    MAX_DAMAGE_DICE,
    MAX_STAT,
    Gun,
    Mode,
    Throw,
    Weapon,
)

_BY_ST = partial(Number, low=0, high=MAX_STAT, per=2)


def of_gun(path: str, gun: Gun) -> Iterator[FormPart]:
    yield Flag(f"{path}.reload_each", "A round at a time", "Each takes the turns to reload")
    yield Number(f"{path}.pellets", "Pellets", "In each shell (GP-21)", low=1, high=MAX_STAT)
    yield Flag(f"{path}.bow", "Bow", "Its shot can be blocked (GP-19)")
    if gun.bow or gun.half_by_st or gun.max_by_st:
        yield Number(f"{path}.st", "Its own ST", "0 is the wielder’s", low=0, high=MAX_STAT)
        yield _BY_ST(f"{path}.half_by_st", "Half damage, × ST", "0 goes by the yards above")
        yield _BY_ST(f"{path}.max_by_st", "Maximum, × ST", "0 goes by the yards above")


def of_mode(path: str, mode: Mode) -> Iterator[FormPart]:
    yield Flag(f"{path}.explosive", "Explosive", "It harms whoever is near (GP-16)")
    if mode.explosive:
        yield Number(f"{path}.fragments", "Dice of fragments", low=0, high=MAX_DAMAGE_DICE)


def of_throw(path: str, weapon: Weapon) -> Iterator[FormPart]:
    """All but its damage."""
    throw = weapon.throw
    items = (Item("No", None), Item("Yes", throw or Throw()))
    yield Pick(path, "Can be thrown", items=items)
    if throw is None:
        return
    yield from (
        Line(f"{path}.skill", "Skill to throw"),
        Number(f"{path}.acc", "Acc", low=0, high=20),
    )
    yield _BY_ST(f"{path}.half_by_st", "Half damage, × ST", "0 is never halved")
    yield _BY_ST(f"{path}.max_by_st", "Maximum, × ST")
    yield Flag(f"{path}.small", "Small", "Parried at −2, not −1")
    yield Number(f"{path}.fuse", "Fuse", "Seconds, for a grenade", low=0, high=20)
