"""A combatant apart from any fight, with the rows of the tables that their sheet names by id."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from tracker.engine import roster
from tracker.engine.actions import Action
from tracker.engine.encounter import AnyState, Combatant
from tracker.engine.game import AnyGame
from tracker.engine.model import Frozen
from tracker.engine.moves import Refusal
from tracker.engine.table import AnyTable

Rows = Mapping[str, Sequence[Mapping[str, Any]]]
"""As JSON, by the name of their table."""
KEPT = frozenset({"name", "player", "dice", "orders", "assumed", "notes", "sheet"})
"""What a combatant keeps between fights."""


@dataclass(frozen=True, slots=True)
class Template:
    combatant: Combatant
    rows: Rows = field(default_factory=dict)


def template_of(game: AnyGame, state: AnyState, combatant: Combatant) -> Template:
    kept = game.combatant_type.model_validate({name: getattr(combatant, name) for name in KEPT})
    return Template(kept, rows_used(state.tables, [combatant.sheet]))


def rows_used(tables: Frozen, parts: Sequence[Frozen]) -> Rows:
    """Those that the parts name by id."""
    named = {text for part in parts for text in _texts(part.model_dump(mode="json"))}
    found = {
        name: [row.model_dump(mode="json") for row in rows if getattr(row, "id", None) in named]
        for name, rows in tables
    }
    return {name: rows for name, rows in found.items() if rows}


def _texts(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)


def settle_in(tables: Frozen, template: Template) -> tuple[Frozen, Combatant]:
    """The tables with whatever they lack of the template's, and the combatant to go with them.

    A row of the same name is the same thing, and the fight's own version of it holds.
    """
    ids: dict[str, str] = {}
    for name, rows in template.rows.items():
        for row in rows:
            present = getattr(tables, name)
            if same := next((each for each in present if each.name == row["name"]), None):
                ids[row["id"]] = same.id
                continue
            taken = {each.id for each in present}
            wishes = (row["id"] + (f"-{n}" if n > 1 else "") for n in count(1))
            ids[row["id"]] = next(wish for wish in wishes if wish not in taken)
            tables = tables.change(**{name: (*present, {**row, "id": ids[row["id"]]})})
    sheet = _renamed(template.combatant.sheet.model_dump(mode="json"), ids) if ids else None
    return tables, template.combatant.change(sheet=sheet) if ids else template.combatant


def _renamed(value: Any, ids: Mapping[str, str]) -> Any:
    if isinstance(value, dict):
        return {key: _renamed(item, ids) for key, item in value.items()}
    if isinstance(value, list):
        return [_renamed(item, ids) for item in value]
    return ids.get(value, value) if isinstance(value, str) else value


def add(templates: Sequence[Template], overruled: Sequence[Refusal] = ()) -> Action:
    """As `roster.add`, bringing their rows with them in the same step."""

    def perform(table: AnyTable) -> None:
        tables, members = table.state.tables, []
        for template in templates:
            tables, member = settle_in(tables, template)
            members.append(member)
        table.update(tables=tables)
        roster.add(members, overruled).perform(table)

    return Action("Add", perform)


def on_side(state: AnyState, template: Template, side: str) -> Template:
    return replace(template, combatant=roster.on_side(state, template.combatant, side))


def with_tables(state: AnyState, tables: Frozen) -> AnyState:
    """The fight under other tables, keeping any row that someone in it would otherwise lose."""
    parts = [part for each in state.combatants for part in (each.sheet, each.condition)]
    for name, rows in rows_used(state.tables, parts).items():
        for row in rows:
            present = getattr(tables, name)
            if all(each.id != row["id"] for each in present):
                # Made in another fight, a row of the same name has another id.
                kept = [e.change(id=row["id"]) if e.name == row["name"] else e for e in present]
                tables = tables.change(**{name: [*kept, row] if kept == [*present] else kept})
    return state.change(tables=tables)
