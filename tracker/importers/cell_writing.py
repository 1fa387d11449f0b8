"""Words a sheet as cells, by reading each back as it is written."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from tracker.engine.errors import BadInput
from tracker.engine.state.model import Frozen, value_at
from tracker.engine.state.nesting import holds_abilities
from tracker.engine.views.forms import Field, Item, Number, Pick, Picks, Rows
from tracker.importers import ability_cells
from tracker.importers.cell_lists import Entry, write_list
from tracker.importers.cell_reading import (
    Remarks,
    add_entry,
    detail_id,
    fill,
    fill_list,
    rating_field,
)
from tracker.importers.cell_values import write_value
from tracker.importers.sheet_draft import Draft

_BASES_TRIED = 4


def write_cell(draft: Draft, field: Field, wanted: Any) -> str:
    """The text that brings this field of the draft nearest to the wanted value."""
    if isinstance(field, Rows | Picks):
        return write_list(_entries(draft, field, wanted))
    if isinstance(field, Number) and wanted is None:
        return ""
    if isinstance(field, Pick) and isinstance(wanted, Frozen):  # Its details follow it.
        return next((item.label for item in _nearest(field.items, wanted)), "")
    return write_value(field, wanted)


def differences(one: Any, other: Any) -> list[str]:
    """The paths at which two values differ."""
    ours, theirs = dict(_leaves(one, "")), dict(_leaves(other, ""))
    return [path for path in ours | theirs if ours.get(path) != theirs.get(path)]


def _leaves(value: Any, path: str) -> Iterator[tuple[str, Any]]:
    if not isinstance(value, Frozen | Mapping | tuple):
        yield path.lstrip("."), value
        return
    for key, part in enumerate(value) if isinstance(value, tuple) else dict(value).items():
        yield from _leaves(part, f"{path}.{key}")


def _nearest(items: Sequence[Item], wanted: Any) -> list[Item]:
    def distance(item: Item) -> tuple[bool, int]:
        paths = differences(item.value, wanted)
        return "name" in paths, len(paths)

    return sorted((item for item in items if item.value is not None), key=distance)


def _entries(draft: Draft, field: Rows | Picks, wanted: Sequence[Any]) -> tuple[Entry, ...]:
    if isinstance(field, Picks):
        labels = {item.value: item.label for item in field.items}
        return tuple(Entry(labels[value]) for value in wanted if value in labels)
    if field.id in ability_cells.ROWS:
        return ability_cells.write_rows(
            field.id, wanted, draft.game.blank.tables, draft.state.tables
        )
    draft, entries = draft.set(field.id, ()), []
    for value in wanted:
        if found := _best_entry(draft, field.id, value):
            entries.append(found[0])
            draft = found[1]
    return tuple(entries)


def _best_entry(draft: Draft, path: str, wanted: Any) -> tuple[Entry, Draft] | None:
    """The entry that reads back nearest to `wanted`, built on its own name or a similar item."""
    alike = [item.label for item in _nearest(draft.rows(path).add, wanted)[:_BASES_TRIED]]
    own = [wanted.name] if hasattr(wanted, "name") else []
    tried: list[tuple[Entry, Draft]] = []
    for name in dict.fromkeys((*own, *alike)):
        with suppress(BadInput):
            if (found := _entry(draft, path, name, wanted)) is None:
                continue
            if found[1][path][-1] == wanted:
                return found
            tried.append(found)
    # Something of another name, with nothing in common that a cell can set, is no stand-in.
    gaps = [(differences(found[1][path][-1], wanted), found) for found in tried]
    named = [(len(paths), found) for paths, found in gaps if own and "name" not in paths]
    return min(named, key=lambda each: each[0])[1] if named else None


def _entry(draft: Draft, path: str, name: str, wanted: Any) -> tuple[Entry, Draft] | None:
    added = add_entry(draft, path, Entry(name), Remarks())
    if added is draft:
        return None
    if figure := rating_field(added.last_row(path)):
        value = value_at(wanted, detail_id(figure))
        name = f"{name} {write_value(figure, value)}" if value is not None else name
        added = add_entry(draft, path, Entry(name), Remarks())
        if added is draft:
            return None
    details, seen, carrying = [], set[str](), _carrying(added[path][-1], wanted)
    while field := next((each for each in added.last_row(path) if each.id not in seen), None):
        seen.add(field.id)
        if carrying and field.id.removeprefix(f"{path}.").split(".")[1] in carrying:
            continue
        value = value_at(wanted, detail_id(field))
        if value != added[field.id]:
            with suppress(BadInput):
                detail, added = _detail(added, field, value)
                details.append(detail)
    *earlier, last = added[path]
    settings = ability_cells.as_details(ability_cells.changes(last, wanted) if carrying else ())
    added = added.set(path, (*earlier, ability_cells.with_settings(last, settings)))
    return Entry(name, (*details, *settings) or None), added


def _carrying(base: Any, wanted: Any) -> list[str]:
    """The fields in which either holds an ability, as a weapon may."""
    fields = dict(wanted) if isinstance(wanted, Frozen) else {}
    return [f for f, value in fields.items() if holds_abilities((value, getattr(base, f, None)))]


def _detail(draft: Draft, field: Field, wanted: Any) -> tuple[Entry, Draft]:
    if isinstance(field, Rows | Picks):
        entries = _entries(draft, field, wanted)
        return Entry(field.label, entries), fill_list(draft, field, entries, Remarks())
    text = write_value(field, wanted)
    return Entry(f"{field.label}: {text}"), fill(draft, field, text, Remarks())
