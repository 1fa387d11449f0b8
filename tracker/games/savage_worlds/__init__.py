"""Savage Worlds Deluxe, with house rules for fighting schools."""

from tracker.games.savage_worlds.game import SavageWorlds

GAME = SavageWorlds()
