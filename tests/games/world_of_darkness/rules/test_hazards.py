"""Fire, sunlight, explosives, falls and poison."""

import pytest

from tests.games.world_of_darkness.helpers import (
    ARMOUR,
    effects,
    fight,
    hazard,
    next_turn,
    one,
    roll,
    row,
    timers,
    track,
    until,
)
from tests.support.odds import odds
from tracker.engine.state.moves import NOBODY
from tracker.games.world_of_darkness.game import GAME
from tracker.games.world_of_darkness.model.facts import CONCEALMENT


def test_fire_catches_in_its_second_turn():
    """WP-X04, WP-13, WP-14."""
    play = hazard(fight("Thug", "Ruth"), "Fire", "Ruth")
    assert track(until(play, "Lookout"), "Ruth") == "2L"
    until(next_turn(play), "Ruth")
    assert (track(play, "Ruth"), list(timers(play, "Ruth"))) == ("5L", ["Burning, size 2"])
    next_turn(play.declare("Ruth", "put-out-fire")).next()
    assert (track(play, "Ruth"), play["Ruth"].out) == ("7L", True)


@pytest.mark.parametrize(("who", "offer"), [("Ruth", "get-clear:fire"), ("Thug", "put-out-fire")])
def test_a_fire_is_left_or_put_out_by_anyone(who, offer):
    """WP-14."""
    play = hazard(fight("Thug", "Ruth"), "Fire", "Ruth", amount=1).declare(who, offer)
    assert track(until(next_turn(play), "Ruth"), "Ruth") == "1L"


def test_fire_goes_on_burning_the_fallen():
    """WP-14."""
    play = hazard(fight("Mei", "Isolde"), "Fire", "Isolde")
    play.set("Isolde", staked=True)
    assert track(next_turn(play).next(), "Isolde") == "6A"


def test_fire_offers_kindred_a_fear_check():
    """WP-X04, WP-7."""
    play = hazard(fight("Gregor", "Thug").declare("Gregor", "resilience"), "Fire", "Gregor")
    assert (track(play, "Gregor"), play.waiting_for) == ("1A 2L", None)
    roll(play.choose("Gregor", "Fear check", True), 0)
    assert "Fear frenzy" in effects(play, "Gregor")


@pytest.mark.parametrize(
    ("name", "marks"), [("Candle flame", "2L"), ("Gas fire", "4L"), ("Chemical fire", "5L")]
)
def test_heat(name, marks):
    """WP-13."""
    assert track(hazard(fight("Mei", "Thug"), name, "Thug", amount=2), "Thug") == marks


def test_sunlight_ignores_armour_and_strikes_again():
    """WP-9, WP-14."""
    play = hazard(
        fight(one("Gregor", armour=ARMOUR["Plate"]), "Thug"), "Sunlight", "Gregor", amount=2
    )
    assert track(play.choose("Gregor", "Bare to the sun", "A limb or the head"), "Gregor") == "3A"
    assert track(next_turn(play), "Gregor") == "6A"


def lob(name, *caught):
    bomber = one("Luz", powers=[row(name)], pools=GAME.blank.tables.pools)
    play = fight(bomber, ["Thug", "Gregor", "Ruth"])
    play.set_fact(CONCEALMENT, "partly", "Ruth")
    return play.declare("Luz", "power:0").choose("Luz", "Caught", caught)


def test_a_grenade_is_one_roll_for_all():
    """WP-X05, WP-15."""
    play = lob("Shrapnel grenade", "Thug", "Gregor", "Ruth")
    assert (roll(play, 1), roll(play, 2)) == (7, 4)
    assert [track(play, name) for name in ("Thug", "Gregor", "Ruth")] == ["6L", "6L", "3L"]
    assert play["Luz"].condition.pools == {"shrapnel-grenades": 1}


def test_a_miss_lands_where_the_gm_says():
    """WP-15."""
    play = lob("Dynamite", "Thug").choose("Luz", "Range", "Medium")
    assert roll(play, 0) == 3 + 2 + 1 - 2
    roll(play.choose(NOBODY, "Caught where it lands", ["Gregor"]), 0)
    assert (track(play, "Thug"), track(play, "Gregor")) == ("", "4L")


def test_a_molotov_sets_alight_all_who_are_not_in_full_cover():
    """WP-15."""
    play = lob("Molotov", "Gregor", "Ruth")
    assert roll(play, 1) == 4
    assert roll(play.choose("Ruth", "Concealment", "full"), 1) == 2
    assert (track(play, "Gregor"), list(timers(play, "Gregor"))) == ("2A 3B", ["Burning, size 1"])
    assert (track(play, "Ruth"), timers(play, "Ruth")) == ("", {})


def test_a_concussion_grenade_knocks_down():
    """WP-15, WD-22."""
    play = lob("Concussion grenade", "Thug")
    assert [roll(play, each) for each in (1, 0, 0)] == [7, 4, 3]
    assert (track(play, "Thug"), play["Thug"].condition.prone) == ("4B", True)


def test_the_odds_of_a_grenade():
    """6 dice to land it, and the Thug drops if 4 dice have 3 successes."""
    fewer = 0.7**4 + 4 * 0.27 * 0.7**3 + 4 * 0.027 * 0.7**3 + 6 * 0.27**2 * 0.7**2
    assert odds(lob("Dynamite", "Thug")).figures["Drops"] == pytest.approx(
        (1 - 0.7**6) * (1 - fewer), abs=1e-4
    )


@pytest.mark.parametrize(
    ("yards", "rolls", "marks"), [(13, [1], "3B"), (15, [5], "2B"), (30, [], "3A 4L")]
)
def test_falling(yards, rolls, marks):
    """WP-X06, WP-16."""
    play = hazard(fight("Mei", "Thug"), "Fall", "Thug", amount=yards)
    assert ([roll(play, each) for each in rolls], track(play, "Thug")) == ([3] * len(rolls), marks)


@pytest.mark.parametrize(
    ("name", "successes", "marks"),
    [
        ("Ammonia", 3, "3L"),
        ("Ammonia", 4, ""),
        ("Bleach", 0, "4L"),
        ("Cyanide", 0, "7L"),
        ("Venom", 0, "5L"),
    ],
)
def test_poison(name, successes, marks):
    """WP-17."""
    play = hazard(fight("Mei", "Thug"), name, "Thug")
    assert (roll(play, successes), track(play, "Thug")) == (4, marks)


def test_a_toxicity_of_dice_is_rolled():
    """WP-17."""
    sting = {"name": "Sting", "outcomes": [{"kind": "poison", "amount": {"dice": 1, "plus": 1}}]}
    play = fight(one("Mei", powers=[sting]), "Thug")
    roll(play.declare("Mei", "power:0", "Thug"), 0)
    play.roll("Mei", "Toxicity", 4)
    assert track(play, "Thug") == "5L"


def test_gas_is_bashing_each_turn_and_spares_kindred_unless_ticked():
    """WP-17."""
    play = hazard(fight("Gregor", "Thug"), "Knockout gas", "Gregor")
    assert (track(play, "Gregor"), play.waiting_for) == ("", None)
    roll(play.choose("Gregor", "Affects Kindred", True), 0)
    roll(until(play, "Lookout").next(), 0)
    assert track(play, "Gregor") == "6B"
