"""The editors of the tables of gear, and what they refuse."""

from collections.abc import Iterable, Iterator, Sequence

from tracker.engine.forms import Derived, Form, FormPart, Group, Item, Line, Rows
from tracker.engine.soundness import repeated
from tracker.engine.text import dotted, quoted
from tracker.games.savage_worlds.gear import Armour, Shield, Weapon
from tracker.games.savage_worlds.gear_fields import armour_parts, shield_parts, weapon_parts
from tracker.games.savage_worlds.sheet import Tables

Gear = Weapon | Armour | Shield

_REACH = Derived(
    "What an edit here reaches",
    "Only gear given out from now on: each fighter’s sheet holds its own copy.",
)
_BLANKS: dict[str, Gear] = {
    "weapons": Weapon(name="New weapon"),
    "armour": Armour(name="New armour", torso=1),
    "shields": Shield(name="New shield"),
}


def _row(path: str, gear: Gear) -> Group:
    parts: Iterable[FormPart]
    if isinstance(gear, Weapon):
        parts = weapon_parts(path, gear, carried=False)
    elif isinstance(gear, Armour):
        parts = armour_parts(path)
    else:
        parts = (Line(f"{path}.name", "Name"), *shield_parts(path))
    return Group(dotted(gear.name, gear.text), tuple(parts), folded=True)


def _new(blank: Gear, listed: Sequence[Gear]) -> Item:
    taken = {gear.name.casefold() for gear in listed}
    names = (blank.name, *(f"{blank.name} {n + 2}" for n in range(len(listed))))
    return Item(blank.name, blank.change(name=next(n for n in names if n.casefold() not in taken)))


def _warnings(listed: Sequence[Gear]) -> Iterator[str]:
    for gear in listed:
        if (
            isinstance(gear, Weapon)
            and gear.flies
            and not 0 < gear.short <= gear.medium <= gear.long
        ):
            yield f"{gear.name} needs three ranges that rise from short to long."


def gear_forms(tables: Tables) -> Iterator[Form]:
    for field, blank in _BLANKS.items():
        listed, title = getattr(tables, field), field.capitalize()
        groups = tuple(_row(f"{field}.{at}", gear) for at, gear in enumerate(listed))
        rows = Rows(field, title, rows=groups, add=(_new(blank, listed),))
        yield Form(title, (Group("", (_REACH, rows)),), warnings=tuple(_warnings(listed)))


def gear_flaws(tables: Tables) -> Iterator[str]:
    """Menus and imports find gear by its name, in any letter case."""
    for field in _BLANKS:
        names = [gear.name for gear in getattr(tables, field)]
        for twice in repeated([name.casefold() for name in names]):
            first = next(name for name in names if name.casefold() == twice)
            yield f"The table of {field} can have only one {quoted(first)}."
