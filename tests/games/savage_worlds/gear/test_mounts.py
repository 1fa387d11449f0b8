"""SP-19. Unless stated, all have d6, Parry 5 and Toughness 5."""

import pytest

from tests.games.savage_worlds.helpers import (
    SHAKEN,
    TABLES,
    apart,
    armour,
    deal,
    extra,
    fight,
    harm,
    health,
    hero,
    next_round,
    pending,
    table,
    weapon,
)
from tracker.games.savage_worlds.rules.stats import MOUNTED


def mounted(riding=8, mount="Horse", **sheet):
    skills = [{"name": "Riding", "die": riding}]
    rider = hero("A", bennies=0, skills=skills, **{"weapons": [weapon("Lance")], **sheet})
    foe = extra("B", weapons=[weapon("Mace")], armour=armour("Chain"))
    play = fight([rider, extra("Horse", pace=8)], foe)
    play.declare("A", "mount").choose("A", "Mount", mount).apply()
    return play


def is_mounted(play):
    return play["A"].effect(MOUNTED) is not None


@pytest.mark.parametrize(("riding", "roll"), [(None, "d4 −2"), (6, "d6"), (12, "d10")])
def test_a_rider_fights_with_the_lower_of_fighting_and_riding(riding, roll):
    play = mounted(riding, fighting=10)
    assert play.offer("A", "attack").detail_text == roll
    assert pending(play.declare("A", "attack")).dice_text == roll


@pytest.mark.parametrize(("known", "to_hit"), [("", -2), ("Steady Hands", 0)])
def test_shooting_from_the_saddle(known, to_hit):
    features = [each for each in TABLES.features if each.name == known]
    play = mounted(shooting=6, weapons=[weapon("Bow")], features=features)
    assert pending(play.declare("A", "shoot")).total == to_hit


@pytest.mark.parametrize(("inches", "added", "toughness"), [(8, 4, 5), (5, 0, 7)])
def test_a_charge_adds_4_and_gives_a_lance_its_ap(inches, added, toughness):
    play = mounted(strength=8)
    apart(play, "A", "B", inches)
    play.declare("A", "attack").roll("A", "Attack", "=5")
    assert (pending(play).total, pending(play).toughness) == (added, toughness)


def test_a_rider_has_the_mount_s_pace_until_dismounting():
    assert mounted(mount="One with no card").tile("A", "Pace").value == "10"
    play = mounted()
    assert play.tile("A", "Pace").value == "8"
    assert play.declare("A", "dismount").tile("A", "Pace").value == "6"


def test_a_mount_acts_on_its_rider_s_card():
    play = next_round(mounted(), "B", "A")
    assert play["Horse"].condition.card == play["A"].condition.card
    assert len(play.state.timeline.dealt) == 2


@pytest.mark.parametrize("struck", ["A", "Horse"])
@pytest.mark.parametrize(("face", "stays"), [(4, True), (3, False)])
def test_riding_keeps_the_seat_when_either_is_shaken(struck, face, stays):
    play = harm(mounted(), struck, 5)
    play.roll("A", "Riding", face, 2)
    assert play.run.done
    assert (is_mounted(play), play["A"].condition.prone) == (stays, not stays)


def test_a_fall_at_a_run_deals_2d6():
    play = mounted()
    play.set("A", ran=3)
    harm(play, "Horse", 5).roll("A", "Riding", 2, 2)
    assert play.roll("A", "Fall from the saddle", 2, 3).dice == (6, 6)
    assert health(play, "A") == SHAKEN


def test_a_rider_leaps_clear_of_a_fallen_mount_or_one_that_leaves():
    play = harm(mounted(), "Horse", 9)
    play.roll("A", "Riding", 4, 2)
    assert (is_mounted(play), play["A"].condition.prone) == (False, False)
    play = mounted()
    play.remove("Horse")
    assert not is_mounted(play)


def test_a_rider_may_be_mounted_before_the_first_deal():
    play = table([hero("A"), extra("Horse")], extra("B"))
    play.declare("A", "mount").choose("A", "Mount", "Horse")
    deal(play.begin()).apply()
    assert is_mounted(play)
    assert play["Horse"].condition.card == play["A"].condition.card
    assert "Mounted on Horse" in str(play.face("A"))
