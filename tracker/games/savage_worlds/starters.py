"""Reads starters.toml, where dice are bare numbers and gear and builds go by name."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from tracker.games.savage_worlds.gear import Armour, Shield, Weapon
from tracker.games.savage_worlds.house.builds import Build, Style
from tracker.games.savage_worlds.sheet import Fighter, Tables
from tracker.games.savage_worlds.words import TRAITS

Named = TypeVar("Named", bound=Weapon | Armour | Shield | Build)


def _named(listed: Sequence[Named], name: str) -> Named:
    return next(each for each in listed if each.name == name)


def _style(tables: Tables, name: str) -> Style:
    """A "+" takes the Improved Edge too."""
    return Style.of(_named(tables.schools, name.removesuffix("+")), improved=name.endswith("+"))


def starter(tables: Tables, row: Mapping[str, Any]) -> Fighter:
    sheet = {field: {"die": value} if field in TRAITS else value for field, value in row.items()}
    name = sheet.pop("name")
    sheet["weapons"] = [
        _named(tables.weapons, weapon).change(hand="stowed" if at else "main")
        for at, weapon in enumerate(row.get("weapons", ()))
    ]
    sheet["armour"] = [_named(tables.armour, piece) for piece in row.get("armour", ())]
    sheet["shield"] = _named(tables.shields, row["shield"]) if "shield" in row else None
    sheet["styles"] = [
        _style(tables, s) if isinstance(s, str) else s for s in row.get("styles", ())
    ]
    sheet["stances"] = [_named(tables.stances, stance) for stance in row.get("stances", ())]
    return Fighter.model_validate({"name": name, "sheet": sheet})
