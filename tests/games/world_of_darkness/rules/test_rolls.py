"""Reading dice, and the odds that follow from the pure plans."""

from collections import Counter
from functools import cache
from random import Random

import pytest

from tracker.engine.errors import BadInput
from tracker.engine.state.modifiers import Modifier
from tracker.games.world_of_darkness.game import GAME
from tracker.games.world_of_darkness.rules.rolls import dice_pool

FACES = range(1, 11)


def plan(size, again=10, **settings):
    state = GAME.blank.change(settings=GAME.blank.settings.change(**settings))
    return dice_pool(state, "", "Attack", "Attack", "WD-6", [Modifier(size, "Pool")], again)


@pytest.mark.parametrize(
    ("size", "again", "typed", "successes"),
    [
        (5, 10, "3", 3),
        (5, 10, "0", 0),
        (5, 10, "8 1 1 1 7", 1),
        (3, 10, "8 0 2 / 10 4", 3),
        (3, 10, "8025", 2),
        (2, 8, "8 9 3 3", 2),
        (2, 10, "37", 0),
        (15, 10, "11", 11),
        (1, 10, "8", 1),
        (1, 10, "=1", 1),
        (0, 10, "10 10 8", 2),
        (-3, 9, "9", 0),
        (0, 10, "8", 0),
    ],
)
def test_a_roll_is_faces_or_successes(size, again, typed, successes):
    """WD-X01, WD-6, WD-7."""
    assert plan(size, again).read(typed).successes == successes


@pytest.mark.parametrize(
    ("size", "typed", "cause"),
    [
        (3, "", "Type the roll first"),
        (3, "8 9", "That is 2 dice; this roll has 3"),
        (3, "8 9 10", "and 1 more to roll again"),
        (3, "8 9 1 10", "That is 4 dice; this roll has 3."),
        (3, "8 11 2", "A d10 cannot show"),
        (3, "40", "0 to 10 successes"),
        (3, "=-1", "not -1"),
        (1, "1", "=1 for one success, or 0 if the die shows a 1"),
        (3, "x", "not a die roll"),
    ],
)
def test_anything_else_is_refused_with_its_cause(size, typed, cause):
    with pytest.raises(BadInput, match=cause):
        plan(size).read(typed)


@pytest.mark.parametrize(
    ("size", "typed", "verdict"),
    [
        (0, "1", "face 1: dramatic failure"),
        (0, "10 1", "1 success"),
        (1, "2", "face 2: 0 successes"),
        (1, "0", "0 successes"),
        (6, "4", "4 successes"),
        (6, "5", "5 successes · exceptional"),
    ],
)
def test_verdicts(size, typed, verdict):
    """WD-6, WD-7."""
    assert plan(size).show(plan(size).read(typed)).verdict == verdict


@pytest.mark.parametrize(
    ("size", "settings", "typed", "successes"),
    [
        (6, {}, "5", 2),
        (6, {}, "10 4", 5),
        (6, {}, "1", 0),
        (1, {}, "1", 0),
        (6, {}, "10 10", 7),
        (2, {}, "5", 0),
        (6, {"draw_target": 10, "draw_step": 1}, "7", 4),
        (0, {}, "9", 0),
        (0, {}, "10 10 2", 2),
    ],
)
def test_single_draw(size, settings, typed, successes):
    """WD-X01, WD-121."""
    assert plan(size, single_draw=True, **settings).read(typed).successes == successes


@pytest.mark.parametrize("roll", [plan(0), plan(6, 8), plan(6, 9, single_draw=True)])
def test_app_dice_read_back_as_they_fell(roll):
    for seed in range(60):
        thrown = roll.throw(Random(seed))
        assert roll.read(" ".join(map(str, thrown.faces))) == thrown


def chains(roll, faces=(), chance=1.0):
    """Every way that one die and those it adds can fall, to a depth that no longer matters."""
    for face in FACES:
        if not roll.adds_a_die(face, len(faces)):
            yield (*faces, face), chance / 10
        elif len(faces) < 6:
            yield from chains(roll, (*faces, face), chance / 10)


@cache
def odds(size, again=10, single_draw=False):
    roll, die = plan(size, again, single_draw=single_draw), Counter()
    for faces, chance in chains(roll):
        die[roll.judge(faces).successes] += chance
    spread = {0: 1.0}
    for _ in range(roll.dice):
        before, spread = spread, Counter()
        for so_far, chance in before.items():
            for more, next_chance in die.items():
                spread[so_far + more] += chance * next_chance
    return spread


def at_least(successes, *roll):
    return 1 - sum(odds(*roll)[fewer] for fewer in range(successes))


def test_the_odds():
    """WD-6, WD-121."""
    found_and_wanted = [
        (at_least(1, 5), 0.8319),
        (at_least(5, 7), 0.0753),
        (at_least(5, 7, 9), 0.1363),
        (at_least(5, 7, 8), 0.2103),
        (at_least(2, 6), 0.6101),
        (at_least(2, 6) * odds(2)[0], 0.2989),
        (at_least(4, 6), 0.1300),
        (sum(chance * at_least(1, 8 - foe) for foe, chance in odds(4).items()), 0.8992),
        (sum(chance * at_least(foe + 1, 5) for foe, chance in odds(3).items()), 0.5347),
        (at_least(2, 10), 0.8628),
        (at_least(7, 15), 0.2274),
        (at_least(1, 5, 10, True), 0.8),
        (at_least(3, 5, 10, True), 0.2),
        (at_least(5, 5, 10, True), 0.06),
    ]
    found, wanted = zip(*found_and_wanted, strict=True)
    assert found == pytest.approx(wanted, abs=1e-4)
