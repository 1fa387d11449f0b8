"""What comes off every attack: encumbrance, and a lost Contest of Wills."""

import pytest

from tests.games.gurps.helpers import (
    SWORD,
    act,
    defenses,
    fight,
    fighter,
    hit,
    level,
    roll,
    tiles,
    undefended,
)
from tests.support.odds import figure
from tracker.games.gurps.game import GAME


def fencer(**sheet):
    """Force Sword 18, Feint 20, Karate 14 and DX 14."""
    return fighter("Ilyra", weapon={"fencing": True}, encumbrance=2, **sheet)


def laden(**skills):
    """ST 12 and DX 12."""
    return fighter("Tam", also=skills, weapons=[], encumbrance=2)


@pytest.mark.parametrize(
    ("offer", "chips", "expected"),
    [
        ("attack", {}, 16),
        ("attack", {"Location": "Disarm: Force sword"}, 18 - 3 - 2),
        ("attack", {"Weapon": "Pummel"}, 14 - 1),
        ("feint", {}, 20),
    ],
)
def test_encumbrance_comes_off_a_fencing_attack(offer, chips, expected):
    """GU-12, GU-48."""
    assert level(act(fight(fencer(), "Dorn"), "Ilyra", offer, chips)) == expected


def test_encumbrance_spares_other_weapons():
    """GU-12."""
    assert level(act(fight(fighter("Ilyra", encumbrance=2), "Dorn"), "Ilyra", "attack")) == 18


@pytest.mark.parametrize(
    ("skills", "offer", "chips", "expected"),
    [
        ({"Karate": 16}, "attack", {"Weapon": "Punch"}, 14),
        ({"Karate": 16}, "attack", {"Weapon": "Kick"}, 12),
        ({"Judo": 16}, "attack", {"Weapon": "Grapple"}, 14),
        ({"Karate": 13}, "attack", {"Weapon": "Punch"}, 12),
        ({"Karate": 16, "Brawling": 15}, "attack", {"Weapon": "Punch"}, 15),
        ({"Judo": 16, "Wrestling": 15}, "attack", {"Weapon": "Grapple"}, 15),
        ({"Karate": 16, "Brawling": 15}, "feint", {"Weapon": "Punch"}, 16),
    ],
)
def test_encumbrance_comes_off_judo_and_karate(skills, offer, chips, expected):
    """GU-12, GU-16: the best skill is the best after it."""
    assert level(act(fight(laden(**skills), "Thug"), "Tam", offer, chips)) == expected


@pytest.mark.parametrize(
    ("weapon", "technique"), [("Force sword, swing", 18 - 2), ("Kick", 14 - 3)]
)
def test_encumbrance_comes_off_a_spinning_attack_but_not_its_contest(weapon, technique):
    """GU-12, GU-35: a spinning kick is Karate, though her plain kick is DX."""
    play = fight(fencer(), "Dorn")
    act(play, "Ilyra", "all-out-attack", {"Weapon": weapon, "Spinning": True})
    assert roll(play, "Ilyra", "Spin", 10) == technique
    play.roll("Dorn", "Resistance", 10)
    assert level(play) == technique + 4 - 2


def test_encumbrance_comes_off_a_karate_pummel():
    """GU-12, GU-62."""
    play = fight(fencer(also={"Karate": 18}), "Dorn")
    assert level(act(play, "Ilyra", "attack", {"Weapon": "Pummel"})) == 18 - 1 - 2


def test_encumbrance_comes_off_a_weapon_used_with_karate():
    """GU-12."""
    play = fight(fighter("Ilyra", weapon={"skill": "Karate"}, encumbrance=2), "Dorn")
    assert tiles(play, "Ilyra", "Karate") == (12,)
    hit(play, "Dorn")
    assert defenses(play, "Ilyra")[SWORD] == 7 + 3 + 1 - 2


def test_the_card_the_paper_and_the_odds_agree_on_the_load():
    """GU-12: 18 less 4 hits on 14, which is 196 rolls in 216."""
    play = fight(fencer().with_sheet(encumbrance=4), "Dorn")
    assert tiles(play, "Ilyra", "Sword") == (14,)
    sections = GAME.views.printed_sheet(play.state, play["Ilyra"]).sections
    printed = {line.name: line.figure for section in sections for line in section.lines}
    assert (printed["Force sword, swing"], printed["Attack"]) == ("14", "at 14")
    assert figure(act(play, "Ilyra", "attack"), "Hits") == pytest.approx(196 / 216)


def grappled(play, holder, victim):
    hit(play, holder, {"Weapon": "Grapple"}, dice=7)
    return undefended(play, victim)


def test_encumbrance_comes_off_a_judo_takedown_but_not_off_resisting_one():
    """GU-12, GU-17."""
    play = grappled(fight(laden(Judo=20), laden(Judo=20).change(name="Foe")), "Tam", "Foe")
    assert roll(act(play, "Tam", "takedown"), "Tam", "Takedown", 10) == 20 - 2
    assert level(play) == 20 - 4


def daunted_brakka():
    """Will 12 makes it by 2, and Will 9 fails by 1: −3. He has ST 14, and so has the other."""
    tam = fighter("Tam", weapons=[], will=12, st=14, speed=28)
    play = fight(tam, fighter("Brakka", weapons=[]))
    act(play, "Tam", "contest-of-wills").roll("Tam", "Contest of Wills", 10)
    play.roll("Brakka", "Contest of Wills", 10)
    return play.choose("Brakka", "Backs down", "fight")


@pytest.mark.parametrize(("offer", "what"), [("takedown", "Takedown"), ("pin", "Pin")])
def test_a_lost_contest_of_wills_comes_off_a_takedown_and_a_pin(offer, what):
    """GU-17, GU-68."""
    play = grappled(daunted_brakka(), "Brakka", "Tam")
    if offer == "pin":
        play.set("Tam", posture="lying")
    assert roll(act(play, "Brakka", offer), "Brakka", what, 10) == 14 - 3
    assert level(play) == 14


def test_a_lost_contest_of_wills_comes_off_breaking_free():
    """GU-17, GU-68."""
    play = grappled(daunted_brakka(), "Tam", "Brakka")
    assert level(act(play, "Brakka", "break-free")) == 14 - 3


@pytest.mark.parametrize(("offer", "what"), [("takedown", "Takedown"), ("pin", "Pin")])
def test_a_lost_contest_of_wills_spares_resistance(offer, what):
    """GU-68."""
    play = grappled(daunted_brakka(), "Tam", "Brakka")
    if offer == "pin":
        play.set("Brakka", posture="lying")
    act(play, "Tam", offer).roll("Tam", what, 10)
    assert level(play) == 14


@pytest.mark.parametrize(("fencing", "penalties"), [(True, "−5, −4, −3"), (False, "−7, −6, −5")])
def test_paper_gives_the_penalties_to_disarm(fencing, penalties):
    """GU-87: by the reach of the foe's weapon, and 2 worse without a fencing weapon."""
    ilyra = fighter("Ilyra")
    play = fight(ilyra.with_sheet(weapons=[ilyra.sheet.weapons[0].change(fencing=fencing)]), "Dorn")
    sections = GAME.views.printed_sheet(play.state, play["Ilyra"]).sections
    printed = {line.name: line.text for section in sections for line in section.lines}
    assert printed["Disarm"].startswith(penalties)
