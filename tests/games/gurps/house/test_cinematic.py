"""Stunts, Chambara, the cinematic skills and their perks."""

import pytest

from tests.games.gurps.helpers import (
    SWORD,
    act,
    apart,
    defend,
    defenses,
    fight,
    fighter,
    hit,
    level,
    now,
    pick,
    roll,
    sword,
    tiles,
    undefended,
)
from tracker.games.gurps.game import GAME
from tracker.games.gurps.model import facts


@pytest.mark.parametrize(
    ("name", "chips", "expected"),
    [
        ("Tam", {"Stunt": "wall-kick"}, 8),
        ("Ilyra", {"Stunt": "wall-kick"}, 12),
        ("Ilyra", {"Stunt": "skid", "Skid penalty": -3}, 12),
        ("Tam", {"Stunt": "swing", "Yards swung": 5}, 10),
    ],
)
def test_stunts(name, chips, expected):
    """GU-51, GU-70."""
    assert level(act(fight(name, "Thug"), name, "move", chips)) == expected


@pytest.mark.parametrize(("dice", "yards", "dodge", "shot"), [(12, 7, 13, 6), (13, 4, 9, 9)])
def test_tumbling(dice, yards, dodge, shot):
    """GU-51."""
    play = act(fight("Tam", "Thug"), "Tam", "move", {"Direction": "away", "Stunt": "tumble"})
    play.roll("Tam", "Acrobatics", dice)
    assert (apart(play, "Tam", "Thug"), *tiles(play, "Tam", "Dodge")) == (yards, dodge)
    assert hit(play, "Thug", dice=6) == shot
    assert defenses(play.choose("Tam", "Acrobatic", True), "Tam")["Dodge"] == "GU-73"


def test_further_vaults_are_harder_and_a_fumble_falls():
    """GU-51."""
    play = act(fight("Tam", "Thug"), "Tam", "move", {"Stunt": "vault", "Vaults": 2})
    assert [roll(play, "Tam", "Acrobatics", dice) for dice in (10, 18)] == [12, 10]
    assert now(play, "Tam").posture == "lying"


def test_evading():
    """GU-51."""

    def evade(dice):
        play = act(fight("Tam", "Brakka"), "Tam", "evade")
        assert roll(play, "Tam", "Evade", dice) == 7
        play.roll("Brakka", "Resistance", 12)
        return play

    assert apart(evade(6), "Tam", "Brakka") == 5
    hit(play := evade(8), "Brakka")
    assert undefended(play, "Tam").run.pending.plan.call == "2d+3 cr"


def test_a_flying_attack():
    """GU-52, GU-70."""

    def fly(who, yards):
        return act(fight(who, "Thug", apart=yards), who.name, "move-and-attack", {"Form": "flying"})

    assert fly(fighter("Tam"), 12).refused == "GU-09"
    fly(fighter("Tam"), 11).roll("Tam", "Jump", 12)
    (play := fly(fighter("Brakka", skills=fighter("Tam").sheet.skills), 3)).roll(
        "Brakka", "Jump", 13
    )
    assert play.run.done
    assert now(play, "Brakka").posture == "lying"
    (play := fly(fighter("Ilyra", technique={"Flying Attack": 17}), 14)).roll("Ilyra", "Jump", 9)
    assert level(play) == 17


def test_only_a_master_charges_heroically():
    """GU-69, GU-71."""
    chips = {"Form": "flying", "Heroic Charge": True}
    assert act(fight("Tam", "Thug"), "Tam", "move-and-attack", chips).refused == "GU-69"


@pytest.mark.parametrize(("dice", "posture"), [(11, "standing"), (12, "sitting"), (18, "lying")])
def test_an_acrobatic_stand(dice, posture):
    """GU-70."""
    play = fight("Ilyra", "Thug")
    play.set("Ilyra", posture="lying")
    assert roll(act(play, "Ilyra", "acrobatic-stand"), "Ilyra", "Acrobatics", dice) == 11
    assert now(play, "Ilyra").posture == posture


def test_acrobatic_defenses():
    """GU-73."""
    play = act(fight(fighter("Dorn", extra_attack=1), "Tam"), "Dorn", "attack")
    for defense, acrobatics, expected in ((SWORD, 12, 14), ("Block", 11, 10)):
        play.roll("Dorn", "Attack", 9)
        pick(play, "Tam", {"Acrobatic": True, "Defense": defense})
        assert roll(play, "Tam", "Acrobatics", 12) == acrobatics
        assert roll(play, "Tam", play.waiting_for[1], 9) == expected


def test_a_flying_leap_triples_the_jump_and_strength():
    """GU-75."""
    play = fight(fighter("Thug", st=6, also={"Flying Leap": 14}), "Trooper")
    act(act(play, "Thug", "concentrate"), "Thug", "concentrate")
    assert roll(act(play, "Thug", "flying-leap"), "Thug", "Flying Leap", 5) == 10
    assert now(play, "Thug").fp == 9
    assert play.declare("Thug", "move").question("Thug", "Jump").options[2].detail == "6 yd"
    play.cancel()
    assert hit(play, "Thug", {"Weapon": "Kick"}, dice=6) == 6
    assert undefended(play, "Trooper").run.pending.plan.call == "1d+2 cr"


@pytest.mark.parametrize(("dice", "fp", "jump"), [(6, 12, 14), (7, 11, 14), (12, 11, 9)])
def test_a_modest_leap(dice, fp, jump):
    """GU-75."""
    play = act(fight("Ilyra", "Thug"), "Ilyra", "flying-leap", {"Light body": True})
    assert roll(play, "Ilyra", "Flying Leap", dice) == 11
    assert now(play, "Ilyra").fp == fp
    assert level(act(play, "Ilyra", "move-and-attack", {"Form": "flying"})) == jump


@pytest.mark.parametrize(
    ("offer", "skill", "jump"),
    [("graceful-glider", 16, "12 yd"), ("superior-graceful-glider", 21, "18 yd")],
)
def test_the_gliders_need_no_roll_or_fp(offer, skill, jump):
    """GU-78, GU-79, GU-80."""
    perks = ["Graceful Glider", "Superior Graceful Glider"]
    short = fighter("Ilyra", perks=perks, also={"Flying Leap": skill - 1})
    assert fight(short, "Thug").refusals("Ilyra", offer)
    assert GAME.sheet_form(GAME.blank, short).problems
    play = act(
        fight(fighter("Ilyra", perks=perks, also={"Flying Leap": skill}), "Thug"), "Ilyra", offer
    )
    assert play.declare("Ilyra", "move").question("Ilyra", "Jump").options[2].detail == jump
    assert now(play, "Ilyra").fp == 12


def test_no_nuisance():
    """GU-78."""
    play = fight(fighter("Tam", also={"Acrobatics": 16}, no_nuisance=["Acrobatics"]), "Thug")
    assert act(play, "Tam", "move", {"Stunt": "tumble"}).run.done
    assert level(play.choose("Tam", "Stunt", "slide")) == 14


def test_light_walk_is_rolled_each_turn():
    """GU-76."""
    play = act(
        fight(fighter("Tam", also={"Light Walk": 16}), "Thug"),
        "Tam",
        "light-walk",
        {"Surface": "hedge"},
    )
    assert roll(play, "Tam", "Light Walk", 10) == 10
    play.next().next().roll("Tam", "Light Walk", 11)
    assert now(play, "Tam").posture == "lying"
    assert play.state.fact(facts.FOOTING, play.id("Tam")) == "ground"


def test_standing_on_a_weapon_costs_two_readies():
    """GU-76."""
    play = fight(fighter("Ilyra", also={"Light Walk": 16}), "Dorn")
    assert hit(play, "Ilyra", offer="land-on-weapon") == 12
    defend(play, "Dorn", "Dodge", 12)
    assert play.tile("Dorn", "Parry").barred
    assert [sword(act(play, "Dorn", "ready"), "Dorn").readiness for _ in range(2)] == [
        "unready",
        "ready",
    ]


def test_a_delicate_walker():
    """GU-81."""
    walker = fighter("Tam", also={"Light Walk": 20}, perks=["Delicate Walker"])
    play = act(fight(walker, "Thug"), "Tam", "light-walk", {"Surface": "balancing"})
    assert play.choose("Tam", facts.WIDTH.label, -12).run.done
    assert level(play.choose("Tam", facts.WIDTH.label, -13)) == 15


def test_lizard_climb():
    """GU-77."""
    play = fight(fighter("Sefa", perks=[]), "Dorn")
    act(play, "Sefa", "lizard-climb", {"Surface": "smooth wall", "Wall": "icy"})
    assert roll(play, "Sefa", "Lizard Climb", 10) == 15
    assert play.offer("Sefa", "move").detail_text == "3 yd"
    hit(play, "Dorn")
    assert defenses(play.choose("Sefa", "Retreat", "retreat"), "Sefa")["Dodge"] == 12
    assert defenses(play, "Sefa")[SWORD] == "GU-77"


@pytest.mark.parametrize(
    ("chips", "expected"), [({}, None), ({"Standing still": True}, 16), ({"Wall": "wet"}, 15)]
)
def test_a_wall_runner(chips, expected):
    """GU-82."""
    play = act(fight("Sefa", "Dorn"), "Sefa", "lizard-climb", chips)
    assert (None if play.run.done else level(play)) == expected
