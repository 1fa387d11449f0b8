"""Bundled gear in the hands of a starter."""

from tests.games.gurps.helpers import fighter
from tracker.games.gurps.game import GAME


def gear(name):
    tables = GAME.blank.tables
    return next(row for row in (*tables.weapons, *tables.armor) if row.name == name)


def armed(name, weapon, **skills):
    """With only that weapon, which may be given by name."""
    return fighter(name, weapons=[gear(weapon) if isinstance(weapon, str) else weapon], also=skills)
