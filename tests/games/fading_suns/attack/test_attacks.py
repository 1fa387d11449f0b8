"""Attacks, defences, weapons, shields and dying."""

import pytest

from tests.games.fading_suns.helpers import (
    cast,
    defence_refusal,
    defend,
    dummy,
    fight,
    gear,
    goal,
    midround,
    missed,
    new_round,
    phase,
    set_up,
    slots,
    statuses,
    vitality,
)
from tests.support.play import itemised, starter
from tracker.games.fading_suns.game import GAME
from tracker.games.fading_suns.model.facts import BLIND, COVER, DISTANCE, LIGHT


def hits(play, name):
    return play[name].condition.shield_hits


def parried(die):
    play = defend(fight("Corvin", "Diego").declare("Corvin", "strike"), "Diego", "parry")
    assert play.roll("Corvin", "Attack", 11).total == 13
    assert play.roll("Diego", "Parry", die).total == 16
    return play


def test_a_parry_and_a_shield():
    """FS-X09, FS-25, FS-26, FS-27, FS-29."""
    play = parried(4)
    assert play.roll("Corvin", "Damage", 1, 2, 3, 4, 4, 5, 6).vp == 2
    assert play.run.done
    assert (vitality(play, "Diego"), hits(play, "Diego")) == (10, 14)


def test_a_riposte_is_free():
    """FS-X09, FS-16, FS-38: it neither takes nor clears the parry's off balance."""
    play = parried(11)
    assert play.roll("Diego", "Attack", 19).total == 12
    assert play["Diego"].condition.off_balance.penalty == -2


def test_a_pulled_blow_slips_under_a_shield():
    """FS-X10, FS-28, FS-29."""
    play = fight("Diego", "Nasrin").declare("Diego", "strike")
    play.roll("Diego", "Attack", 13)
    assert play.question("Diego", "Pull the blow to").low == 1
    play.choose("Diego", "Pull the blow to", 1).roll("Diego", "Damage", 1, 2, 4, 5, 6)
    play.roll("Nasrin", "Armour", 1, 5, 5, 6)
    assert (vitality(play, "Nasrin"), hits(play, "Nasrin")) == (6, 10)


@pytest.mark.parametrize("called", [False, True])
def test_a_blaster_leaks_through_a_shield(called):
    """FS-X10, FS-29."""
    play = fight("Vesk", "Nasrin").declare("Vesk", "shot")
    assert play.roll("Vesk", "Attack", 9).total == 11
    play.roll("Vesk", "Damage", "5" if called else "1 2 2 3 4 5 6")
    if called:
        play.choose("Nasrin", "Blaster dice showing 1-2", 3)
    play.roll("Nasrin", "Armour", 3, 5, 6, 6)
    assert (vitality(play, "Nasrin"), hits(play, "Nasrin")) == (7, 9)


@pytest.mark.parametrize(
    ("armour", "left", "taken"), [("Padding", 10, 3), ("Padding", 0, 13), ("Jerkin", 10, 13)]
)
def test_a_shield_stops_its_maximum_unless_it_is_off(armour, left, taken):
    """FS-29."""
    play = fight("Diego", dummy(armour=gear(armour, dice=0), shield=gear("Standard shield")))
    play.set("Dummy", shield_hits=left)
    play.declare("Diego", "strike").roll("Diego", "Attack", 3)
    play.roll("Diego", "Damage", "=13")
    assert vitality(play, "Dummy") == 19 - taken


@pytest.mark.parametrize(("die", "dice"), [(2, 5), (3, 6), (13, 9), (14, 13)])
def test_the_books_victory_dice(die, dice):
    """FS-39, FS-40."""
    play = fight("Diego", vp_damage="dice").declare("Diego", "strike")
    play.roll("Diego", "Attack", die)
    assert (play.run.pending.plan.total, play.run.pending.plan.vp) == (dice, 0)


@pytest.mark.parametrize(("strength", "dice"), [(5, 0), (6, 1), (8, 1), (9, 2), (12, 3), (14, 3)])
def test_strength_adds_dice_to_close_attacks_only(strength, dice):
    """FS-27."""
    for offer, expected in (("strike", 4 + dice), ("shot", 2)):
        play = fight(cast("Ruffian", strength=strength), dummy()).declare("Ruffian", offer)
        play.roll("Ruffian", "Attack", 1)
        assert play.run.pending.plan.total == expected
        play.cancel()


def test_wound_penalties():
    """FS-30."""
    play = fight("Diego")
    found = []
    for left in (5, 4, 3, 2, 1):
        play.set("Diego", vitality=left)
        found.append(goal(play, "Diego", "strike"))
    assert found == [14, 12, 10, 8, 6]


def test_armour_lowers_dexterity_and_vigor_everywhere():
    """FS-02, FS-21."""
    play = set_up(cast("Diego", armour=gear("Chain"))).begin()
    assert play.roll("Diego", "Initiative", 5).total == 11
    play.roll("Ruffian", "Initiative", 1)
    assert (goal(play, "Diego", "strike"), goal(play, "Diego", "feat")) == (13, 10)


def test_rifle_fire_and_dying():
    """FS-X19, FS-31, FS-32, FS-33, FS-34."""
    play = set_up("Brakk", ["Ruffian", dummy()]).begin().choose("Brakk", "Opening action", "Aim")
    play.roll("Brakk", "Initiative", 10)
    play.roll("Ruffian", "Initiative", "=1")
    play.roll("Dummy", "Initiative", "=1")
    assert slots(play, "Brakk") == [13, 3]
    play.declare("Brakk", "aim").declare("Brakk", "burst-3", "Ruffian")
    play.choose("Ruffian", "Distance", 50).choose("Ruffian", "In cover", True)
    assert play.roll("Brakk", "Attack", 8).total == 8
    assert play.roll("Brakk", "Damage", 1, 2, 2, 3, 4, 4, 5, 6).vp == 4
    play.roll("Ruffian", "Armour", 3, 5)
    assert play.roll("Ruffian", "Survival", 12).total == 8
    assert (play["Brakk"].condition.weapons[0].shots, play["Brakk"].condition.aim) == (27, 0)
    assert statuses(play, "Ruffian") == ["lost"]
    for _ in range(4):
        new_round(play, 2, 1)
    assert (play.state.round, play["Ruffian"].condition.health) == (5, "dying")
    assert new_round(play, 2, 1)["Ruffian"].condition.health == "dead"


def downed(survival):
    play = fight("Diego", [dummy(), dummy("Friend")], at=(25, 1, 20))
    play.declare("Dummy", "gm-damage").choose("Dummy", "Damage", 30)
    play.roll("Dummy", "Survival", survival)
    return play


def test_a_20_or_a_later_hit_kills():
    """FS-31."""
    assert downed(20)["Dummy"].condition.health == "dead"
    play = downed(1).declare("Diego", "strike", "Dummy")
    play.roll("Diego", "Attack", 1)
    play.roll("Diego", "Damage", 0)
    assert play["Dummy"].condition.health == "dead"
    assert play.declare("Dummy", "gm-healing").choose("Dummy", "Healing", 3).refused == "FS-31"


@pytest.mark.parametrize(("die", "health"), [(6, "stable"), (7, "dying")])
def test_first_aid(die, health):
    """FS-31, FP-12."""
    play = downed(19).next().declare("Friend", "first-aid").choose("Friend", "Remedy (assumed)", 3)
    assert play.roll("Friend", "Feat", die).total == 6
    assert play["Dummy"].condition.health == health


def test_healing_brings_the_dying_back_for_the_next_round():
    play = downed(19).declare("Dummy", "gm-healing").choose("Dummy", "Healing", 3)
    assert play.refusals("Dummy", "move") == ["FS-05"]
    assert new_round(play, 1, 9, 1).active == "Dummy"


def test_typed_damage_meets_the_shield_and_armour_unless_unticked():
    """FS-27."""
    play = fight("Diego").declare("Diego", "gm-damage").choose("Diego", "Damage", 13)
    play.roll("Diego", "Armour", 1)
    assert (vitality(play, "Diego"), hits(play, "Diego")) == (8, 14)
    play.declare("Diego", "gm-damage").choose("Diego", "Damage", 6)
    play.choose("Diego", "Shield counts", False).choose("Diego", "Armour counts", False)
    assert vitality(play, "Diego") == 2


@pytest.mark.parametrize(("metres", "expected"), [(10, 15), (11, 13), (20, 13), (21, 11)])
def test_range(metres, expected):
    """FS-32."""
    play = fight("Nasrin")
    play.set_fact(DISTANCE, metres, "Nasrin", "Ruffian")
    assert goal(play, "Nasrin", "shot") == expected


def test_a_heavy_weapon():
    """FS-32."""
    assert goal(fight(cast("Nasrin", weapons=[gear("Broadsword")])), "Nasrin", "strike") == 10


def test_rate_shots_and_reloading():
    """FS-32."""
    play = fight(cast("Vesk", weapons=[gear("Blaster pistol", shots=1)]))
    missed(play, "Vesk", "Ruffian", offer="shot")
    assert play.refusals("Vesk", "shot") == ["FS-32", "FS-32"]
    play.declare("Vesk", "reload")
    assert play["Vesk"].condition.weapons[0].shots == 1
    assert "a round" in play.offer("Vesk", "shot").refusals[-1].reason
    assert new_round(play, 9, 1).refusals("Vesk", "shot") == []


def test_bursts():
    """FS-32, FS-34."""
    play = midround("Brakk").declare("Brakk", "burst-6")
    assert play.roll("Brakk", "Attack", 1).total == 10
    assert play.run.pending.plan.total == 10
    play.cancel()
    play = midround(cast("Brakk", shoot=2, weapons=[gear("Assault rifle", shots=5)]))
    assert play.refusals("Brakk", "burst-6") == ["FS-34", "FS-32"]


def test_aim_builds_to_three_and_any_other_action_loses_it():
    """FS-34."""
    play = fight("Nasrin", at=(75, 1)).next()
    for _ in range(4):
        play.declare("Nasrin", "aim")
    assert goal(play, "Nasrin", "shot") == 18
    play.declare("Nasrin", "move")
    assert goal(play, "Nasrin", "shot") == 15


def test_a_hipshot_is_only_the_first_shot():
    """FS-34."""
    play = fight("Nasrin")
    missed(play, "Nasrin", "Ruffian", offer="shot")
    assert play.refusals("Nasrin", "hipshot") == ["FS-34"]


def test_a_weapon_must_be_drawn():
    """FS-26, FS-34."""
    play = fight(cast("Diego", weapons=[gear("Rapier", in_hand=False)]), at=(15, 16))
    play.declare("Ruffian", "strike")
    assert defence_refusal(play, "Diego", "parry") == "FS-26"
    play.roll("Ruffian", "Attack", 19)
    assert play.refusals("Diego", "strike") == ["FS-34"]
    play.declare("Diego", "draw").next()
    assert (phase(play), goal(play, "Diego", "strike")) == (5, 14)


def test_a_feat_takes_any_pair_or_a_typed_goal():
    """FS-34."""
    play = fight("Diego").declare("Diego", "feat")
    play.choose("Diego", "Characteristic", "Wits").choose("Diego", "Skill", "Shoot")
    assert play.run.pending.plan.total == 9
    play.choose("Diego", "Characteristic", "Typed goal").choose("Diego", "Goal", 17)
    assert play.run.pending.plan.total == 17


@pytest.mark.parametrize(("light", "blind", "less"), [("dim", 0, 2), ("dark", 0, 4), ("dim", 1, 6)])
def test_sight_spoils_attacks_and_defences(light, blind, less):
    """FS-33."""
    play = fight("Diego", at=(15, 16))
    play.set_fact(LIGHT, light)
    play.set_fact(BLIND, bool(blind), "Diego")
    assert missed(play, "Ruffian", "Diego", "dodge") == 13 - less
    assert play.tile("Diego", "Strike").value == str(14 - 2 - less)


def test_prone_cover_and_the_off_hand():
    """FS-33."""
    play = fight("Vesk")
    play.set("Vesk", prone=True)
    play.set_fact(COVER, True, "Ruffian")
    assert play.tile("Vesk", "Dodge").value == "13"
    plan = play.declare("Vesk", "shot").choose("Vesk", "Off hand", True).run.pending.plan
    assert itemised(plan) == {"Dexterity": 7, "Shoot": 4, "Off hand": -4, "Cover": -2}
    play.cancel()
    assert goal(play, "Vesk", "strike") == 11
    play.declare("Vesk", "stand")
    assert goal(play, "Vesk", "strike") == 13


@pytest.mark.parametrize(
    ("offer", "kinds"),
    [("shot", "dodge"), ("strike", "dodge parry"), ("fist", "dodge parry block")],
)
def test_which_defences_meet_which_attacks(offer, kinds):
    """FS-26."""
    options = (
        fight("Ruffian", "Diego").declare("Ruffian", offer).question("Diego", "Defence").options
    )
    assert [option.id for option in options[:-1]] == kinds.split()


def test_double_then_add_then_cut():
    """FS-24, FS-26, FS-37: a critical 5 is 10, + 3, - 3, leaving 6 of the 16."""
    blocker = cast("Brakk", dexterity=1, fight=4, martial=["martial-block"])
    play = fight(cast("Oriel", fight=7, martial=["speed-fist"]), blocker)
    defend(play.declare("Oriel", "speed-fist"), "Brakk", "block").roll("Oriel", "Attack", 16)
    assert play.roll("Brakk", "Block", 5).total == 5
    assert play.notes[-1].text == "A hit by 6 successes: 2 VP"


def test_a_player_is_asked_for_a_defence_only_if_there_is_one():
    """FS-16."""
    play = fight("Ruffian", starter(GAME, "Diego").change(player=True), at=(25, 1))
    assert play.declare("Ruffian", "shot").waiting_for == ("Diego", "Defence")
    assert play.run.previewed.plan.total == 8
    defend(play, "Diego", "dodge").roll("Ruffian", "Attack", 19)
    assert play.declare("Ruffian", "shot").waiting_for == ("Ruffian", "Attack")


@pytest.mark.parametrize(
    ("total", "orders", "taken"),
    [(11, {}, "parry"), (9, {}, "decline"), (9, {"defence": "always"}, "parry")],
)
def test_the_gms_fighters_take_their_best_defence_but_keep_one_action(total, orders, taken):
    """FS-16."""
    play = fight("Diego", starter(GAME, "Ruffian").change(orders=orders), at=(15, total))
    assert play.declare("Diego", "strike").question("Ruffian", "Defence").value == taken


@pytest.mark.parametrize(("points", "taken", "left"), [(4, 4, 10), (5, 0, 9)])
def test_a_shield_trips_at_exactly_its_minimum(points, taken, left):
    """FS-29: a standard shield is 5/10, with 10 hits."""
    play = fight("Diego", dummy(shield=gear("Standard shield")))
    play.declare("Diego", "strike").roll("Diego", "Attack", 3)
    play.roll("Diego", "Damage", f"={points}")
    assert (vitality(play, "Dummy"), hits(play, "Dummy")) == (19 - taken, left)
