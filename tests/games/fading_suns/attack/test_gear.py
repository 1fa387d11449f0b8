"""Carried shields, the later rows of gear, Feats by name and anything at hand."""

import pytest

from tests.games.fading_suns.helpers import (
    cast,
    defend,
    dummy,
    fight,
    gear,
    goal,
    midround,
    vitality,
)
from tests.support.odds import odds
from tests.support.play import itemised


@pytest.mark.parametrize(
    ("name", "offer", "expected"),
    [
        ("Axe", "strike", (8, 7)),
        ("Two-handed sword", "strike", (8 - 2, 8)),
        ("SMG", "burst-3", (7, 5 + 1)),
        ("Laser rifle", "shot", (7 + 1, 7)),
        ("Blaster rifle", "shot", (7, 9)),
        ("Buckler", "strike", (8, 3)),
        ("Large shield", "strike", (8, 6)),
    ],
)
def test_a_ruffians_goal_and_dice(name, offer, expected):
    """FS-32, FP-9."""
    play = midround(cast("Ruffian", weapons=[gear(name)]), dummy()).declare("Ruffian", offer)
    assert (play.roll("Ruffian", "Attack", 1).total, play.run.pending.plan.total) == expected


def hit(armour, weapon="Dirk"):
    play = midround(cast("Ruffian", weapons=[gear(weapon)]), dummy(armour=gear(armour)))
    play.declare("Ruffian", "strike").roll("Ruffian", "Attack", 1)
    play.roll("Ruffian", "Damage", "=5")
    return play


def test_armour_dice():
    assert vitality(hit("Ceramsteel", "Wireblade"), "Dummy") == 19 - 5
    worn = ("Polymer knit", "Half plate", "Ceramsteel")
    assert [hit(name).run.pending.plan.total for name in worn] == [2, 6, 14]
    assert hit("Polymer knit").choose("Dummy", "Hit by slugs", True).run.pending.plan.total == 6


@pytest.mark.parametrize(
    ("armour", "expected"),
    [(gear("Half plate"), 12), (gear("Ceramsteel"), 3), (gear("Ceramsteel", powered=True), 13)],
)
def test_dexterity_and_vigor_in_armour(armour, expected):
    assert goal(midround(cast("Diego", armour=armour)), "Diego", "feat") == expected


def test_ramming_is_too_slow_for_the_first_slot_and_is_no_fencing():
    """FP-9, FS-04."""
    play = fight(cast("Diego", weapons=[gear("Buckler")]))
    assert (play.refusals("Diego", "strike"), play.refusals("Diego", "thrust")) == (
        ["FS-04"],
        ["FS-38"],
    )


@pytest.mark.parametrize(("parry", "dice"), [(2, {"Large shield": 8}), (19, None)])
def test_a_shield_parries_what_is_thrown(parry, dice):
    """FP-9."""
    play = midround("Ruffian", dummy(weapons=[gear("Large shield")])).declare("Ruffian", "shot")
    defend(play, "Dummy", "parry").roll("Ruffian", "Attack", 5)
    play.roll("Dummy", "Parry", parry)
    play.roll("Ruffian", "Damage", "=3")
    assert (play.run.pending and itemised(play.run.pending.plan)) == dice


def test_a_shield_parries_no_shot_and_its_dice_lower_the_odds():
    """FP-9."""
    play = midround("Nasrin", dummy(weapons=[gear("Buckler")])).declare("Nasrin", "shot")
    assert [each.id for each in play.question("Dummy", "Defence").options[:-1]] == ["dodge"]
    blade, shield = (
        odds(
            defend(
                midround("Ruffian", dummy(weapons=[gear(name)])).declare("Ruffian", "strike"),
                "Dummy",
                "parry",
            )
        ).figures
        for name in ("Dirk", "Buckler")
    )
    assert shield["Lands"] == blade["Lands"]
    assert shield["Wounds"] < blade["Wounds"]


def test_a_feat_has_a_name_and_may_do_damage():
    """FS-34: 9 less a dodge of 3 is 2 VP."""
    play = midround("Diego", dummy()).declare("Diego", "feat")
    play.choose("Diego", "Name", "the chandelier")
    assert play.log[-1].headline == "The chandelier"
    defend(play.choose("Diego", "Damage dice", 3), "Dummy", "dodge")
    assert play.roll("Diego", "Attack", 9).total == 13
    play.roll("Dummy", "Dodge", 3)
    play.roll("Diego", "Damage", 1, 2, 6)
    assert (vitality(play, "Dummy"), play.log[-1].headline) == (15, "The chandelier on Dummy")


@pytest.mark.parametrize(("how", "expected"), [("Swung", (13, 4 + 1)), ("Thrown", (13, 4))])
def test_anything_at_hand(how, expected):
    """FS-27, FS-34: Corvin's Strength adds a die to a swing."""
    play = midround("Corvin", dummy()).declare("Corvin", "at-hand").choose("Corvin", "How", how)
    play.choose("Corvin", "What", "a stool").choose("Corvin", "Dice", 4)
    assert (play.roll("Corvin", "Attack", 1).total, play.run.pending.plan.total) == expected


def test_a_blade_that_is_thrown_leaves_the_hand():
    play = midround("Diego", dummy()).declare("Diego", "at-hand").choose("Diego", "How", "Thrown")
    assert play.choose("Diego", "Throws", "Rapier").roll("Diego", "Attack", 1).total == 7 + 6
    assert play.roll("Diego", "Damage", "=1").total == 5
    assert play.refusals("Diego", "strike") == ["FS-34"]
