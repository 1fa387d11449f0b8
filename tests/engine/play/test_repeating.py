"""A repeated attack keeps its technique, and nothing that held only for that moment."""

import pytest

from tests.support.casts import brawl, play_until
from tracker.engine.play.repeating import last_attack
from tracker.engine.state.moves import Move


@pytest.mark.parametrize(
    ("game", "kept", "dropped"),
    [
        ("world-of-darkness", {"effort": "all-out"}, {"willpower-3-dice": True}),
        ("world-of-darkness", {}, {"effort": "charge"}),
        ("savage-worlds", {"wild-attack": True}, {"others-adjacent": 3}),
        ("stances", {}, {"own-side-in-reach": 2}),
    ],
)
def test_a_spend_or_a_position_is_not_repeated(game, kept, dropped):
    fight = play_until(brawl(game, dice="rolled"), lambda state: state[state.active].crowd)
    who = fight.state.active
    exchange = fight.start(Move(who, "attack", {**kept, **dropped}))
    while asked := exchange.run.pending:
        exchange.answer(asked.key, asked.value)
    assert {each.key.id for each in exchange.run.trail if each.changed} >= {*kept, *dropped}
    fight.apply(exchange.run)
    again = last_attack(fight.state, who).answers
    assert kept.items() <= again.items()
    assert again.keys().isdisjoint(dropped)
