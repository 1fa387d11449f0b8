"""A starter, from its row of starters.toml to its line in the list."""

from collections.abc import Mapping
from typing import Any

from tracker.games.stances.gm import fresh
from tracker.games.stances.model import HALVES, Content, Fighter, State, halves


def expanded(content: Content, row: Mapping[str, Any]) -> dict[str, Any]:
    """Hits are written whole."""
    return {**row, "hits": row["hits"] * HALVES}


def describe(state: State, fighter: Fighter) -> str:
    stance = state.stance(fresh(state, fighter))
    return f"{stance.name} stance · {halves(fighter.sheet.hits)} Hits"
