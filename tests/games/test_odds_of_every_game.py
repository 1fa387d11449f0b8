"""Whatever is declared, legal or overruled, the odds are sound and change nothing."""

from random import Random

import pytest

from tests.support.odds import odds_of
from tests.support.random_play import random_fight, take_step
from tracker.engine.fight.exchange import Exchange
from tracker.engine.odds.calculation import subject_of
from tracker.games import game_ids, load_game


def check_odds(game, run):
    if (odds := odds_of(game, run)) is None:
        return False
    levels = [level for ladder in odds.ladders for level in ladder.levels]
    for figures in (odds.figures, *(level.figures for level in levels)):
        assert all(-1e-9 <= chance <= 1 + 1e-9 for chance in figures.values())
        order = [figures[n] for n in ("Lands", "Wounds", "Stuns", "Shakes") if n in figures]
        assert all(chance >= figures.get("Drops", 0) - 1e-9 for chance in order[1:])
    for ladder in odds.ladders:
        assert sum(level.chosen for level in ladder.levels) <= 1
    assert not odds.bars or sum(bar.chance for bar in odds.bars) == pytest.approx(1)
    return True


def play_at_random(game_id, seed, steps, monkeypatch):
    game, dice, subjects = load_game(game_id), Random(seed), []
    push = Exchange._push

    def push_and_check(exchange, script):
        if (subject := subject_of(game, exchange.run)) not in subjects[-1:]:
            subjects.append(subject if check_odds(game, exchange.run) else None)
        push(exchange, script)

    with monkeypatch.context() as patch:
        patch.setattr(Exchange, "_push", push_and_check)
        fight = random_fight(game, dice)
        for _ in range(steps):
            if fight.state.stage != "over":
                take_step(fight, dice, overrule=bool(seed % 2))
    return sum(subject is not None for subject in subjects)


@pytest.mark.parametrize("game_id", game_ids())
def test_random_fights_have_sound_odds(game_id, monkeypatch):
    assert sum(play_at_random(game_id, seed, 15, monkeypatch) for seed in (1, 2)) > 0
