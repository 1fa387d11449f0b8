"""The automatic fighters close in, and use what they know."""

import pytest

from tracker.engine.fight.fight import Fight
from tracker.engine.gm import membership
from tracker.forecast.automatic import play
from tracker.games import load_game


def headlines(game_id, ours, theirs, distance, steps=None):
    """What the first of two starters does."""
    game = load_game(game_id)
    fight = Fight(game, game.blank.change(seed=1, facts={"distance": distance}))
    starters = {starter.name: starter for starter in game.starters}
    pair = zip((ours, theirs), fight.state.sides, strict=True)
    fight.do(
        membership.add(
            [membership.on_side(fight.state, starters[n], side.name) for n, side in pair]
        )
    )
    play(fight, steps)
    log = (entry for step in fight.history.steps for entry in step.read().log)
    return [entry.headline for entry in log if entry.name == ours]


@pytest.mark.parametrize(
    ("game", "ours", "theirs", "closes", "strikes"),
    [
        ("fading-suns", "Diego", "Corvin", "moves", " on Corvin"),
        ("gurps", "Ilyra", "Dorn", "moves", " on Dorn"),
        ("savage-worlds", "Inez", "Roake", "runs", "Flurry on Roake"),
        ("world-of-darkness", "Dario", "Luz", "runs towards Luz", " on Luz"),
    ],
)
def test_a_melee_fighter_covers_the_distance_before_striking(game, ours, theirs, closes, strikes):
    done = headlines(game, ours, theirs, distance=80)
    first_blow = next(at for at, headline in enumerate(done) if headline.endswith(strikes))
    assert closes in done[:first_blow]


@pytest.mark.parametrize(
    ("game", "ours", "theirs", "wanted"),
    [
        ("fading-suns", "Oriel", "Ruffian", "Flurry on Ruffian"),
        ("savage-worlds", "Shen", "Roake", "declares Fanged Snake style"),
        ("savage-worlds", "Shen", "Roake", "enters Viper Stance"),
        ("savage-worlds", "Bandit", "Inez", "Wild Attack on Inez"),
        ("savage-worlds", "Roake", "Bandit", "Attack on Bandit"),
        ("world-of-darkness", "Ruth", "Gregor", "Rapid Fire on Gregor"),
        ("world-of-darkness", "Isolde", "Gregor", "Moulinet on Gregor"),
    ],
)
def test_a_fighter_uses_their_style_and_stance(game, ours, theirs, wanted):
    assert wanted in headlines(game, ours, theirs, distance=2, steps=12)
