"""Reads starters.toml, where dice are bare numbers and gear and builds go by name."""

from collections.abc import Mapping
from typing import Any

from tracker.engine.table_editors import row_named
from tracker.games.savage_worlds.house.builds import Style
from tracker.games.savage_worlds.sheet import Fighter, Tables
from tracker.games.savage_worlds.words import TRAITS


def _style(tables: Tables, name: str) -> Style:
    """A "+" takes the Improved Edge too."""
    return Style.of(row_named(tables.schools, name.removesuffix("+")), improved=name.endswith("+"))


def starter(tables: Tables, row: Mapping[str, Any]) -> Fighter:
    sheet = {field: {"die": value} if field in TRAITS else value for field, value in row.items()}
    name = sheet.pop("name")
    sheet["weapons"] = [
        row_named(tables.weapons, weapon).change(hand="stowed" if at else "main")
        for at, weapon in enumerate(row.get("weapons", ()))
    ]
    sheet["armour"] = [row_named(tables.armour, piece) for piece in row.get("armour", ())]
    sheet["shield"] = row_named(tables.shields, row["shield"]) if "shield" in row else None
    sheet["styles"] = [
        _style(tables, s) if isinstance(s, str) else s for s in row.get("styles", ())
    ]
    sheet["stances"] = [row_named(tables.stances, stance) for stance in row.get("stances", ())]
    return Fighter.model_validate({"name": name, "sheet": sheet})
