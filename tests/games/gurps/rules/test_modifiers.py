"""The rarer lines of a roll, each shown to change its level."""

import pytest

from tests.games.gurps.helpers import (
    HAND,
    SWORD,
    act,
    defenses,
    fight,
    fighter,
    hit,
    level,
    roll,
    undefended,
)
from tracker.games.gurps.actions import waiting
from tracker.games.gurps.house import wills


def test_size_counts_for_a_shot():
    """GU-18."""
    assert level(act(fight("Trooper", fighter("Thug", sm=2)), "Trooper", "attack")) == 14


def test_a_weapon_without_its_skill():
    """GU-09."""
    assert level(act(fight(fighter("Tam", skills=[]), "Thug"), "Tam", "attack")) == 7


def test_a_defensive_grapple_is_easier_to_stop():
    """GU-33."""
    play = fight(fighter("Brakka", weapons=[]), "Juno")
    hit(play, "Brakka", {"Weapon": "Grapple"}, offer="defensive-attack")
    assert (defenses(play, "Juno")["Dodge"], defenses(play, "Juno")[HAND]) == (11, 12)


def test_a_stunned_holder_holds_worse():
    """GU-17."""
    play = fight(fighter("Brakka", weapons=[]), "Thug")
    hit(play, "Brakka", {"Weapon": "Grapple"})
    undefended(play, "Thug").set("Brakka", stun="physical")
    act(play, "Thug", "break-free").roll("Thug", "Break Free", 10)
    assert level(play) == 14 + 5 - 4


def test_two_hands_resist_a_disarm():
    """GU-87: Staff 14 is 16 when ST-based."""
    play = fight("Ilyra", "Brakka")
    hit(play, "Ilyra", {"Location": "Disarm: Staff"})
    undefended(play, "Brakka").roll("Ilyra", "Disarm", 10)
    assert level(play) == 18


def test_esp_talent_helps_a_precognitive_parry():
    """GU-55."""
    play = fight("Juno", fighter("Ilyra", esp_talent=2))
    hit(play, "Juno")
    play.choose("Ilyra", "Defense", f"Precognitive {SWORD}")
    assert roll(play, "Ilyra", "Precognitive Parry", 10) == 16


def test_combat_sense_speeds_a_wait():
    """GU-54: skill 14, Speed 6, and 2 for not moving."""
    assert waiting.speed_roll(fighter("Tam", combat_sense=3), 0).total == 14 + 6 + 2 + 3


def test_the_unfazeable_stare_better():
    """GU-68."""
    assert wills.will_roll(fighter("Tam", traits=["Unfazeable"]), fighter("Tam")).total == 15


@pytest.mark.parametrize(("encumbrance", "expected"), [(0, 11), (1, 10), (2, 10), (3, 9)])
def test_encumbrance_in_an_acrobatic_stand(encumbrance, expected):
    """GU-70."""
    play = fight(fighter("Ilyra", encumbrance=encumbrance), "Thug")
    play.set("Ilyra", posture="lying")
    assert level(act(play, "Ilyra", "acrobatic-stand")) == expected


def test_an_encumbered_wall_runner_rolls():
    """GU-77, GU-82: on two feet."""
    play = fight(fighter("Sefa", encumbrance=1), "Thug")
    assert level(act(play, "Sefa", "lizard-climb")) == 20 - 4 - 1
