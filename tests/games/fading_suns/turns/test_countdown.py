"""Frenzy: totals, openings, slots, holding and jumping."""

import pytest

from tests.games.fading_suns.helpers import (
    cast,
    defence_refusal,
    defend,
    dummy,
    fight,
    gear,
    goal,
    initiative,
    missed,
    new_round,
    phase,
    set_up,
    slots,
    statuses,
    vitality,
)
from tests.support.play import itemised
from tracker.engine.gm import edits
from tracker.engine.play.questions import Grid
from tracker.games.fading_suns.game import GAME

RUFFIANS = [f"Ruffian {n}" for n in range(1, 5)]


def test_don_diego():
    """FS-X01, FS-02, FS-05, FS-11, FS-17, FS-23, FS-39."""
    play = set_up("Diego", ["Ruffian"] * 4).begin()
    play.choose("Diego", "Opening action", "Thrust")
    for ruffian in RUFFIANS:
        play.roll(ruffian, "Initiative", 9)
    play.roll("Diego", "Initiative", 6)
    assert (slots(play, "Diego"), slots(play, "Ruffian 4")) == ([22, 12, 2], [16, 6])

    assert play.declare("Diego", "thrust", "Ruffian 1").roll("Diego", "Attack", 12).total == 14
    play.roll("Diego", "Damage", 1, 2, 4, 3, 3)
    play.roll("Ruffian 1", "Armour", 5, 6)
    assert play.roll("Ruffian 1", "Survival", 5).total == 8
    assert (vitality(play, "Ruffian 1"), play["Ruffian 1"].condition.health) == (0, "stable")

    assert play.declare("Diego", "feat").choose("Diego", "Phase", 18).refused == "FS-11"
    assert play.choose("Diego", "Phase", 17).roll("Diego", "Feat", 7).total == 9
    assert (phase(play), statuses(play, "Diego")) == (16, ["spent", "spent", "coming"])
    for ruffian in RUFFIANS[1:]:
        play.declare(ruffian, "move")
    assert (play.active, phase(play)) == ("Ruffian 2", 6)

    play.declare("Diego", "feat").choose("Diego", "Phase", 7)
    assert play.roll("Diego", "Feat", 7).total == 7
    assert play.log[-1].results == ("critical, 4 VP",)
    for ruffian, die in zip(RUFFIANS[1:], (15, 11, 19), strict=True):
        play.declare(ruffian, "shot")
        assert defence_refusal(play, "Diego") == "FS-17"
        assert play.roll(ruffian, "Attack", die).total == 8
    assert vitality(play, "Diego") == 10
    assert [entry.moment for entry in play.log if entry.name == "Diego"][-3:] == ["22", "17", "7"]


def test_totals():
    """FS-X02, FS-03, FS-06: wounds count once, the opening twice."""
    play = set_up("Oriel", "Brakk")
    play.set("Brakk", vitality=2)
    play.begin().choose("Brakk", "Opening action", "Aim")
    play.roll("Oriel", "Initiative", 8)
    plan = play.roll("Brakk", "Initiative", 1)
    assert itemised(plan) == {"Wits": 4, "Dexterity": 5, "Aim": -6, "Wounded": -6}
    assert slots(play, "Oriel") == [20, 10]
    assert (play["Brakk"].turn.initiative, slots(play, "Brakk")) == (-2, [0])


@pytest.mark.parametrize(("times", "total"), [(1, 20), (2, 22), (3, 24)])
def test_the_multiplier(times, total):
    """FS-X02, FS-03."""
    play = set_up("Diego", initiative_multiplier=times).begin()
    play.choose("Diego", "Opening action", "Thrust").roll("Diego", "Initiative", 6)
    play.roll("Ruffian", "Initiative", 1)
    assert slots(play, "Diego")[0] == total


def thrusting(other=1):
    play = set_up("Diego").begin().choose("Diego", "Opening action", "Thrust")
    return initiative(play, 22, other)


def test_the_opening_binds_only_the_first_slots_attacks():
    """FS-X02, FS-04."""
    play = thrusting()
    assert play.refusals("Diego", "slash") == play.refusals("Diego", "strike") == ["FS-04"]
    assert play.refusals("Diego", "feat") == []
    play.declare("Diego", "move")
    assert (phase(play), play.refusals("Diego", "slash")) == (12, [])


def test_a_weapons_modifier_is_part_of_the_opening():
    """FS-03, FS-04."""
    play = set_up(cast("Diego", weapons=[gear("Spear")])).begin()
    plan = play.choose("Diego", "Opening action", "Thrust").roll("Diego", "Initiative", 1)
    assert itemised(plan)["Thrust"] == 6


def test_the_refusal_offers_to_retime():
    """FS-04: 12 + 6 - 4, and the Ruffian at 16 now goes first."""
    play = thrusting(other=16)
    remedy = play.offer("Diego", "slash").refusals[0].remedy
    assert remedy.label == "Re-time to 14"
    play.start(remedy.move)
    assert (slots(play, "Diego"), play.active) == ([14, 4], "Ruffian")
    play.next()
    assert (play.active, play.refusals("Diego", "slash")) == ("Diego", [])


def test_the_opening_may_be_made_faster_only_before_the_countdown():
    """FS-04."""
    play = fight("Diego", at=(14, 16))
    play.declare("Diego", "opening").choose("Diego", "Opening action", "Thrust")
    assert (play.active, phase(play)) == ("Diego", 18)
    play = fight("Diego", at=(14, 16)).next()
    play.declare("Diego", "opening").choose("Diego", "Opening action", "Thrust")
    assert play.refused == "FS-04"


def test_each_round_is_one_grid_that_keeps_the_openings():
    """FS-01."""
    play = thrusting()
    while not play.next().waiting_for:
        pass
    assert isinstance(play.run.pending, Grid)
    assert [chip.value for chip in play.run.pending.chips] == ["thrust:0", "none"]
    initiative(play, 8, 3)
    assert (play.state.round, slots(play, "Diego")) == (2, [8])


def test_a_third_jump():
    """FS-X03, FS-06, FS-12."""
    play = set_up("Nasrin").begin().choose("Nasrin", "Opening action", "Hipshot")
    play.roll("Nasrin", "Initiative", 10)
    play.roll("Ruffian", "Initiative", "=33")
    assert slots(play, "Nasrin") == [31, 21, 11, 1]
    assert (phase(play), play.refusals("Nasrin", "feat")) == (33, ["FS-11"])
    play.next()
    assert play.declare("Nasrin", "hipshot").roll("Nasrin", "Attack", 19).total == 14
    for at, expected in ((26, 9), (16, 7), (6, 5)):
        play.declare("Nasrin", "feat").choose("Nasrin", "Phase", at)
        assert play.roll("Nasrin", "Feat", 19).total == expected
        assert play.refusals("Nasrin", "hold") == ["FS-09"]
        play.next()


def test_low_totals_share_phase_0_and_wounds_move_nothing():
    """FS-06: the higher total goes first, whatever the Wits."""
    play = fight("Nasrin", at=(-3, 0))
    assert (play.active, slots(play, "Nasrin")) == ("Ruffian", [0])
    assert play.refusals("Nasrin", "move") == ["FS-07"]
    play = fight("Diego", at=(15, 20))
    play.set("Diego", vitality=1)
    assert slots(play, "Diego") == [15, 5]


def test_a_newcomer_loses_the_slots_passed():
    """FS-06."""
    play = fight("Diego", at=(15, 1))
    initiative(play.add(cast("Vesk"), side=2), 22)
    assert (statuses(play, "Vesk"), play.active) == (["lost", "coming", "coming"], "Diego")


def holding():
    play = fight("Diego", at=(19, 12)).declare("Diego", "hold")
    assert (play.active, phase(play)) == ("Ruffian", 12)
    return play


def test_a_held_dodge_costs_no_balance():
    """FS-X04, FS-09, FS-13."""
    play = defend(holding().declare("Ruffian", "strike"), "Diego", "dodge")
    assert play.roll("Ruffian", "Attack", 6).total == 8
    assert play.roll("Diego", "Dodge", 9).total == 13
    assert play.log[-1].results == ("dodged",)
    assert (phase(play), goal(play, "Diego", "strike")) == (9, 14)


def test_an_unused_hold_is_lost_as_the_next_slot_begins():
    """FS-X04, FS-09."""
    play = holding().next().next()
    assert (phase(play), statuses(play, "Diego")) == (9, ["lost", "coming"])


def test_a_holder_spends_the_held_action_rather_than_jump():
    """FS-10: phase 12 is within reach of slot 9."""
    play = holding()
    shortcut = GAME.actions.cut_in(play.state, play.id("Diego"))
    assert shortcut.label == "Use held action"
    assert play.start(shortcut.move).roll("Diego", "Attack", 19).total == 14
    assert (statuses(play, "Diego"), play.active) == (["spent", "coming"], "Ruffian")
    assert GAME.actions.cut_in(play.state, play.id("Diego")).label == "Jump −4"


def test_a_held_last_slot_is_lost_with_the_round():
    """FS-10."""
    play = fight("Diego", at=(9, 2)).declare("Diego", "hold")
    assert play.offer("Diego", "strike").refusals == ()
    new_round(play, 5, 8)
    assert "Diego loses the held action" in [entry.title for entry in play.log]
    assert statuses(play, "Diego") == ["coming"]


def test_a_jump_is_one_click_and_comes_just_before_whoever_is_up():
    """FS-11, FS-13: at 17, the Ruffian's slot 16 is not yet of this phase."""
    play = fight("Diego", at=(22, 16)).declare("Diego", "move")
    play.apply()
    play.start(GAME.actions.cut_in(play.state, play.id("Diego")).move)
    assert defend(play, "Ruffian", "dodge").roll("Diego", "Attack", 19).total == 10
    assert play["Ruffian"].condition.off_balance.penalty == -2
    assert (play.log[-1].moment, phase(play)) == ("17", 6)


def test_a_jump_into_an_occupied_phase_waits_for_higher_wits():
    """FS-07, FS-11: the Ruffian's window opens at 12."""
    play = fight("Diego", at=(12, 17)).declare("Ruffian", "move")
    assert play.refusals("Ruffian", "strike") == ["FS-07"]
    play.declare("Diego", "move")
    play.declare("Ruffian", "strike").choose("Ruffian", "Phase", 12)
    assert play.roll("Ruffian", "Attack", 19).total == 4


def test_two_dodges_carry_over():
    """FS-X05, FS-13, FS-14, FS-15, FS-17."""
    play = fight("Diego", ["Ruffian"] * 2, at=(14, 17, 16))
    assert missed(play, "Ruffian 1", "Diego", "dodge") == 13
    assert missed(play, "Ruffian 2", "Diego", "dodge") == 11
    assert phase(play) == 7
    play.declare("Ruffian 1", "strike")
    assert defence_refusal(play, "Diego") == "FS-17"
    play.cancel()
    while not play.next().waiting_for:
        pass
    play.roll("Diego", "Initiative", 8)
    play.roll("Ruffian 1", "Initiative", 1)
    play.roll("Ruffian 2", "Initiative", 1)
    assert (slots(play, "Diego"), play["Diego"].turn.early_defences) == ([20, 10], 0)
    assert play.declare("Diego", "strike").roll("Diego", "Attack", 19).total == 10
    assert goal(play, "Diego", "strike") == 14


def test_borrowing():
    """FS-X05, FS-17: once a round, and with no opening named."""
    play = fight("Diego", ["Ruffian"] * 2, at=(14, 17, 16), borrowing=True)
    goals = [missed(play, f"Ruffian {n}", "Diego", "dodge") for n in (1, 2, 1)]
    assert goals == [13, 11, 9]
    play.declare("Ruffian 2", "strike")
    assert defence_refusal(play, "Diego") == "FS-17"
    play.cancel()
    assert not play.next().asked("Diego", "Opening action")
    initiative(play, 20, 1, 1)
    assert (statuses(play, "Diego"), phase(play)) == (["spent", "coming"], 10)
    assert goal(play, "Diego", "strike") == 8


@pytest.mark.parametrize(("lasts", "at_2"), [("action", 14), ("round", 12)])
def test_dodge_then_jump(lasts, at_2):
    """FS-X06, FS-15: having been suffered, it does not carry over."""
    play = fight("Diego", at=(22, 25), off_balance=lasts)
    missed(play, "Ruffian", "Diego", "dodge")
    play.declare("Diego", "strike").choose("Diego", "Phase", 17)
    assert play.roll("Diego", "Attack", 19).total == 8
    play.next().next()
    assert (phase(play), goal(play, "Diego", "strike")) == (2, at_2)
    assert goal(new_round(play, 9, 1), "Diego", "strike") == 14


def test_off_balance_outlasts_lost_slots_but_not_the_next_round():
    """FS-15."""
    play = fight("Diego", at=(14, 17))
    missed(play, "Ruffian", "Diego", "parry")
    assert goal(new_round(play, 9, 1), "Diego", "strike") == 12
    assert goal(new_round(play, 9, 1), "Diego", "strike") == 14


def test_an_unrolled_action_clears_off_balance():
    """FS-15."""
    play = fight("Diego", at=(25, 26))
    missed(play, "Ruffian", "Diego", "dodge")
    play.next().declare("Diego", "move").next()
    assert (phase(play), goal(play, "Diego", "strike")) == (5, 14)


def test_a_defence_paid_with_this_phases_slot_costs_no_balance():
    """FS-13, FS-16."""
    play = fight("Diego", at=(15, 15))
    missed(play, "Diego", "Ruffian", "dodge")
    assert statuses(play, "Ruffian") == ["spent", "coming"]
    assert play["Ruffian"].condition.off_balance.penalty == 0


def test_something_else_takes_the_slot_and_its_penalty():
    """FS-11, FS-21."""
    play = fight("Diego", dummy(), at=(22, 16)).declare("Diego", "move")
    play.declare("Diego", "something-else").choose("Diego", "Spend the action", True)
    assert play.choose("Diego", "Roll a trait", True).roll("Diego", "Feat", 3).total == 9
    assert (statuses(play, "Diego"), play.active) == (["spent", "spent", "coming"], "Dummy")


def test_correcting_initiative_moves_the_slots():
    play = fight("Diego", at=(9, 12))
    play.do(edits.set_value(play["Diego"], "condition", "turn.initiative", 21))
    assert (slots(play, "Diego"), play.active) == ([21, 11, 1], "Diego")
    assert play.offer("Diego", "slash").refusals[0].remedy.label == "Re-time to 17"
