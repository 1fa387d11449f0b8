"""Reading dice, and the odds that follow."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from tests.games.fading_suns.helpers import cast, dummy, midround
from tracker.engine.errors import BadInput
from tracker.engine.state.modifiers import Modifier
from tracker.games.fading_suns.attack.damage import damage_plan
from tracker.games.fading_suns.model.sheet import Settings
from tracker.games.fading_suns.rules.initiative_rolls import FrenzyRoll, score_of
from tracker.games.fading_suns.rules.rolls import EffectRoll, GoalRoll, result_of, scores, victory

D20 = range(1, 21)


def vp(goal, die, resisted=0):
    won = victory(result_of(goal, die), resisted)
    return won.vp if won else 0


def test_the_victory_chart():
    """FS-21, FS-22, FS-40: goal 20, so that only 18 is critical."""
    assert [vp(20, die) for die in D20] == [1] * 5 + [2] * 3 + [3] * 3 + [4] * 3 + [5] * 3 + [
        12,
        0,
        0,
    ]


def test_high_goals_and_criticals():
    """FS-22, FS-23, FS-24, FS-25."""
    assert [vp(goal, 1) for goal in (-3, 20, 21, 23, 24, 27)] == [1, 1, 2, 2, 3, 4]
    assert [vp(goal, 18) for goal in (17, 18, 19)] == [0, 12, 12]
    assert [vp(21, 18, resisted) for resisted in (12, 17, 18)] == [6, 4, 0]
    assert [result_of(7, die).resists for die in (6, 7, 8)] == [6, 14, 0]


@pytest.mark.parametrize(("die", "expected"), [(18, 16), (1, 3), (19, None)])
def test_a_sure_fist_with_the_gms_six(die, expected):
    """FS-X11, FS-33."""
    play = midround(cast("Oriel"), dummy()).declare("Oriel", "sure-fist")
    assert play.run.pending.plan.total == 18
    play.modify(6)
    assert play.roll("Oriel", "Attack", die).total == 24
    assert (play.run.pending and play.run.pending.plan.vp) == expected


def plan(kind, total, **more):
    return kind(who="a", id="Roll", what="Roll", modifiers=(Modifier(total, "Total"),), **more)


@pytest.mark.parametrize(
    ("text", "points"), [("1 4 5", 4), ("145", 4), ("2", 4), ("0", 2), ("=7", 7)]
)
def test_damage_takes_faces_or_the_called_figure(text, points):
    """FS-27."""
    assert plan(EffectRoll, 3, vp=2).read(text).total == points


@pytest.mark.parametrize(
    ("roll", "text", "cause"),
    [
        (plan(EffectRoll, 3), "4", "0 to 3"),
        (plan(EffectRoll, 3), "1 7 2", "cannot show"),
        (plan(EffectRoll, 3), "=-1", "fewer than 0"),
        (plan(GoalRoll, 9), "21", "cannot show"),
        (plan(GoalRoll, 9), "=19", "0 to 18 successes"),
        (plan(FrenzyRoll, 9), "11", "cannot show"),
        (plan(FrenzyRoll, 9), "=5000", "within 999"),
    ],
)
def test_impossible_dice_are_refused_with_the_cause(roll, text, cause):
    with pytest.raises(BadInput, match=cause):
        roll.read(text)


def share(outcomes):
    outcomes = list(outcomes)
    return Fraction(sum(outcomes), len(outcomes))


def test_odds_of_goal_rolls():
    chances = [share(vp(goal, die) > 0 for die in D20) for goal in (0, 14, 22)]
    assert chances == [Fraction("0.05"), Fraction("0.7"), Fraction("0.9")]
    through = [
        share(vp(14, a, result_of(dodge, b).resists) > 0 for a, b in product(D20, D20))
        for dodge in (13, 11)
    ]
    assert through == [Fraction("0.47"), Fraction("0.5275")]


def frenzy_totals(traits, added=0):
    roll = plan(FrenzyRoll, traits + added, added=added)
    return [score_of(roll.read(str(face)).start, None, added) for face in range(1, 11)]


def test_odds_of_initiative():
    three_slots = [share(total > 20 for total in frenzy_totals(12, added)) for added in (0, 4)]
    assert three_slots == [Fraction("0.2"), Fraction("0.6")]
    pairs = list(product(frenzy_totals(12), frenzy_totals(7)))
    assert share(a > b for a, b in pairs) == Fraction("0.85")
    assert share(a == b for a, b in pairs) == Fraction("0.05")
    pure = (score_of(12, a, 0) > score_of(7, b, 0) for a, b in product(D20, D20))
    assert share(pure) == Fraction("0.6775")


@cache
def points(dice):
    """The chance of each number of points."""
    chances = Counter({0: Fraction(not dice)})
    for before, face in product(points(dice - 1), range(1, 7)) if dice else ():
        chances[before + scores(face)] += points(dice - 1)[before] / 6
    return chances


def damage(setting):
    """Of an undefended attack at goal 14 with 5 dice."""
    chances = Counter()
    for hit in filter(None, (victory(result_of(14, die)) for die in D20)):
        roll = damage_plan(Settings(vp_damage=setting), "a", (Modifier(5, "Dice"),), hit, hit.vp)
        for scored, chance in points(roll.total).items():
            chances[scored + roll.vp] += chance / 20
    return chances


def test_odds_of_damage():
    """FS-39, FS-40."""
    pairs = list(product(damage("flat").items(), points(2).items()))
    wounds = [sum(p * q for (d, p), (a, q) in pairs if d - a >= least) for least in (1, 9)]
    trips = [sum(p for d, p in damage(s).items() if d >= 5) for s in ("flat", "dice")]
    assert [round(float(p), 4) for p in (*wounds, *trips)] == [0.6942, 0.0458, 0.5265, 0.3977]
    assert sum(p for scored, p in points(5).items() if scored + 1 < 5) == Fraction(131, 243)
