"""The editors of the tables."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import get_args

from tracker.engine.forms import Derived, Form, FormPart, Group, Item, Line, Pick, Rows
from tracker.engine.text import dotted, signed
from tracker.games.fading_suns import wording
from tracker.games.fading_suns.action_fields import action_parts, action_title, action_warnings
from tracker.games.fading_suns.content import (
    COLUMNS,
    CUSTOM,
    WEIGHTS,
    Action,
    Armour,
    Art,
    Row,
    Shield,
    Species,
    Tables,
    Weapon,
)
from tracker.games.fading_suns.gear_fields import (
    armour_parts,
    bonus,
    named_items,
    shield_parts,
    weapon_parts,
)
from tracker.games.fading_suns.house import arts
from tracker.games.fading_suns.sheet import State

_COPIED = "Only gear given out from now on: each fighter’s sheet holds its own copy."
_AT_ONCE = "Everyone in this fight who has the {}, as soon as you save."
_BEST_COLUMNS = 3
_ART_SPECIALS = (
    Item("None", None, "Its columns only"),
    Item("Bought dice, as Mantok", "wyrd-dice"),
    Item("Punches and charge, as Graa", "savage"),
    Item("Contact, as Jox Kai Von", "contact"),
    Item("Lock-out, as Vhemtaar'ullan", "lock-out"),
)


def _tab(
    table: str,
    reach: str,
    rows: Iterable[tuple[str, Iterable[FormPart]]],
    add: Iterable[Item],
    warnings: Iterable[str] = (),
) -> Form:
    title = table.capitalize()
    groups = tuple(Group(heading, tuple(parts), folded=True) for heading, parts in rows)
    listed = Rows(table, title, rows=groups, add=tuple(add))
    parts = (Derived("What an edit here reaches", reach), listed)
    return Form(title, (Group("", parts),), warnings=tuple(warnings))


def _new_name(stem: str, rows: Sequence[Row]) -> str:
    taken = {row.name.casefold() for row in rows}
    names = (f"{stem} {n}" if n > 1 else stem for n in count(1))
    return next(name for name in names if name.casefold() not in taken)


def _new_id(state: State, kind: str, rows: Sequence[Art | Action]) -> str:
    """The fight's seed keeps it apart from the rows of a pack that was made in another fight."""
    taken = {row.id for row in rows}
    ids = (f"{CUSTOM}{kind}-{state.seed % 16**8:x}-{n}" for n in count(1))
    return next(each for each in ids if each not in taken)


def _removed(bundled: Sequence[Art | Action], rows: Sequence[Art | Action]) -> Iterator[Item]:
    """Starters name these by id, so a row typed in afresh would not serve them."""
    kept = {row.id for row in rows}
    return (Item(row.name, row, group="Bring back") for row in bundled if row.id not in kept)


def _weapons(weapons: Sequence[Weapon]) -> Form:
    rows = (
        (dotted(each.name, wording.weapon_text(each)), weapon_parts(f"weapons.{at}", each))
        for at, each in enumerate(weapons)
    )
    new = Item("New weapon", Weapon(name=_new_name("New weapon", weapons)))
    warnings = (
        f"{each.name}: the short range is past the long."
        for each in weapons
        if each.kind != "melee" and each.short > each.long
    )
    return _tab("weapons", _COPIED, rows, [new], warnings)


def _armour(armour: Sequence[Armour]) -> Form:
    rows = (
        (dotted(each.name, wording.armour_text(each)), armour_parts(f"armour.{at}"))
        for at, each in enumerate(armour)
    )
    new = Item("New armour", Armour(name=_new_name("New armour", armour)))
    return _tab("armour", _COPIED, rows, [new])


def _shields(shields: Sequence[Shield]) -> Form:
    rows = (
        (dotted(each.name, wording.shield_text(each)), shield_parts(f"shields.{at}"))
        for at, each in enumerate(shields)
    )
    new = Item("New shield", Shield(name=_new_name("New shield", shields)))
    upended = (each for each in shields if each.minimum > each.maximum)
    warnings = (f"{each.name}: the minimum is above the maximum." for each in upended)
    return _tab("shields", _COPIED, rows, [new], warnings)


def _art_title(art: Art) -> str:
    values = {name: getattr(art.columns, name) for name in COLUMNS}
    best = sorted(values, key=lambda name: -values[name])[:_BEST_COLUMNS]
    columns = ", ".join(f"{name} {signed(values[name])}" for name in best if values[name] > 0)
    return dotted(art.name, columns, f"{art.species} only" if art.species else "")


def _art_parts(path: str, art: Art) -> Iterator[FormPart]:
    """FS-41, FS-50."""
    yield Line(f"{path}.name", "Name")
    species = (Item("Any", None), *named_items(get_args(Species)))
    yield Pick(f"{path}.species", "Species", "The only one that may learn it", items=species)
    yield Pick(f"{path}.heaviest", "Heaviest armour", items=named_items(WEIGHTS))
    yield Pick(f"{path}.special", "Special", items=_ART_SPECIALS)
    yield from (bonus(f"{path}.columns.{name}", name.capitalize()) for name in COLUMNS)
    if art.special is not None:
        yield Derived("Its special", arts.special_text(art))


def _arts(state: State, bundled: Tables) -> Form:
    listed = state.tables.arts
    rows = ((_art_title(art), _art_parts(f"arts.{at}", art)) for at, art in enumerate(listed))
    new = Art(id=_new_id(state, "art", listed), name=_new_name("New art", listed))
    add = (Item("New art", new), *_removed(bundled.arts, listed))
    played = state.settings.house_arts
    reach = _AT_ONCE.format("art") if played else "Nobody, until house arts are on in Settings."
    return _tab("arts", reach, rows, add)


def _new_actions(state: State) -> Iterator[Item]:
    listed = state.tables.actions
    blank = Action(id=_new_id(state, "action", listed), name=_new_name("New action", listed))
    punch = blank.change(dice=2, column="punch")
    yield Item("New basic action", punch, "Open to all")
    yield Item("New martial action", punch.change(family="martial", level=1, dice=3))
    yield Item("New fencing action", blank.change(family="fencing", means="melee", level=1, dice=0))


def _actions(state: State, bundled: Tables) -> Form:
    listed = state.tables.actions
    rows = ((action_title(a), action_parts(f"actions.{at}", a)) for at, a in enumerate(listed))
    add = (*_new_actions(state), *_removed(bundled.actions, listed))
    warnings = (warning for action in listed for warning in action_warnings(action))
    return _tab("actions", _AT_ONCE.format("action"), rows, add, warnings)


def table_forms(state: State, bundled: Tables) -> tuple[Form, ...]:
    tables = state.tables
    gear = (_weapons(tables.weapons), _armour(tables.armour), _shields(tables.shields))
    return (*gear, _arts(state, bundled), _actions(state, bundled))
