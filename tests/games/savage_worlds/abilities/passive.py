"""Fighters with features, and small fights that show what those change."""

from tests.games.savage_worlds.helpers import (
    TABLES,
    adjacent,
    armour,
    extra,
    fight,
    harm,
    health,
    hero,
    weapon,
)
from tracker.engine.state.abilities import Check, Feature, Outcome, Power, Quantity
from tracker.games.savage_worlds.model.facts import LIGHT


def row(name, level=1, **fields):
    return next(each for each in TABLES.features if each.name == name).change(level=level, **fields)


def adding(stat, amount=1, item="", **clause):
    return Feature(name="Gift", item=item, bonuses=[{"stat": stat, "amount": amount, **clause}])


def switching(switch, item="", **clause):
    return Feature(name="Gift", item=item, switches=[{"switch": switch, **clause}])


def having(*features, name="A", **sheet):
    """A Wild Card with d6 in everything that matters, and no bennies."""
    usual = {"bennies": 0, "shooting": 6, "taunt": 6, "intimidation": 6, "healing": 6}
    return hero(name, features=features, **(usual | sheet))


def alone(*features, **sheet):
    return fight(having(*features, **sheet), extra("B"))


def striking(own=(), theirs=(), how="melee", *, joker=False, light="normal", foe=None, **sheet):
    """A has declared an attack on B, who wears leather: Parry 5, Toughness 6 (1)."""
    held = {"ranged": [weapon("Bow")], "unarmed": []}.get(how, [weapon("Short sword")])
    foe = {"weapons": [weapon("Short sword")], "armour": armour("Leather"), **(foe or {})}
    size = {"size": 3} if how == "larger-foe" else {}
    play = fight(
        having(*own, **({"weapons": held} | sheet)),
        having(*theirs, name="B", **foe, **size),
        cards={"A": "joker"} if joker else None,
    )
    play.set_fact(LIGHT, light)
    if how != "ranged":
        adjacent(play, "A", "B")
    return play.declare("A", "shoot" if how == "ranged" else "attack")


def damage_of(play, *, raised=False):
    """The damage roll of a hit by A."""
    play.roll("A", "Attack", "=9" if raised else "=5")
    return play.run.pending.plan


def harmed(features, damage, *sources, ticks=(), shaken=False):
    """How a Wild Card of Toughness 5 is left by the GM's damage."""
    play = alone(*features)
    play.set("A", shaken=shaken)
    play.declare("A", "gm-damage")
    if sources and play.asked("A", "Dealt by"):
        play.choose("A", "Dealt by", sources)
    for tick in ticks:
        play.choose("A", tick, True)
    return health(play.choose("A", "Damage", damage), "A")


def hurt(play, damage):
    """The next roll that the damage calls for."""
    return harm(play, "A", damage).run.pending.plan


def resisting(features, source=""):
    """A has yet to roll Vigor against B's power of that source."""
    outcome = Outcome(kind="damage", amount=Quantity(plus=9), tags=[source] if source else [])
    if source == "poison":
        power = next(each for each in TABLES.hazards if each.outcomes[0].kind == "poison")
        power = power.change(name="Gust", trigger="action", targets="one")
    else:
        power = Power(name="Gust", avoid=Check(trait="vigor"), outcomes=[outcome])
    play = fight(extra("B", powers=[power]), having(*features))
    return play.declare("B", "power:0")
