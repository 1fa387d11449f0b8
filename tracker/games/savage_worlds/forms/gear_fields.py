"""The fields of a weapon, armour or a shield, on a sheet or in the tables."""

from collections.abc import Iterator

from tracker.engine.abilities.fields import Fields
from tracker.engine.abilities.rules import ACTION, HURTS, Term
from tracker.engine.abilities.wording import of_power
from tracker.engine.state.abilities import AbilitySheet, Outcome, Power, Quantity
from tracker.engine.state.model import derived
from tracker.engine.text import capital
from tracker.engine.views.forms import (
    Derived,
    Flag,
    FormPart,
    Item,
    Line,
    Number,
    Pick,
    named_items,
)
from tracker.games.savage_worlds.abilities.vocabulary import ABILITIES
from tracker.games.savage_worlds.attack.hits import HITS
from tracker.games.savage_worlds.model import gear
from tracker.games.savage_worlds.model.gear import MAX_BONUS, MAX_INCHES, Weapon
from tracker.games.savage_worlds.model.sheet import Content, Sheet
from tracker.games.savage_worlds.model.words import DICE, LOCATIONS

DIE_ITEMS = tuple(Item(f"d{sides}", sides) for sides in DICE)
HANDS = (Item("Main hand", "main"), Item("Off hand", "off"), *named_items(("stowed", "dropped")))
_QUALITIES = (
    ("natural", "", "Natural", "Claws or a bite: always ready, and never dropped"),
    ("two_handed", "", "Two-handed", "−4 with a shield or a second weapon"),
    ("improvised", "", "Improvised", "It is clumsy to fight with (SP-17)"),
    ("blade", "melee", "Blade", "−1 to strike a non-lethal blow"),
    ("heavy", "", "Heavy", "It can hurt what has Heavy Armor"),
    ("ignores_shields", "", "Ignores shields", ""),
    ("slung", "ranged", "Slung", "It is used with Throwing, and adds Strength"),
    ("firearm", "ranged", "Firearm", "Some armour is better against bullets"),
    ("shotgun", "ranged", "Shotgun", "+2 to hit; a die less at each longer range"),
    ("semi_automatic", "ranged", "Semi-automatic", "It can Double Tap"),
    ("grenade", "ranged", "Grenade", "It is used up, and can be thrown back"),
)
"""Each flag's field, the kind of weapon that it is for, its label and its hint."""
_ADVENTURE_ONLY = "Adventure Edition only"
_ON_ITS_HITS = (HURTS, HITS)
_NEW_RIDER = Power(
    name="New power",
    kind="special",
    trigger=HURTS,
    outcomes=(Outcome(kind="damage", amount=Quantity(dice=2)),),
)


def bonus(path: str, label: str) -> Number:
    return Number(path, label, low=-MAX_BONUS, high=MAX_BONUS)


def _points(path: str, label: str) -> Number:
    return Number(path, label, low=0, high=MAX_BONUS)


def weapon_item(weapon: Weapon) -> Item:
    """For the menu that adds one to a sheet."""
    if weapon.natural or weapon.improvised:
        group = "Natural and improvised"
    elif weapon.firearm or weapon.fired_power:
        group = "Guns and explosives"
    else:
        group = "Two-handed" * weapon.two_handed
    return Item(weapon.name, weapon, weapon.text, group=group)


def weapon_parts(
    path: str, weapon: Weapon, tables: Content, sheet: Sheet | None = None
) -> Iterator[FormPart]:
    """Without a sheet, it is a row of the tables."""
    kinds = named_items(("melee", "ranged"))
    yield Line(f"{path}.name", "Name")
    yield Pick(f"{path}.kind", "Kind", "Melee adds Strength", items=kinds)
    if sheet and not weapon.natural:
        yield Pick(f"{path}.hand", "Starts in", items=HANDS)
    if weapon.kind == "melee" or not weapon.fired_power:
        yield from _figures(path, weapon)
    held = "Number carried" if weapon.grenade else "Shots held"
    yield Number(f"{path}.shots", held, low=1, high=gear.MAX_SHOTS, blank="Untracked")
    yield from _qualities(path, weapon)
    yield from _carried_power(f"{path}.power", weapon.power, tables, sheet)


def _figures(path: str, weapon: Weapon) -> Iterator[FormPart]:
    """What a change of kind leaves set still counts in play, so it stays in sight."""
    melee = weapon.kind == "melee"
    yield Number(f"{path}.dice", "Damage dice", low=0, high=gear.MAX_WEAPON_DICE)
    yield Pick(f"{path}.die", "Damage die", items=DIE_ITEMS)
    yield bonus(f"{path}.bonus", "Damage bonus")
    yield _points(f"{path}.ap", "AP")
    if weapon.ap:
        whens = (Item(capital(words or when), when) for when, words in gear.AP_WORDS.items())
        yield Pick(f"{path}.ap_when", "AP counts", items=tuple(whens))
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


def _qualities(path: str, weapon: Weapon) -> Iterator[FormPart]:
    for field, kind, label, hint in _QUALITIES:
        if (is_set := getattr(weapon, field)) or kind in ("", weapon.kind):
            yield Flag(f"{path}.{field}", label, hint, rare=not is_set)
    if weapon.kind == "ranged" or weapon.min_strength:
        hint, items = "−1 to hit for each die size short", (Item("None", None), *DIE_ITEMS[1:])
        rare = not weapon.min_strength
        yield Pick(f"{path}.min_strength", "Minimum Strength", hint, rare, items=items)


@derived
def _powers_to_start_from(tables: Content) -> dict[str, Item]:
    """By name: the tables' riders, other weapons' powers, and a blank one."""
    riders = (each for each in tables.powers if each.trigger in _ON_ITS_HITS)
    known = filter(None, (*riders, *(each.power for each in tables.weapons), _NEW_RIDER))
    return {each.name: Item(each.name, each, of_power(ABILITIES, tables, each)) for each in known}


def _carried_power(
    path: str, power: Power | None, tables: Content, sheet: Sheet | None
) -> Iterator[FormPart]:
    owner = sheet or AbilitySheet()
    own = {power.name: Item(power.name, power)} if power else {}
    items = (_powers_to_start_from(tables) | own).values()
    hint = "Venom on its hits, or a blast in place of them"
    yield Pick(path, "Carries a power", hint, not power, items=(Item("None", None), *items))
    if power:
        yield Derived("", of_power(ABILITIES, owner, power))
        if power.trigger not in (ACTION, *_ON_ITS_HITS):
            yield Derived("", "A weapon’s power works only as an action, or on its hits.")
        pools = (*(Term(pool.id, pool.name) for pool in owner.pools), *ABILITIES.spendable)
        yield Derived("", of_power(ABILITIES, owner, power))
        yield from Fields(ABILITIES, owner, pools).power(path, power)


def armour_parts(path: str) -> Iterator[FormPart]:
    yield Line(f"{path}.name", "Name")
    yield from (_points(f"{path}.{each}", each.capitalize()) for each in LOCATIONS)
    yield _points(f"{path}.against_bullets", "Against bullets")
    yield _points(f"{path}.stops_ap", "Bullets’ AP stopped")
    yield _points(f"{path}.stops_damage", "Bullets’ damage stopped")
    yield _least_strength(path, "Minimum Strength")


def _least_strength(path: str, label: str) -> Pick:
    items = (Item("None", None), *DIE_ITEMS[1:])
    return Pick(f"{path}.min_strength", label, _ADVENTURE_ONLY, items=items)


def shield_parts(path: str) -> Iterator[FormPart]:
    sizes = named_items(("small", "medium", "large"))
    yield Pick(f"{path}.size", "Shield size", "SW-32", items=sizes)
    yield bonus(f"{path}.parry", "Shield’s Parry")
    yield _points(f"{path}.armour", "Shield’s armour against missiles")
    yield Number(
        f"{path}.cover", "Shield’s cover", "Adventure Edition (SA-33)", high=MAX_BONUS, low=0
    )
    yield _least_strength(path, "Shield’s minimum Strength")
