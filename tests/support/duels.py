"""The duels of Combat Stances whose odds are known exactly."""

from tests.support.play import Play
from tracker.games.stances.game import GAME
from tracker.games.stances.model import Fighter, Sheet

EXACT = {
    ("tree", "tree"): (0.4127, 0.4874, 0.0999),
    ("blood", "tree"): (0.7161, 0.2003, 0.0837),
    ("blood", "blood"): (0.3644, 0.5202, 0.1154),
    ("tree", "stone"): (0.9841, 0.0101, 0.0058),
}
"""The first wins, the second wins, both fall."""


def duel(first, second, **sheet):
    sheets = {"A": Sheet(stance=first, **sheet), "B": Sheet(stance=second, **sheet)}
    return Play(GAME, *(Fighter(name=name, sheet=each) for name, each in sheets.items()))
