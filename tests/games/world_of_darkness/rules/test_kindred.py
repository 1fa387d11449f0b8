"""Frenzy, the Taint, staking, feeding and ghouls."""

import pytest

from tests.games.world_of_darkness.helpers import (
    act,
    effects,
    fight,
    grappling,
    hazard,
    next_turn,
    one,
    results,
    roll,
    row,
    track,
    until,
    weapon,
)


def test_a_frenzy_check_is_kept_up_until_it_fails():
    """WP-X03, WP-5, WP-6."""
    play = fight(["Gregor", one("Marta", powers=[row("Monstrous Countenance")])], "Thug")
    play.set("Gregor", vitae=4)
    assert act(play, "Gregor", "frenzy-check", None, 2) == 4
    until(next_turn(play), "Lookout").next()
    assert (play.state.round, roll(play, 0), effects(play, "Gregor")) == (3, 4, ["Anger frenzy"])
    play.set("Gregor", bashing=7)
    assert act(play, "Gregor", "attack", "Thug", 0) == 6
    assert act(play, "Marta", "power:0", "Gregor", 1, 1) == [6, 8]


def test_nobody_checks_against_the_frenzy_that_they_are_in():
    """WP-5."""
    play = fight("Gregor", "Thug")
    act(play, "Gregor", "frenzy-check", None, 0)
    assert play.declare("Gregor", "frenzy-check").waiting_for is None


def test_successes_add_up_to_the_need():
    """WP-5."""
    play = fight("Gregor", "Thug")
    act(play, "Gregor", "frenzy-check", None, 1, Successes_needed=3)
    roll(until(play, "Lookout").next(), 2)
    assert (effects(play, "Gregor"), results(play)[-1]) == ([], "Gregor masters the anger")


@pytest.mark.parametrize(("kind", "pool"), [("hunger", 3), ("fear", 5)])
def test_starving_counts_except_against_fear(kind, pool):
    """WP-5."""
    play = fight("Gregor", "Thug")
    play.set("Gregor", vitae=1)
    assert act(play, "Gregor", "frenzy-check", None, 0, Kind_of_frenzy=kind) == pool


@pytest.mark.parametrize(
    ("traits", "isolde", "gregor"),
    [
        ([], ["Fear frenzy"], ["Anger frenzy"]),
        (["Aspect of the Predator"], ["Anger frenzy"], ["Anger frenzy"]),
        (["Mask of Tranquility"], ["Fear frenzy"], []),
    ],
)
def test_the_predators_taint(traits, isolde, gregor):
    """WP-8."""
    play = fight(one("Isolde", features=[row(name) for name in traits]), "Gregor")
    act(play, "Isolde", "taint", None, *[0] * len(isolde + gregor))
    assert (effects(play, "Isolde"), effects(play, "Gregor")) == (isolde, gregor)


@pytest.mark.parametrize(("successes", "is_out"), [(5, True), (4, False)])
def test_staking(successes, is_out):
    """WP-X06, WP-10."""
    play = fight(one("Luz", weapons=[weapon("Stake")]), "Gregor").declare("Luz", "stake", "Gregor")
    assert roll(play.choose("Luz", "Willpower: +3 dice", True), successes) == 6
    assert (track(play, "Gregor"), play["Gregor"].out) == (f"{successes}L", is_out)


def test_both_numbers_of_staking_are_settings_and_the_stake_can_be_pulled():
    """WP-10."""
    play = fight(
        one("Luz", weapons=[weapon("Stake")]), "Gregor", stake_penalty=-4, stake_successes=3
    )
    assert (act(play, "Luz", "stake", "Gregor", 3), play["Gregor"].out) == (2, True)
    assert not play.declare("Gregor", "pull-stake")["Gregor"].out


@pytest.mark.parametrize(
    ("move", "victim", "pool", "marks", "vitae"),
    [
        ("feed", "Thug", 4, "1L", (10, 0)),
        ("feed", "Isolde", 5, "", (10, 10)),
        ("bite", "Ruth", 4 + 3 - 2 - 1, "2L", (9, 0)),
    ],
)
def test_biting_and_feeding(move, victim, pool, marks, vitae):
    """WP-X06, WP-11."""
    play = grappling("Gregor", victim)
    play.set("Gregor", vitae=9)
    assert (act(play, "Gregor", "overpower", victim, 2, Move=move), track(play, victim)) == (
        pool,
        marks,
    )
    assert (play["Gregor"].condition.vitae, play[victim].condition.vitae) == vitae


def test_a_ghoul_spends_vitae_but_is_mortal():
    """WP-12."""
    play = fight("Retainer", "Ruth").declare("Retainer", "vigor")
    assert (play["Retainer"].condition.vitae, play["Retainer"].strength) == (2, 4)
    act(play, "Ruth", "attack", "Retainer", 1)
    assert play.refusals("Retainer", "heal") == ["WD-31"]
    hazard(hazard(play, "Sunlight", "Retainer"), "Fire", "Retainer")
    assert (track(play, "Retainer"), play.asked("Retainer", "Fear check")) == ("4L", [])
