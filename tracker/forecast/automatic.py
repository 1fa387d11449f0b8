"""Plays everyone in a fight with the real rules."""

from tracker.engine.actions import Action, maneuver, next_action
from tracker.engine.encounter import AnyState
from tracker.engine.errors import BadInput
from tracker.engine.fight import Fight
from tracker.engine.game import AnyGame
from tracker.engine.runner import is_spent

MAX_ROUNDS = 100
"""A fight still going after this many is a draw."""


def choose_action(game: AnyGame, state: AnyState) -> Action:
    acts = state.stage == "fighting" and not is_spent(game, state)
    move = game.automatic(state) if acts else None
    return maneuver(game, state, move) if move else next_action(state)


def play(fight: Fight, steps: int | None = None) -> None:
    """Begin the fight if need be, and play it to the end or for that many steps."""
    state = fight.state
    if state.stage != "over" and not state.contested:
        raise BadInput("Automatic play needs combatants standing on two sides.")
    last_round, taken = state.round + MAX_ROUNDS, 0
    while fight.state.stage != "over" and fight.state.round <= last_round and taken != steps:
        fight.do(choose_action(fight.game, fight.state), automatic=True)
        taken += 1
