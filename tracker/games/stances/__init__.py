"""Combat Stances: only the attacker rolls, from a stance of Stone, Tree or Blood."""

from tracker.games.stances.game import Stances

GAME = Stances()
