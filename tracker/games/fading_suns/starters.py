"""A starter, from its row of starters.toml to its line in the list."""

from collections.abc import Mapping
from typing import Any

from tracker.engine.text import dotted
from tracker.engine.views.content_forms import row_named
from tracker.games.fading_suns.model.content import Content
from tracker.games.fading_suns.model.sheet import Fighter, State


def expanded(tables: Content, row: Mapping[str, Any]) -> dict[str, Any]:
    """The row with its gear looked up by name."""
    sheet = {**row, "weapons": [row_named(tables.weapons, name) for name in row.get("weapons", ())]}
    if "armour" in row:
        sheet["armour"] = row_named(tables.armour, row["armour"])
    if "shield" in row:
        sheet["shield"] = row_named(tables.shields, row["shield"])
    return sheet


def describe(state: State, fighter: Fighter) -> str:
    sheet, art = fighter.sheet, state.tables.art(fighter.sheet.art)
    return dotted(
        "" if sheet.species == "Human" else sheet.species,
        "Psychic" if sheet.psi else "Theurgist" if sheet.theurgy else "",
        art.name if art else "Fencer" if sheet.fencing else "Brawler",
        *(weapon.name for weapon in sheet.weapons),
        f"Vitality {sheet.vitality}",
    )
