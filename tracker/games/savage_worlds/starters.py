"""A starter, from its row of starters.toml to its line in the list."""

from collections.abc import Mapping
from typing import Any

from tracker.engine.state.modifiers import total
from tracker.engine.text import dotted
from tracker.engine.views.content_forms import row_named
from tracker.games.savage_worlds.gm.corrections import fresh
from tracker.games.savage_worlds.house.builds import Style
from tracker.games.savage_worlds.model.gear import Weapon
from tracker.games.savage_worlds.model.sheet import Content, Fighter, Sheet, Skill, State
from tracker.games.savage_worlds.model.words import TRAITS
from tracker.games.savage_worlds.rules import athletics, stats


def _style(tables: Content, name: str) -> Style:
    """A "+" takes the Improved Edge too."""
    return Style.of(row_named(tables.schools, name.removesuffix("+")), improved=name.endswith("+"))


def _weapon(tables: Content, given: str | Mapping[str, Any]) -> Weapon:
    """By name, or as a table of a name and changes."""
    fields = {"name": given} if isinstance(given, str) else given
    return row_named(tables.weapons, fields["name"]).change(**fields)


def expanded(tables: Content, row: Mapping[str, Any]) -> dict[str, Any]:
    """Dice are bare numbers, and gear and builds go by name."""
    sheet = dict(row) | {name: {"die": row[name] or None} for name in TRAITS if name in row}
    if isinstance(row.get("arcane"), int):
        sheet["arcane"] = Sheet().arcane.change(die=row["arcane"])
    if die := sheet.pop("athletics", None):
        sheet["skills"] = [Skill(name=athletics.NAME, die=die)]
    sheet["weapons"] = [
        _weapon(tables, weapon).change(hand="stowed" if at else "main")
        for at, weapon in enumerate(row.get("weapons", ()))
    ]
    sheet["armour"] = [row_named(tables.armour, piece) for piece in row.get("armour", ())]
    sheet["shield"] = row_named(tables.shields, row["shield"]) if "shield" in row else None
    sheet["styles"] = [
        _style(tables, s) if isinstance(s, str) else s for s in row.get("styles", ())
    ]
    sheet["stances"] = [row_named(tables.stances, stance) for stance in row.get("stances", ())]
    return sheet


def describe(state: State, starter: Fighter) -> str:
    fighter, sheet = fresh(state, starter), starter.sheet
    return dotted(
        sheet.kind_text,
        f"Parry {total(stats.parry(fighter))}",
        f"Toughness {stats.toughness_text(fighter)}",
        *(style.name for style in sheet.styles),
    )
