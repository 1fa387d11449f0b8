"""Finding abilities wherever they are kept: on a sheet, in a weapon, or inside one another."""

from collections.abc import Iterator
from typing import Any

from tracker.engine.state.abilities import Ability, AbilitySheet, Feature, Power
from tracker.engine.state.model import Frozen, derived, value_at


def models_in(value: Any, path: str = "") -> Iterator[tuple[str, Frozen]]:
    """The value if it is a model, and each model within it, with its path. A holder comes first."""
    if isinstance(value, Frozen):
        yield path, value
    for step, part in enumerate(value) if isinstance(value, tuple) else _fields(value):
        if isinstance(part, Frozen | tuple):
            yield from models_in(part, f"{path}.{step}".lstrip("."))


def _fields(value: Any) -> list[tuple[str, Any]]:
    return list(value) if isinstance(value, Frozen) else []


@derived
def named_rows(sheet: AbilitySheet) -> list[tuple[str, Feature | Power]]:
    """Its own and those that its gear carries, powers first, but none that is part of another."""
    found: dict[str, Feature | Power] = {}
    for path, model in models_in(sheet):
        if isinstance(model, Feature | Power) and not any(path.startswith(f"{p}.") for p in found):
            found[path] = model
    rows = [(_name(sheet, path, row), row) for path, row in found.items()]
    rows += ((row.title, row) for row in sheet.keyed_features())
    return sorted(rows, key=lambda each: isinstance(each[1], Feature))


def _name(sheet: AbilitySheet, path: str, row: Feature | Power) -> str:
    """One that gear carries has the gear's name too: "Venom (Bite)"."""
    name = row.title if isinstance(row, Feature) else row.name
    holder = value_at(sheet, ".".join(path.split(".")[:2]))
    gear = getattr(holder, "name", row.name)
    return name if gear == row.name else f"{name} ({gear})"


def holds_abilities(value: Any) -> bool:
    return any(isinstance(model, Ability) for _, model in models_in(value))
