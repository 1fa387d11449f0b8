"""The repeating groups that edit a sheet's weapons, armour and styles."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import count

from tracker.engine.forms import (
    Derived,
    Flag,
    FormPart,
    Group,
    Item,
    Line,
    Number,
    Pick,
    Picks,
    Rows,
)
from tracker.engine.limits import MAX_NAME
from tracker.games.gurps.gear import (
    DAMAGE_TYPES,
    MAX_DAMAGE_DICE,
    MAX_STAT,
    MAX_YARDS,
    REGIONS,
    Armor,
    Gun,
    Mode,
    SignatureMove,
    Style,
    Weapon,
)
from tracker.games.gurps.house.styles import choices_text, style_text
from tracker.games.gurps.maneuvers import PRESETS
from tracker.games.gurps.sheet import Sheet

_SHOT = Mode(stroke="shot", st_based=False, dice=2, type="pi")
_BLANK_WEAPONS = (
    Weapon(name="Melee weapon", skill="Broadsword", modes=(Mode(type="cut"),)),
    Weapon(name="Gun", skill="Pistol", modes=(_SHOT,), gun=Gun()),
    Weapon(name="Shield", skill="Shield", db=1, carried="off"),
)
_TYPES = tuple(Item(name, name) for name in DAMAGE_TYPES)
_CARRIED = (Item("Main hand", "main"), Item("Off hand", "off"), Item("Stowed", "stowed"))


def items(values: Iterable[str]) -> tuple[Item, ...]:
    return tuple(Item(value[:1].upper() + value[1:], value) for value in dict.fromkeys(values))


def unused(name: str, taken: Iterable[str]) -> str:
    """A second force sword is "Force sword 2"."""
    names = set(taken)
    numbered = (f"{name[: MAX_NAME - 4]} {n}" for n in count(2))
    return next(n for n in numbered if n not in names) if name in names else name


def weapons(owned: Sequence[Weapon], known: Sequence[Weapon]) -> Rows:
    names = [weapon.name for weapon in owned]
    add = tuple(
        Item(weapon.name, weapon.change(name=unused(weapon.name, names)), weapon.skill)
        for weapon in (*known, *_BLANK_WEAPONS)
    )
    rows = tuple(
        Group(weapon.name, tuple(_weapon(f"weapons.{at}", weapon)), folded=True)
        for at, weapon in enumerate(owned)
    )
    return Rows("weapons", "Weapons and shields", rows=rows, add=add)


def _weapon(path: str, weapon: Weapon) -> Iterator[FormPart]:
    yield from (Line(f"{path}.name", "Name"), Line(f"{path}.skill", "Skill"))
    yield Number(f"{path}.hands", "Hands", low=1, high=2)
    yield Pick(f"{path}.carried", "Starts in", items=_CARRIED)
    if weapon.gun:
        yield from _gun(f"{path}.gun")
        yield Flag(f"{path}.tight_beam", "Tight-beam")
    elif weapon.is_shield:
        yield Number(f"{path}.db", "Defense Bonus", low=0, high=20)
        yield from (Flag(f"{path}.strapped", "Never dropped"), Flag(f"{path}.force", "Force"))
    else:
        yield Number(f"{path}.parry", "Parry modifier", low=-99, high=99)
        yield from (
            Flag(f"{path}.{flag}", flag.capitalize()) for flag in ("unbalanced", "fencing", "force")
        )
    rows = tuple(
        Group(mode.stroke.capitalize(), tuple(_mode(f"{path}.modes.{at}", weapon)))
        for at, mode in enumerate(weapon.modes)
    )
    add = (Item("Damage", _SHOT if weapon.gun else Mode()),)
    yield Rows(f"{path}.modes", "Damage", rows=rows, add=add)


def _gun(path: str) -> Iterator[Number]:
    positive = partial(Number, low=1, high=MAX_STAT)
    yield Number(f"{path}.acc", "Acc", low=0, high=20)
    yield Number(f"{path}.half_damage", "Half-damage range", low=0, high=MAX_YARDS)
    yield Number(f"{path}.max_range", "Maximum range", low=0, high=MAX_YARDS)
    yield from (positive(f"{path}.rof", "RoF"), positive(f"{path}.shots", "Shots"))
    yield from (positive(f"{path}.reload_turns", "Turns to reload"), positive(f"{path}.rcl", "Rcl"))
    yield Number(f"{path}.bulk", "Bulk", low=-20, high=0)


def _mode(path: str, weapon: Weapon) -> Iterator[FormPart]:
    yield Pick(f"{path}.stroke", "Stroke", items=items(("swing", "thrust", "shot")))
    yield Flag(f"{path}.st_based", "ST-based", "Adds the wielder’s swing or thrust")
    yield Number(f"{path}.dice", "Dice", low=0, high=MAX_DAMAGE_DICE)
    yield Number(f"{path}.adds", "Adds", low=-99, high=99)
    yield Number(f"{path}.divisor", "Armor divisor", low=1, high=MAX_STAT)
    yield Pick(f"{path}.type", "Type", items=_TYPES)
    if not weapon.gun:
        yield Number(f"{path}.min_reach", "Shortest reach", "0 is C", low=0, high=20)
        yield Number(f"{path}.max_reach", "Longest reach", "0 is C", low=0, high=20)


def armor(worn: Sequence[Armor], known: Sequence[Armor]) -> Rows:
    add = tuple(Item(a.name, a, f"DR {a.dr}") for a in (*known, Armor(name="Other armor", dr=1)))
    rows = tuple(
        Group(
            layer.name,
            (
                Line(f"armor.{at}.name", "Name"),
                Number(f"armor.{at}.dr", "DR", low=0, high=MAX_STAT),
                Picks(f"armor.{at}.covers", "Covers", items=items(REGIONS)),
                Picks(f"armor.{at}.other_types", "Differs against", items=_TYPES),
                Number(f"armor.{at}.other_dr", "DR against those", low=0, high=MAX_STAT),
            ),
            folded=True,
        )
        for at, layer in enumerate(worn)
    )
    return Rows("armor", "Layers", "They add up; the skull has 2 of its own", rows=rows, add=add)


def styles(sheet: Sheet, known: Sequence[Style], techniques: Sequence[str]) -> Rows:
    """GU-01."""
    names, skills = [s.name for s in sheet.styles], [skill.name for skill in sheet.skills]
    offered = (*(s for s in known if s.name not in names), Style(name=unused("New style", names)))
    rows = tuple(
        Group(
            style.name,
            (
                Line(f"styles.{at}.name", "Name"),
                Picks(f"styles.{at}.skills", "Skills", items=items((*style.skills, *skills))),
                Picks(
                    f"styles.{at}.techniques",
                    "Techniques",
                    items=items((*techniques, *style.techniques)),
                ),
                _moves(f"styles.{at}.moves", style.moves),
            ),
            folded=True,
        )
        for at, style in enumerate(sheet.styles)
    )
    return Rows(
        "styles", "Styles", rows=rows, add=tuple(Item(s.name, s, style_text(s)) for s in offered)
    )


def _moves(path: str, moves: Sequence[SignatureMove]) -> Rows:
    rows = tuple(
        Group(
            move.name,
            (
                Line(f"{path}.{at}.name", "Name"),
                Derived(
                    PRESETS.get(move.maneuver, move.maneuver), choices_text(move) or "No options"
                ),
            ),
        )
        for at, move in enumerate(moves)
    )
    add = tuple(
        Item(name, SignatureMove(name=name, maneuver=offer)) for offer, name in PRESETS.items()
    )
    return Rows(path, "Signature moves", "Save one from the maneuver dialog", rows=rows, add=add)
