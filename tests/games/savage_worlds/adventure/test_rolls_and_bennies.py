"""Critical Failures, opposed rolls, what bennies buy, and Conviction."""

from itertools import product

import pytest

from tests.games.savage_worlds.abilities.casters import mage, points
from tests.games.savage_worlds.adventure.table import cast, fight
from tests.games.savage_worlds.helpers import (
    adjacent,
    attack,
    control,
    extra,
    health,
    hero,
    next_round,
)
from tests.support.odds import about, chance
from tracker.engine.dice.chances import chance_of
from tracker.engine.state.modifiers import Modifier
from tracker.games.savage_worlds.odds.volleys import volleys
from tracker.games.savage_worlds.rules import bennies
from tracker.games.savage_worlds.rules.rolls import DamageRoll, Mark, TraitRoll


def trait(sides, added=0, **more):
    more = {"wild": True, "modifiers": (Modifier(added, "Added"),), **more}
    return TraitRoll(who="", id="", what="", sides=sides, edition="adventure", **more)


def scores(plan):
    return [(plan.scores(thrown)[0], share) for thrown, share in plan.outcomes()]


@pytest.mark.parametrize(
    ("typed", "is_critical"),
    [
        ("1 1", True),
        ("1 2", False),
        ("1 7 1", True),
        ("1 1 2", False),
        ("1 7 7 1", False),
        ("1 7 1 1", True),
        ("1 1 1 2", False),
    ],
)
def test_a_critical_failure_is_the_wild_die_and_most_of_the_dice(typed, is_critical):
    """SA-6."""
    plan = trait(8, 4, marks=(Mark(),) * (len(typed.split()) - 1))
    assert {score.success for score in plan.scores(plan.read(typed))} == {not is_critical}
    assert (plan.show(plan.read(typed)).verdict == "Critical Failure") == is_critical


def test_a_critical_failure_on_a_reroll_stands_and_bars_another():
    """SA-6."""
    play = fight(hero("A"), extra("B"))
    attack(play, "A", 4, 2)
    play.choose("A", "Reroll Attack", "reroll").roll("A", "Attack again", 1, 1)
    assert "misses: Critical Failure" in play.run.log[0].results
    assert len(play.asked("A", "Reroll Attack")) + len(play.asked("A", "Reroll Attack again")) == 1


@pytest.mark.parametrize(
    ("own", "theirs", "raises"), [(3, 2, None), (4, 3, 0), (4, 4, None), (7, 3, 1)]
)
def test_the_actor_of_an_opposed_roll_must_reach_4(own, theirs, raises):
    """SA-7."""
    plan = trait(8, wild=False)
    both = (plan.scores(plan.read(str(face)))[0] for face in (own, theirs))
    assert bennies.raises_over(*both) == raises


def test_the_odds_table():
    """SA-7, SA-9, SA-6, SA-35, SA-8."""
    pairs = product(scores(trait(8)), scores(trait(6, wild=False)))
    wins = sum(p * q for (a, p), (b, q) in pairs if bennies.raises_over(a, b) is not None)
    assert wins == about(0.6231)
    hit = sum(p for score, p in scores(trait(10, -4, marks=(Mark(5),))) if score.success)
    assert 1 - (1 - hit) ** 3 == about(0.6404)
    falls = volleys(trait(8, marks=(Mark(),) * 3), [0, 1, 2], lambda s: (s.success, s.snake_eyes))
    assert chance_of(falls, lambda volley: volley[0].snake_eyes) == about(0.0072)
    assert sum(falls.values()) == about(1)
    bleeds = sum(p for score, p in scores(trait(6, -3)) if not (score.success or score.snake_eyes))
    assert bleeds == about(0.6667)
    wounds = chance(DamageRoll(who="", id="", what="", dice=(6, 6)), lambda d: d.total >= 11)
    assert 1 - (1 - wounds) ** 2 == about(0.4375)


def held(play, *names):
    return [play[name].condition.bennies for name in names]


def test_x06_bennies():
    """SA-X06, SA-8, SA-3."""
    heroes = [cast(name, player=True) for name in ("Bao", "Inez", "Mei")]
    play = fight(heroes, [cast("Bandit"), cast("Ogre")], cards={"Mei": "9D 2C"})
    play.declare("Mei", "another-card").roll("Mei", "Card", "joker")
    assert held(play, "Mei", "Bao", "Inez") == [3, 4, 4]
    play.choose("Mei", "Use a Joker or Hold", "act")
    adjacent(play, "Mei", "Bandit")
    assert attack(play, "Mei", 3, 2, target="Bandit").total == 3
    play.roll("Mei", "Damage", 1, 2)
    play.choose("Mei", "Reroll Damage", "reroll").roll("Mei", "Damage again", 5, "4+1")
    assert (health(play, "Bandit"), held(play, "Mei")) == ("out", [2])


def test_the_gms_joker_pays_the_pool_and_a_joker_taken_back_pays_nothing():
    """SA-3."""
    play = fight(hero("A").change(player=True), [extra("B"), hero("C")], cards={"B": "joker"})
    assert (held(play, "A", "B", "C"), bennies.pool(play.state)) == ([3, 0, 3], 2)
    control(play, "deck").apply()
    control(play, "deck")
    for name, card in (("A", "2C"), ("B", "3C"), ("C", "4C")):
        play.roll(name, "Card", card)
    assert (held(play, "A", "B", "C"), bennies.pool(play.state)) == ([3, 0, 2], 1)


def test_another_card_may_be_refused_and_comes_before_anyone_acts():
    """SA-8."""
    play = fight(hero("A"), hero("B"), cards={"A": "9S", "B": "5S"})
    play.declare("B", "another-card").roll("B", "Card", "KS")
    play.choose("B", "Keeps", "5S")
    assert (play.active, held(play, "B")) == ("A", [1])
    play.declare("B", "another-card").roll("B", "Card", "QS")
    assert (play.active, held(play, "B")) == ("B", [0])
    assert play.next().refusals("A", "another-card") == ["SA-8"]


def test_a_benny_restores_5_power_points():
    """SA-8."""
    play = fight(mage("Bolt", bennies=2), extra("B"))
    assert play.refusals("Ilsa", "recharge") == ["SA-8"]
    play.set("Ilsa", pools={"power-points": 7})
    assert points(play.declare("Ilsa", "recharge")) == 12
    assert (points(play.declare("Ilsa", "recharge")), held(play, "Ilsa")) == (15, [0])


def test_conviction_adds_a_d6_until_the_next_turn_when_a_benny_renews_it():
    play = fight(hero("A").change(player=True), extra("B", vigor=12), conviction=True)
    adjacent(play, "A", "B")
    assert play.refusals("A", "conviction") == ["SA-8"]
    play.declare("A", "award-conviction").declare("A", "conviction")
    attack(play, "A", 2, 3, 2)
    assert play.roll("A", "Damage", 2, "6+1").dice == (6, 6)
    assert (health(play, "B"), play["A"].condition.conviction) == ((0, True), 0)
    play.set("B", shaken=False)
    next_round(play).choose("A", "Renew Conviction", "renew")
    assert (held(play, "A"), len(play["A"].effects)) == ([2], 1)
    next_round(play).choose("A", "Renew Conviction", "Let it end")
    assert (held(play, "A"), play["A"].effects) == ([2], ())


def test_conviction_is_one_die_for_them_all_and_saves_no_critical_failure():
    plan = trait(8, marks=(Mark(), Mark()), conviction=True)
    assert [score.total for score in plan.scores(plan.read("2 5 3 4"))] == [7, 9]
    # Only ones on both dice fail to reach 2, whatever is added.
    plan = trait(8, marks=(Mark(2),), conviction=True)
    assert chance(plan, plan.passes) == about(47 / 48)


def test_the_odds_of_two_dice_share_their_conviction():
    """Two d4s both reach 4: after a 1 on the d6, 1 in 4; after a 2, 9 in 16; otherwise always."""
    plan = trait(4, wild=False, marks=(Mark(), Mark()), conviction=True)
    falls = volleys(plan, [0, 1], lambda score: score.success)
    both = chance_of(falls, lambda volley: all(score.success for score in volley))
    assert both == about((1 / 4 + 9 / 16 + 4) / 6)
