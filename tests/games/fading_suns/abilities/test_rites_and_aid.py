"""Rites, first aid and Elixirs. Oriel has Theurgy 6, Calm 7 and Remedy 5."""

import pytest

from tests.games.fading_suns.helpers import (
    cast,
    defend,
    dummy,
    fight,
    gear,
    goal,
    new_round,
    power,
    statuses,
    vitality,
)

PRAYER = "Without words, gestures or prayer"


def theurgist(*names, **sheet):
    sheet = {"theurgy": 6, "calm": 7, "remedy": 5, "faith": 6, "focus": 4, **sheet}
    return cast("Oriel", powers=list(map(power, names)), **sheet)


def chapel(*names, **sheet):
    return fight([theurgist(*names, **sheet), "Ruffian"], dummy(), at=(35, 2, 1))


def with_doses(name):
    return {"pools": [{"id": power(name).pool, "name": "Doses", "most": 2}]}


def test_buckler_and_healing():
    """FP-X05, FP-4, FP-9, FP-13."""
    oriel = theurgist("Laying On of Hands", "Elixir", theurgy=3, **with_doses("Elixir"))
    ruffian = cast("Ruffian", weapons=[gear("Dirk"), gear("Buckler")])
    play = fight("Corvin", [ruffian, oriel], at=(29, 1, 28))
    defend(play.declare("Corvin", "strike", "Ruffian"), "Ruffian", "parry")
    assert play.roll("Corvin", "Attack", 12).total == 13
    assert play.roll("Ruffian", "Parry", 5).total == 8
    play.roll("Corvin", "Damage", 1, 1, 2, 2, 3, 4, 4)
    play.roll("Ruffian", "Armour", 1, 2, 5, 5, 6, 6)
    assert vitality(play, "Ruffian") == 2
    play.declare("Oriel", "power:0").choose("Oriel", PRAYER, True)
    assert play.roll("Oriel", "Laying On of Hands", 7).total == 9
    assert (vitality(play, "Ruffian"), play["Oriel"].condition.wyrd) == (4, 2)
    play.next().declare("Oriel", "power:1")
    assert play.roll("Oriel", "Elixir", 4).total == 8
    play.roll("Oriel", "Healing", 1, 2, 5, 6)
    assert (vitality(play, "Ruffian"), play["Oriel"].condition.pools) == (7, {"elixir": 1})


def test_a_blessing_waits_for_its_tick_and_makes_another_rite_dearer():
    """FP-4, FP-5."""
    play = chapel("Holy Blessing", "Laying On of Hands").declare("Oriel", "power:0")
    assert play.roll("Oriel", "Holy Blessing", 6).total == 10
    play.declare("Oriel", "power:1").roll("Oriel", "Laying On of Hands", 1)
    assert play["Oriel"].condition.wyrd == 3 - 1 - 2
    play.declare("Oriel", "kick").choose("Oriel", "Use the Holy Blessing", True)
    assert (play.roll("Oriel", "Attack", 19).total, play["Oriel"].effects) == (11 + 2, ())


def test_censure_is_resisted_and_spoils_one_roll():
    """FP-6: 6 less 1 is 1 VP."""
    play = fight(theurgist("Censure"), dummy(), at=(9, 1)).declare("Oriel", "power:0")
    assert not play.asked("Oriel", "Range")  # FP-3
    assert play.roll("Oriel", "Censure", 6).total == 7
    play.roll("Dummy", "Resistance", 1)
    play.declare("Dummy", "strike").choose("Dummy", "Suffer the Censure", True)
    assert (play.roll("Dummy", "Attack", 19).total, play["Dummy"].effects) == (8 - 1, ())


def test_smiting_hand_waits_for_a_close_hit():
    """FP-5: its 3 VP, the hit's 1, and one die."""
    play = chapel("Smiting Hand").declare("Oriel", "power:0")
    play.roll("Oriel", "Smiting Hand", 9)
    play.declare("Oriel", "fist").roll("Oriel", "Attack", 19)
    play.declare("Oriel", "fist").roll("Oriel", "Attack", 1)
    play.roll("Oriel", "Damage", 1, 6)
    assert (vitality(play, "Dummy"), play["Oriel"].effects) == (19 - 5, ())


def test_a_rite_needs_theurgy_and_a_20_risks_hubris():
    """FP-1, FP-2."""
    assert chapel("Smiting Hand", theurgy=5).refusals("Oriel", "power:0") == ["FP-1"]
    play = chapel("Smiting Hand").declare("Oriel", "power:0")
    play.roll("Oriel", "Smiting Hand", 20)
    assert "risks Hubris" in play.log[-1].results


@pytest.mark.parametrize(("name", "dice"), [("Weak Elixir", 2), ("Strong Elixir", 6)])
def test_an_elixir_is_lost_on_a_failure_and_wakes_the_dying_prone(name, dice):
    """FP-13."""
    play = chapel(name, **with_doses(name))
    play.set("Ruffian", vitality=0, health="dying")
    play.declare("Oriel", "power:0").roll("Oriel", name, 19)
    play.declare("Oriel", "power:0").roll("Oriel", name, 1)
    play.roll("Oriel", "Healing", *[1] * dice)
    now = play["Ruffian"].condition
    assert (now.vitality, now.health, now.prone) == (1 + dice, "up", True)
    assert (statuses(play, "Ruffian"), play.refusals("Oriel", "power:0")) == (["lost"], ["FP-2"])
    assert statuses(new_round(play, 9, 2, 1), "Ruffian") == ["coming"]


def test_first_aid_stabilizes_and_gives_1_vitality_once_a_fight():
    """FP-12: Wits 6 + Remedy 5."""
    play = chapel()
    play.set("Dummy", vitality=18)
    play.set("Ruffian", vitality=0, health="dying")
    assert goal(play, "Oriel", "first-aid") == 11
    for after in ((0, "stable"), (1, "up")):
        play.declare("Oriel", "first-aid").roll("Oriel", "Feat", 1)
        assert (vitality(play, "Ruffian"), play["Ruffian"].condition.health) == after
    assert (
        play.declare("Oriel", "first-aid").choose("Oriel", "Patient", "Ruffian").refused == "FP-12"
    )


def test_first_aid_without_remedy_on_the_sheet():
    """FP-12: Wits 6 + an assumed 0, or + a skill level that is typed."""
    play = chapel(remedy=None)
    play.set("Ruffian", vitality=0, health="dying")
    assert goal(play, "Oriel", "first-aid") == 6
    play.declare("Oriel", "first-aid").choose("Oriel", "Skill", "Other")
    assert play.roll("Oriel", "Feat", 9).total == 6 + 3
