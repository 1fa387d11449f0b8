"""Automatic fighters and their powers, in every game."""

import pytest

from tests.support.casts import brawl, play_until
from tests.support.play import choose_action
from tracker.engine.gm import edits
from tracker.forecast.report import assumptions
from tracker.games import game_ids


def with_powers(game):
    fight = brawl(game)
    damage = fight.game.abilities.results[0]
    detail = damage.details[0].id if damage.details else ""
    zap = {
        "name": "Zap",
        "outcomes": [{"kind": damage.id, "amount": {"dice": 1}, "detail": detail}],
    }
    glow = {"name": "Glow", "outcomes": [{"kind": "reminder", "text": "It glows"}]}
    user = fight.state.combatants[0]
    fight.do(edits.correct(user.with_sheet(powers=[glow, zap])))
    return fight, user.id


@pytest.mark.parametrize("game", game_ids())
def test_the_forecast_names_the_powers_that_it_leaves_out(game):
    fight, _ = with_powers(game)
    assert sum("Left out: Glow." in each for each in assumptions(fight.game, fight.state)) == 1


def test_a_power_that_harms_is_used_ahead_of_a_plain_attack():
    fight, user = with_powers("stances")
    play_until(fight, lambda state: state.active == user)
    assert choose_action(fight.game, fight.state).name == "Zap"
