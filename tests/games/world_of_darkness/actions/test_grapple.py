"""Grapples, chokes and binds."""

import pytest

from tests.games.world_of_darkness.helpers import (
    ARMOUR,
    act,
    chips,
    edit,
    fight,
    grappling,
    next_turn,
    one,
    places,
    roll,
    rounds,
    track,
    until,
    weapon,
)
from tests.support.play import itemised


def holds(play, name):
    return play[name].condition.holds


def test_grapplers_can_only_overpower_or_break_free():
    """WD-23."""
    play = grappling("Gregor", "Thug")
    for offer in ("attack", "move", "run", "dodge", "all-out", "grab"):
        assert play.refusals("Gregor", offer) == ["WD-23"]
    assert play.declare("Gregor", "overpower", "Lookout").refused == "WD-23"
    play.cancel()
    assert (act(play, "Gregor", "overpower", "Thug", 2), track(play, "Thug")) == (4, "2B")
    assert act(play, "Thug", "break-free", "Gregor", 1) == 1
    assert holds(play, "Thug") == holds(play, "Gregor") == ()


def test_several_holders():
    """WD-23."""
    play = fight(["Thug", "Gregor"], "Dario")
    act(play, "Thug", "grab", "Dario", 1)
    act(play, "Gregor", "grab", "Dario", 1)
    assert act(play, "Dario", "break-free", "Thug", 1) == 8 - 4 - 1
    assert holds(play, "Gregor") == ()


def test_overpowering_to_fall_and_to_disarm():
    """WD-24."""
    play = grappling("Gregor", "Thug")
    act(play, "Gregor", "overpower", "Thug", 1, Move="Both fall prone")
    assert [play[name].condition.prone for name in ("Gregor", "Thug")] == [True, True]
    act(next_turn(play), "Gregor", "overpower", "Thug", 1, Move="Disarm")
    assert (places(play, "Thug"), track(play, "Thug")) == (["dropped", "stowed"], "")


def test_a_small_weapon_drawn_used_turned_and_turned_back():
    """WD-24."""
    play = grappling(one("Dario", weapons=[weapon("Pistol", "stowed")]), "Thug")
    act(play, "Dario", "overpower", "Thug", Move="Use a weapon")
    assert play.refused == "WD-24"
    roll(play.choose("Dario", "Move", "Draw a weapon"), 1)
    assert act(next_turn(play), "Dario", "overpower", "Thug", 1, Move="Use a weapon") == 7
    act(play, "Thug", "overpower", "Dario", 1, Move="Turn a weapon")
    act(next_turn(play), "Dario", "overpower", "Thug", Move="Use a weapon")
    assert play.refused == "WD-24"
    roll(play.choose("Dario", "Move", "Turn a weapon"), 0)
    assert act(play, "Thug", "overpower", "Dario", 2, Move="Use a weapon") == 3
    assert (track(play, "Thug"), track(play, "Dario"), rounds(play, "Dario")) == ("1L", "2L", [16])
    act(next_turn(play), "Dario", "overpower", "Thug", 1, Move="Turn a weapon")
    act(play, "Thug", "overpower", "Dario", Move="Use a weapon")
    assert play.refused == "WD-24"


def test_a_human_shield():
    """WD-24."""
    play = grappling("Gregor", ["Thug", "Ruth"], yards=10)
    act(play, "Gregor", "overpower", "Thug", 1, Move="Human shield")
    play.choose("Gregor", "Concealment gained", 3)
    until(play, "Ruth").declare("Ruth", "attack", "Gregor")
    assert itemised(play.run.pending.plan)["Concealment"] == -3


def test_immobilizing():
    """WD-24."""
    play = grappling("Gregor", "Thug")
    act(play, "Gregor", "overpower", "Thug", 2, Move="Immobilize")
    assert (play.refusals("Thug", "overpower"), play.tile("Thug", "Defense").value) == (
        ["WD-24"],
        "0",
    )
    act(play, "Thug", "break-free", "Gregor", 2)
    assert "Immobilized by Gregor" in chips(next_turn(next_turn(play)), "Thug")
    act(play.next(), "Thug", "break-free", "Gregor", 3)
    assert holds(play, "Thug") == ()


def test_any_other_action_ends_the_pin():
    """WD-24."""
    play = grappling("Gregor", "Thug")
    act(play, "Gregor", "overpower", "Thug", 2, Move="Immobilize")
    act(next_turn(play), "Gregor", "overpower", "Thug", 0)
    assert play.refusals("Thug", "overpower") == []


def test_armour_resists_only_damage_and_celerity_only_the_grab():
    """WD-25."""
    play = fight("Gregor", one("Isolde", armour=ARMOUR["Vest"])).declare("Isolde", "celerity")
    assert act(play, "Gregor", "grab", "Isolde", 1) == 7 - 3 - 2
    next_turn(play).declare("Isolde", "celerity")
    assert act(play, "Gregor", "overpower", "Isolde", 0, Move="Immobilize") == 5
    assert act(next_turn(play), "Gregor", "overpower", "Isolde", 0) == 4


def test_sprawl_hinders_no_escape():
    """WD-83."""
    play = grappling("Mei", "Gregor").next()
    assert (act(play, "Gregor", "break-free", "Mei", 0), play["Mei"].turn.style) == (4, "")


def test_a_takedown_keeps_both_down_until_the_hold_breaks():
    """WD-84."""
    play = fight("Mei", "Thug")
    act(play, "Mei", "takedown", "Thug", 1, Takedown="Take down")
    assert next_turn(play).refusals("Mei", "stand") == ["WD-84"]
    act(play.next(), "Thug", "break-free", "Mei", 1)
    assert until(next_turn(play), "Thug").refusals("Thug", "stand") == []


@pytest.mark.parametrize("lapse", ["fails", "skips"])
def test_a_chokehold_must_be_kept_up(lapse):
    """WD-85."""
    play = grappling("Mei", "Dario")
    act(play, "Mei", "chokehold", "Dario", 1)
    assert holds(next_turn(play), "Dario")[0].choke_count == 1
    if lapse == "fails":
        act(play, "Mei", "chokehold", "Dario", 0)
    assert holds(next_turn(play), "Dario")[0].choke_count == 0


def test_a_submission_hold_makes_every_action_hurt():
    """WD-88."""
    play = grappling("Mei", "Thug")
    act(play, "Mei", "submission-hold", "Thug", 6)
    for _ in range(3):
        act(until(play, "Thug"), "Thug", "break-free", "Mei", 0)
    assert track(play, "Thug") == "2L"


def test_a_submission_hold_needs_more_than_size_and_some_bones():
    """WD-88."""
    play = grappling("Mei", "Thug")
    act(play, "Mei", "submission-hold", "Thug", 5)
    act(play, "Thug", "break-free", "Mei", 0)
    act(next_turn(play), "Mei", "submission-hold", "Thug", 3, Hold="Damage")
    assert track(play, "Thug") == "1L 2B"
    edit(play, "Thug", boneless=True)
    assert next_turn(play).refusals("Mei", "submission-hold") == ["WD-88"]


@pytest.mark.parametrize(
    ("successes", "ticked", "hurt", "locked"),
    [(5, True, "1L", "grappling"), (4, True, "", ""), (5, False, "", "")],
)
def test_a_plain_overpower_that_immobilizes_is_a_submission_hold(successes, ticked, hurt, locked):
    """WD-88, WD-35."""
    play = grappling("Mei", one("Thug", size=4))
    act(play, "Mei", "overpower", "Thug", Move="Immobilize")
    roll(play if ticked else play.choose("Mei", "Submission Hold", False), successes)
    assert (holds(play, "Thug")[0].pin_successes, play["Mei"].turn.style) == (successes, locked)
    act(play, "Thug", "break-free", "Mei", 0)
    assert track(play, "Thug") == hurt


@pytest.mark.parametrize(
    ("ticks", "hurt", "locked"),
    [({}, "3B", ""), ({"First_success_lethal": True}, "1L 2B", "grappling")],
)
def test_a_plain_overpower_offers_the_first_point_as_lethal(ticks, hurt, locked):
    """WD-88, WD-35."""
    play = grappling("Mei", "Thug")
    act(play, "Mei", "overpower", "Thug", 3, **ticks)
    assert (track(play, "Thug"), play["Mei"].turn.style) == (hurt, locked)


@pytest.mark.parametrize(
    ("boneless", "style", "rule"), [(True, "open", "WD-88"), (False, "kung_fu", "WD-35")]
)
def test_a_plain_overpower_is_no_way_round_bones_or_the_lock(boneless, style, rule):
    """WD-88, WD-35."""
    play = grappling("Mei", one("Thug", boneless=boneless)).declare("Mei", f"style:{style}")
    act(play, "Mei", "overpower", "Thug", First_success_lethal=True)
    assert play.refused == rule
    roll(play.choose("Mei", "Move", "Immobilize"), 6)
    act(play, "Thug", "break-free", "Mei", 0)
    assert track(play, "Thug") == ""


def test_a_submission_hold_takes_four_dots():
    """WD-88, WD-34."""
    play = grappling(one("Mei", styles={"grappling": 3}), "Thug")
    assert not play.declare("Mei", "overpower", "Thug").asked("Mei", "First success lethal")
    roll(play.choose("Mei", "Move", "Immobilize"), 6)
    act(play, "Thug", "break-free", "Mei", 0)
    assert track(play, "Thug") == ""


def test_a_chokehold_is_among_the_moves_of_a_plain_overpower():
    """WD-85."""
    play = grappling("Mei", "Thug")
    act(play, "Mei", "overpower", "Thug", 1, Move="Chokehold")
    assert (holds(play, "Thug")[0].choke_count, play["Mei"].turn.style) == (1, "grappling")
    play = grappling("Mei", "Gregor")
    act(play, "Mei", "overpower", "Gregor", Move="Chokehold")
    assert play.refused == "WD-85"


def chained():
    play = fight("Kazan", "Thug")
    assert act(play, "Kazan", "outside-choke", "Thug", 1) == 3 + 4 + 1 - 2
    return play


@pytest.mark.parametrize(("successes", "wakes"), [(0, 4), (3, 6)])
def test_outside_choke(successes, wakes):
    """WD-60, WD-61, WD-86."""
    play = chained()
    assert act(play, "Thug", "break-free", "Kazan", 0) == 5 - 4
    assert act(next_turn(play), "Kazan", "outside-choke", "Thug", 0) == 3 + 4 + 1 - 3
    assert act(play, "Thug", "overpower", "Kazan", 0) == 5 - 3 - 1
    act(next_turn(play), "Kazan", "outside-choke", "Thug", successes)
    assert (track(play, "Thug"), play.face("Thug").fallen) == ("1B", f"Out until turn {wakes} ends")
    assert act(next_turn(play), "Kazan", "choke-on", "Thug", 1) == 5
    assert track(play, "Thug") == "1L 1B"


def test_a_turn_without_the_roll_clears_the_chains_count():
    """WD-61."""
    play = next_turn(chained())
    act(play, "Kazan", "outside-choke", "Thug", 1)
    assert [holds(next_turn(play), "Thug")[0].choke_count for _ in range(2)] == [1, 0]


@pytest.mark.parametrize("victim", [one("Gregor"), one("Thug", breathless=True)])
def test_the_chain_chokes_only_those_who_breathe(victim):
    """WD-60."""
    assert fight("Kazan", victim).declare("Kazan", "outside-choke", victim.name).refused == "WD-60"


def test_a_bind_leaves_the_rest_to_on_hit_effects_and_ends_a_multi_attack():
    """WD-59."""
    play = fight("Kazan", "Dario").declare("Kazan", "hold")
    act(play, "Dario", "haymaker", "Kazan", 3, 1)
    assert (play.run.done, track(play, "Kazan")) == (True, "2B")

    play = fight("Kazan", "Dario").declare("Kazan", "hand-bind")
    act(play, "Dario", "combination-blows", "Kazan", 2, 2)
    assert (play.run.done, track(play, "Kazan")) == (True, "")


def test_a_bind_meets_active_celerity_once_and_no_armour():
    """WD-58, WD-59."""
    play = fight("Kazan", one("Isolde", armour=ARMOUR["Vest"])).declare("Kazan", "hold")
    play.declare("Isolde", "celerity")
    assert act(play, "Isolde", "attack", "Kazan", 1, 0)[1] == 8 - 1 - 2
    assert (track(play, "Kazan"), holds(play, "Kazan")) == ("1L", ())


def test_a_player_is_asked_for_a_response_but_not_against_a_shot():
    """WD-38, WD-58."""
    play = fight(one("Kazan", player=True), ["Ruth", "Thug"]).declare("Kazan", "hold")
    assert play.declare("Ruth", "attack", "Kazan").waiting_for == ("Ruth", "Attack")
    roll(play, 0)
    assert play.declare("Thug", "attack", "Kazan").waiting_for == ("Kazan", "Hand Bind")
    assert play.run.previewed.plan.total == 6 - 2  # Bayonet Range spared his Defense.


def test_removing_a_grappler_frees_the_other():
    play = grappling(["Mei"], "Thug")
    play.remove("Thug")
    assert play.refusals("Mei", "attack") == []


def test_a_choker_who_loses_the_chain_holds_with_strength_alone():
    """WD-60."""
    play = chained()
    act(play, "Thug", "overpower", "Kazan", 1, Move="Disarm")
    assert act(next_turn(play).next(), "Thug", "break-free", "Kazan", 0) == 5 - 3
