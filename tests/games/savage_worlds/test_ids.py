"""Rules and stored answers go by id, whatever a question is called."""

import json

import pytest

from tests.games.savage_worlds.helpers import adjacent, extra, fight, hero
from tracker.engine.gm import edits
from tracker.engine.play.repeating import last_attack


@pytest.mark.parametrize(
    ("stored", "asked"),
    [
        ({"Wild Attack": True}, "Wild Attack"),
        ({"Called shot": "head"}, "Called shot"),
        ({"The Drop": True}, "The Drop"),
        ({"Weapon": "off-hand"}, "Weapon"),
        ({"Keep the turn": True}, "Keep the turn"),
        ({"Several strikes": ("rapid",), "Dice": 2}, "Dice"),
        ({"Other actions": ("taunt",), "First roll": "attack"}, "First roll"),
        (
            {"Other actions": ("other",), "Something else: roll a trait": True},
            "Something else: roll a trait",
        ),
        (
            {"Other actions": ("second-attack",), "Second attack: called shot": "leg"},
            "Second attack: called shot",
        ),
    ],
)
def test_a_last_attack_that_format_1_stored_by_label_is_repeated(stored, asked):
    habits = {"Last attack": json.dumps(["attack", stored])}
    play = fight(extra("A"), extra("B"))
    play.do(edits.correct(play["A"].change(habits=habits)))
    adjacent(play, "A", "B")
    play.start(last_attack(play.state, play.id("A")))
    chip = play.question("A", asked)
    assert (chip.value, chip.changed) == (stored[asked], True)


def test_a_target_that_format_1_stored_is_the_default():
    play = fight(extra("A"), [extra("B"), extra("C")])
    play.do(edits.correct(play["A"].change(habits={"Target": play.id("C")})))
    assert play.declare("A", "attack").question("A", "Target").value == play.id("C")


@pytest.mark.parametrize(
    ("forms", "rule"),
    [
        (("flurry", "rapid"), "SW-114"),
        (("frenzy", "rapid"), "SW-26"),
        (("sweep", "rapid"), "SW-26"),
        (("frenzy", "sweep"), "SW-41"),
    ],
)
def test_forms_that_cannot_share_a_turn(forms, rule):
    play = fight(hero("A", "flurry", edges=["frenzy", "sweep"]), extra("B"))
    assert play.declare("A", "attack").choose("A", "Several strikes", forms).refused == rule
