"""The editors of the fight's tables, from which sheets take their gear and styles."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from tracker.engine.views.content_forms import from_fighters, later_copies, new_row, tab
from tracker.engine.views.forms import Form, Item
from tracker.games.gurps.forms import gear_fields, sheet_form
from tracker.games.gurps.model.gear import Armor, Style, Weapon
from tracker.games.gurps.model.sheet import State

Row = TypeVar("Row", Weapon, Armor, Style)


def content_forms(state: State) -> tuple[Form, ...]:
    return _weapons(state), _armor(state), _styles(state)


def _weapons(state: State) -> Form:
    listed = state.tables.weapons
    new = (each.change(name=f"New {each.name.lower()}") for each in gear_fields.BLANK_WEAPONS)
    owned = ((f.name, weapon) for f in state.combatants for weapon in f.sheet.weapons)
    first, *rest = _additions(listed, new, owned)
    rows = replace(gear_fields.weapons(listed, (*rest, first), state.tables), searched=True)
    return tab(rows, later_copies("weapons"), gear_fields.weapon_warnings(listed))


def _armor(state: State) -> Form:
    listed = state.tables.armor
    owned = ((f.name, layer) for f in state.combatants for layer in f.sheet.armor)
    add = _additions(listed, [Armor(name="New armor", dr=1)], owned)
    return tab(gear_fields.armor(listed, tuple(add), "Armor"), later_copies("armor"))


def _styles(state: State) -> Form:  # GU-01
    listed, sheets = state.tables.styles, [fighter.sheet for fighter in state.combatants]
    owned = ((f.name, style) for f in state.combatants for style in f.sheet.styles)
    skills = (
        *sheet_form.usual_skills(state.tables.weapons),
        *(skill.name for sheet in sheets for skill in sheet.skills if skill.kind != "other"),
    )
    add = tuple(_additions(listed, [Style(name="New style")], owned))
    rows = gear_fields.styles(listed, add, sorted(skills), tuple(sheet_form.TECHNIQUES))
    return tab(rows, later_copies("styles"))


def _additions(
    listed: Sequence[Row], new: Iterable[Row], owned: Iterable[tuple[str, Row]]
) -> Iterator[Item]:
    yield from (new_row(blank, listed) for blank in new)
    own = ((who, row) for who, row in owned if not any(_is_a_second(row, of) for of in listed))
    yield from from_fighters(own, listed)


def _is_a_second(row: Row, of: Row) -> bool:
    """Such as "Force sword 2"."""
    return row.name.rstrip("0123456789") == f"{of.name} " and row.change(name=of.name) == of
