"""Tests, Support, grappling and pushing."""

import pytest

from tests.games.savage_worlds.adventure.table import cast, fight, give, states
from tests.games.savage_worlds.helpers import (
    SHAKEN,
    UNHURT,
    adjacent,
    against,
    extra,
    health,
    hero,
    next_round,
    pending,
    weapon,
)
from tests.support.odds import about, figure
from tests.support.play import itemised
from tracker.games.savage_worlds.model.gear import Shield
from tracker.games.savage_worlds.model.sheet import Skill
from tracker.games.savage_worlds.rules import position


def athletics(die):
    return [Skill(name="Athletics", die=die)]


def rolls(play):
    """Those of the actor and of the foe, when the actor has 9."""
    own = play.roll("A", pending(play).what, "=9")
    return own, pending(play)


@pytest.mark.parametrize(("faces", "left"), [((5, 2), {"Vulnerable"}), ((4, 2), set())])
def test_x02_a_test_must_reach_4(faces, left):
    """SA-X02, SA-14, SA-7."""
    play = fight(cast("Inez"), cast("Roake")).declare("Inez", "test")
    play.choose("Inez", "Skill", "athletics").choose("Inez", "Other actions", ["attack"])
    play.roll("Inez", "Test", *faces)
    play.roll("Roake", "Resistance", 2, 2)
    assert states(play, "Roake") == left


def test_x02_test_combo_retaliation():
    """SA-X02, SA-14, SA-38, SA-39, SA-41."""
    play = fight(cast("Inez"), cast("Roake"), rebalanced_schools=True).declare("Inez", "test")
    play.choose("Inez", "Skill", "athletics").choose("Inez", "Other actions", ["attack"])
    assert play.roll("Inez", "Test", 5, 2).total == -1
    assert play.roll("Roake", "Resistance", 3, 2).sides == 6
    plan = play.roll("Inez", "Attack", 7, 3)
    assert (plan.total, against(plan)) == (1, [8])
    assert play.roll("Inez", "Damage", 4, 3).toughness == 10
    assert play.roll("Roake", "Free attack", 7, 1).total == 1
    play.roll("Roake", "Damage", 3, 4)
    assert (health(play, "Inez"), health(play, "Roake")) == (SHAKEN, UNHURT)


def test_the_odds_of_a_test():
    """SA-14."""
    play = fight(hero("A", taunt=8), extra("B")).declare("A", "test")
    assert figure(play, "Wins") == about(0.6231)


@pytest.mark.parametrize(
    ("skill", "resisted", "bonus"),
    [("taunt", 4, 0), ("intimidation", 10, 0), ("notice", 4, 1), ("fighting", 8, 1)],
)
def test_the_linked_attribute_resists_and_tricks_help_their_own_kind(skill, resisted, bonus):
    """SA-38."""
    tricks = "agility-trick", "smarts-trick"
    tester = extra("A", *tricks, taunt=6, intimidation=6)
    play = fight(tester, extra("B", *tricks, agility=8, smarts=4, spirit=10))
    own, theirs = rolls(play.declare("A", "test").choose("A", "Skill", skill))
    assert (own.total, theirs.sides, theirs.total) == (bonus, resisted, bonus)


def test_another_skill_is_asked_about_and_a_raise_shakes():
    """SA-14."""
    play = fight(extra("A", skills=[Skill(name="Opera", die=8)]), extra("B", spirit=10))
    play.declare("A", "test").choose("A", "Opera is linked to", "spirit")
    assert rolls(play)[1].sides == 10
    play.roll("B", "Resistance", 5)
    play.choose("A", "On a win", "Distracted")
    assert (states(play, "B"), health(play, "B")) == ({"Distracted"}, SHAKEN)


@pytest.mark.parametrize(
    ("skill", "others", "penalty"),
    [
        ("fighting", ["support"], -2),
        ("notice", ["attack"], -2),
        ("fighting", ["attack", "run"], -3),
    ],
)
def test_a_combo_needs_its_kind_and_an_attack_and_never_helps_a_run(skill, others, penalty):
    """SA-39."""
    play = fight([extra("A", "combo-agility-trick"), extra("C")], extra("B")).declare("A", "test")
    play.choose("A", "Skill", skill).choose("A", "Other actions", others)
    assert pending(play.choose("A", "First roll", "test")).total == penalty


def test_x10_support_and_flurry():
    """SA-X10, SA-15, SA-40."""
    foes = [cast("Bandit", f"B{n}") for n in (1, 2, 3)]
    play = fight([cast("Mei"), cast("Inez")], foes, rebalanced_schools=True)
    play.declare("Mei", "support").choose("Mei", "Skill", "taunt").roll("Mei", "Support", "8+1", 2)
    play.declare("Inez", "flurry", "B1").choose("Inez", "Dice", 3)
    play.choose("Inez", "Second target", "B2").choose("Inez", "Third target", "B3")
    plan = play.roll("Inez", "Attack", 6, 2, 9, 5)
    assert (itemised(plan)["Flurry"], itemised(plan)["Support"], plan.total) == (-2, 2, 0)
    assert [len(play.roll("Inez", "Damage", "=2").dice) for _ in foes] == [2, 2, 3]
    assert play["Inez"].effects == ()


@pytest.mark.parametrize(
    ("faces", "bonus"), [(["4 2"], 1), (["3 2"], 0), (["1 1"], -2), (["6+2 1"] * 3, 4)]
)
def test_support_helps_one_trait_up_to_4_and_for_one_round(faces, bonus):
    """SA-15."""
    helpers = [hero(f"H{n}") for n in range(len(faces))]
    play = fight([*helpers, extra("A")], extra("B", weapons=[weapon("Knife")]))
    for helper, thrown in zip(helpers, faces, strict=True):
        play.declare(helper.name, "support").choose(helper.name, "Ally", "A")
        play.roll(helper.name, "Support", thrown)
    assert pending(play.declare("A", "attack")).total == bonus
    play.cancel()
    assert pending(play.declare("A", "push")).total == 0
    play.cancel()
    assert next_round(play)["A"].effects == ()


def test_x03_grapple():
    """SA-X03, SA-16, SA-13, SA-43."""
    play = fight(cast("Bao"), cast("Shen")).declare("Bao", "grapple")
    assert play.roll("Bao", "Grapple", "6+3", 2).total == 1
    play.roll("Shen", "Resistance", 5, 1)
    assert states(play, "Shen") == {"Bound", "Distracted", "Vulnerable"}
    assert states(play, "Bao") == {"Vulnerable"}
    play.declare("Shen", "escape").choose("Bao", "Wrestles with", "strength")
    assert play.roll("Shen", "Escape", 5, 4).total == 0
    assert play.roll("Bao", "Resistance", 6, 3).total == -2
    assert (states(play, "Shen"), states(play, "Bao")) == ({"Entangled", "Vulnerable"}, set())
    next_round(play, "Bao").declare("Bao", "crush")
    assert play.roll("Bao", "Damage", 7).dice_text == "d8"
    assert health(play, "Shen") == SHAKEN


def test_a_second_win_binds_and_a_stunned_holder_lets_go():
    """SA-16."""
    play = fight(extra("A", skills=athletics(8)), extra("B"))
    for bonds in ("entangled", "bound"):
        rolls(play.declare("A", "grapple"))
        play.roll("B", "Resistance", "=8")
        assert play["B"].condition.bonds == bonds
        next_round(play, "A")
    give(play, "A", "stunned")
    assert states(play, "B") == set()


@pytest.mark.parametrize(("own", "theirs"), [(4, 0), (0, 4)])
def test_the_gap_in_scale_hinders_either_way(own, theirs):
    """SA-16."""
    play = fight(extra("A", size=own), extra("B", size=theirs)).declare("A", "grapple")
    assert pending(play).total == -2


@pytest.mark.parametrize(("total", "bonds"), [(3, "bound"), (4, "entangled"), (8, "free")])
def test_breaking_free_of_no_holder_is_against_4(total, bonds):
    """SA-13."""
    play = fight(extra("A", "slippery"), extra("B"))
    give(play, "A", "bound")
    assert itemised(play.declare("A", "escape").roll("A", "Escape", f"={total}"))["Slippery"] == 2
    assert play["A"].condition.bonds == bonds


def test_attack_defence_and_slippery_count_in_a_grapple():
    """SA-43."""
    play = fight(extra("A", "attack"), extra("B", "defence", "slippery"))
    own, theirs = rolls(play.declare("A", "grapple"))
    assert (itemised(own)["Attack"], itemised(own)["Defence"], theirs.total) == (1, -1, 2)


@pytest.mark.parametrize(
    ("size", "resisted", "inches", "footing"), [(0, 8, 1, 0), (0, 5, 2, -2), (4, 5, 4, -2)]
)
def test_push(size, resisted, inches, footing):
    """SA-17, SA-43."""
    play = fight(extra("A", size=size, shield=Shield(name="Shield", parry=2)), extra("B", "push"))
    adjacent(play, "A", "B")
    own, theirs = rolls(play.declare("A", "push").choose("A", "Moved 2″ first", True))
    assert (own.total, theirs.total) == (4, 1)
    play.roll("B", "Resistance", f"={resisted}")
    assert play.roll("B", "Footing", 3).total == footing
    assert position.gap(play.state, play.id("A"), play.id("B")) == inches
    assert (play["B"].condition.prone, health(play, "B")) == (True, UNHURT)


@pytest.mark.parametrize("pushed", ["A", "B"])
def test_a_grapple_ends_when_either_is_pushed_away(pushed):
    """SA-16, SA-17."""
    play = fight([extra("A"), extra("C")], extra("B"))
    play.declare("A", "grapple").roll("A", "Grapple", "=9")
    play.roll("B", "Resistance", 1)
    assert "Bound" in states(play, "B")
    play.declare("C", "push").choose("C", "Target", pushed).roll("C", "Push", "=5")
    play.roll(pushed, "Resistance", "=4")
    play.roll(pushed, "Footing", "=4")
    assert (states(play, "A"), states(play, "B")) == (set(), set())


def test_support_starts_on_an_ally_who_has_yet_to_act():
    """SA-15."""
    play = fight([extra("A"), extra("B"), extra("C")], extra("D"))
    assert play.next().declare("B", "support").question("B", "Ally").value == play.id("C")
