"""Grenades, fire, falls and stunners."""

import pytest

from tests.games.fading_suns.helpers import (
    cast,
    dummy,
    fight,
    gear,
    initiative,
    new_round,
    statuses,
    vitality,
)
from tests.support.odds import odds
from tracker.engine.state.moves import NOBODY
from tracker.games.fading_suns.model.facts import DISTANCE


def brakk(weapon):
    return cast("Brakk", throwing=4, weapons=[gear(weapon)])


def shoot(weapon, foe, die=1, others=(1,)):
    play = fight(brakk(weapon), foe, at=(9, *others)).declare("Brakk", "shot")
    play.roll("Brakk", "Attack", die)
    return play


def to_round_end(play):
    while play.next().waiting_for is None:
        pass
    return play


def test_grenade():
    """FP-X03, FP-7, FP-8."""
    play = fight(brakk("Grenade"), ["Ruffian", "Diego", "Nasrin"], at=(9, 3, 2, 1))
    play.set_fact(DISTANCE, 8, "Brakk", "Ruffian")
    play.declare("Brakk", "shot", "Ruffian")
    assert not play.asked("Ruffian", "Defence")
    assert (play.roll("Brakk", "Attack", 5).total, vitality(play, "Ruffian")) == (7, 9)
    caught = {"Ruffian": 1, "Diego": 3, "Nasrin": 5}
    to_round_end(play).choose(NOBODY, "Caught", caught)
    for name, metres in caught.items():
        play.choose(NOBODY, f"{name} at", metres)
    play.choose(NOBODY, "Grenade", "It bursts")
    play.roll("Brakk", "Blast", 1, 1, 2, 2, 3, 3, 4, 4, 4, 5, 6, 6)
    play.roll("Ruffian", "Armour", 1, 5)
    play.roll("Nasrin", "Armour", 1, 2, 5, 6)
    assert [vitality(play, name) for name in caught] == [2, 10, 7]
    assert [play[name].condition.shield_hits for name in ("Diego", "Nasrin")] == [14, 10]


def test_after_a_miss_the_gm_says_who_is_caught():
    """FP-8."""
    play = to_round_end(shoot("Grenade", dummy(), die=19))
    assert play.question(NOBODY, "Caught").value == ()
    assert play.choose(NOBODY, "Grenade", "It bursts").waiting_for == (NOBODY, "Initiative")
    assert {chip.label for chip in play.run.pending.chips} == {"Opening action"}


def test_a_live_grenade_outlasts_its_thrower():
    """FP-8."""
    play = shoot("Grenade", dummy())
    play.set("Brakk", vitality=0, health="stable")
    assert play.state.stage == "fighting"
    to_round_end(play).choose(NOBODY, "Grenade", "It bursts").roll("Brakk", "Blast", "=8")
    assert (vitality(play, "Dummy"), play.state.stage) == (11, "over")


def test_a_wire_grenade_halves_armour_dice_rounding_down():
    """FP-7: studded armour has 5."""
    play = to_round_end(shoot("Wire grenade", dummy(armour=gear("Studded"))))
    assert play.question(NOBODY, "Dummy at").high == 3
    play.choose(NOBODY, "Wire grenade", "It bursts").roll("Brakk", "Blast", "=8")
    assert play.run.pending.plan.total == 2


def test_a_missile_bursts_at_once_with_no_vp():
    """FP-7, FP-8."""
    play = shoot("Missile launcher", dummy(), die=11).choose(
        NOBODY, "Missile launcher", "It bursts"
    )
    assert play.roll("Brakk", "Blast", *[1] * 10, *[6] * 8).total == 18
    assert vitality(play, "Dummy") == 9


def test_flamegun():
    """FP-X04, FP-10."""
    play = fight(brakk("Flamegun"), "Diego", at=(9, 1)).declare("Brakk", "shot")
    assert play.roll("Brakk", "Attack", 7).total == 13
    play.roll("Brakk", "Damage", 1, 1, 3, 4, 6)
    assert (vitality(play, "Diego"), play["Diego"].condition.shield_hits) == (8, 14)
    to_round_end(new_round(play, 9, 1)).roll("Diego", "Burning", 1, 2, 5)
    play.roll("Diego", "Armour", 2, 3, 5, 6)
    assert vitality(play, "Diego") == 7
    to_round_end(initiative(play, 9, 1)).roll("Diego", "Burning", 5, 5, 6)
    assert (vitality(play, "Diego"), play["Diego"].condition.burning_since) == (7, None)


def test_the_odds_of_fire_against_what_stops_all_else():
    """FP-10: a hit, 13 in 20, with any 1 among five dice."""
    wall = dummy(shield=gear("Battle shield", minimum=1))
    play = fight(brakk("Flamegun"), wall, at=(9, 1)).declare("Brakk", "shot")
    assert odds(play).figures["Wounds"] == pytest.approx(0.65 * (1 - (5 / 6) ** 5))


def test_a_typed_total_of_fire_asks_for_the_1s_and_anyone_puts_it_out():
    """FP-10, FP-11."""
    play = shoot("Flamegun", ["Diego", "Ruffian"], others=(1, 2))
    play.roll("Brakk", "Damage", "=6")
    assert vitality(play.choose("Diego", "Fire dice showing 1", 1), "Diego") == 9
    play.declare("Ruffian", "put-out")
    assert (play["Diego"].condition.burning_since, statuses(play, "Ruffian")) == (None, ["spent"])


def hazard(name, foe):
    play = fight(foe, "Ruffian", at=(9, 1)).declare(NOBODY, "hazard").choose(NOBODY, "Hazard", name)
    return play.choose(NOBODY, "Targets", ["Dummy"])


def test_open_flames_come_each_round_and_their_dice_can_be_retyped():
    """FP-11."""
    play = hazard("Open flames", dummy())
    assert play.run.pending.plan.total == 3
    play.choose(NOBODY, "Dice", 2).roll("Dummy", "Damage", 1, 2)
    assert (vitality(play, "Dummy"), play["Dummy"].condition.burning_since) == (17, 1)
    to_round_end(play).roll("Dummy", "Damage", 1, 3)
    assert vitality(play, "Dummy") == 15


@pytest.mark.parametrize(("metres", "lost"), [(2, 0), (6, 4), (7, 0)])
def test_a_fall_meets_the_shield_but_no_armour(metres, lost):
    """FP-11."""
    play = hazard("Fall", cast("Diego", called="Dummy")).choose(NOBODY, "Metres", metres)
    if metres > 2:
        play.roll("Dummy", "Damage", *[1] * (metres - 2))
    assert (vitality(play, "Dummy"), play["Dummy"].condition.prone) == (10 - lost, True)


@pytest.mark.parametrize(
    ("damage", "die", "after"),
    [
        (4, 3, ("up", False)),
        (4, 19, ("up", True)),
        (5, 19, ("stable", False)),
        (1, 20, ("stable", False)),
    ],
)
def test_a_stunner(damage, die, after):
    """FP-14: Endurance 4."""
    play = shoot("Stunner", dummy(endurance=4))
    play.roll("Brakk", "Damage", f"={damage}")
    assert play.roll("Dummy", "Stun", die).total == 8 - 2 * (damage == 5)
    assert (play["Dummy"].condition.health, play["Dummy"].stunned) == after


@pytest.mark.parametrize("method", ["frenzy", "book"])
def test_the_stunned_neither_act_nor_defend_this_round_or_next(method):
    """FP-14."""
    play = fight(brakk("Stunner"), dummy(), at=(9, 1), method=method).declare("Brakk", "shot")
    play.roll("Brakk", "Attack", 1)
    play.roll("Brakk", "Damage", "=1")
    play.roll("Dummy", "Stun", 19)
    assert statuses(play, "Dummy") == ["lost"]
    new_round(play, 9).declare("Brakk", "shot")
    assert play.question("Dummy", "Defence").options[0].refusal.rule == "FP-14"
    play.cancel()
    assert statuses(new_round(play, 9, 1), "Dummy") == ["coming"]
