"""What format 1 stored under a chip's label still plays, and is still what gets stored (GU-01)."""

import pytest

from tests.games.gurps.helpers import act, fight, fighter, hit, level, pick, roll
from tracker.engine.fight.runner import chosen_move
from tracker.engine.gm import edits
from tracker.engine.play.repeating import last_attack
from tracker.games.gurps.house.styles import choices_text
from tracker.games.gurps.model import chips
from tracker.games.gurps.model.gear import SignatureMove, Style


def move_of(choices, maneuver="attack"):
    return SignatureMove(name="Old", maneuver=maneuver, choices=choices)


def knowing(choices, **sheet):
    style = Style(name="Own", moves=(move_of(choices),))
    return fighter("Ilyra", styles=(style,), **sheet).with_condition(style="Own")


def saved(play):
    keep = edits.keep_preset(chosen_move(play.run), "New")
    play.cancel()
    play.do(keep)
    return play["Ilyra"].style.moves[-1].choices


def chosen(play, *labels):
    return [play.question("Ilyra", label).value for label in labels]


def test_a_format_1_move_sets_a_later_blow_and_is_saved_as_it_was():
    stored = {"Rapid Strike": 2, "Second location": "left arm", "Second Telegraphic": True}
    play = act(fight(knowing(stored), "Tam"), "Ilyra", "signature:0")
    roll(play, "Ilyra", "Attack", 16)
    assert chosen(play, *stored) == [2, "left arm", True]
    assert saved(play) == stored


def test_a_format_1_move_holds_the_defense_against_a_stop_hit():
    stored = {"Defense": "dodge", "Retreat": "sideslip"}
    play = fight(knowing(stored), "Tam")
    act(play, "Tam", "wait", {"Response": "stop-hit"})
    hit(play, "Ilyra", offer="signature:0", dice=9)
    roll(play, "Tam", "Attack", 9)
    play.choose("Tam", "Defense", "No defense")
    assert chosen(play, *stored) == ["dodge", "sideslip"]
    assert saved(play) == stored


def test_no_blows_target_is_saved():
    play = act(fight("Ilyra", ["Tam", "Thug"]), "Ilyra", "attack", {"Rapid Strike": 2})
    roll(play, "Ilyra", "Attack", 16)
    pick(play, "Ilyra", {"Second target": "Thug", "Second target’s empty yards": 0})
    assert saved(play) == {"Rapid Strike": 2}


def test_a_format_1_weapon_habit_and_last_attack_still_play():
    habits = {
        "Weapon": "Force sword: thrust",
        "Last attack": '["attack",{"Location":"right leg","Set-Up":1}]',
    }
    play = fight("Ilyra", "Tam")
    play.do(edits.correct(play["Ilyra"].change(habits=habits)))
    plain = level(act(play, "Ilyra", "attack"))
    assert chosen(play, "Weapon") == ["Force sword: thrust"]
    play.cancel()
    play.start(last_attack(play.state, play.id("Ilyra")))
    assert chosen(play, "Weapon", "Location", "Set-Up") == ["Force sword: thrust", "right leg", 1]
    assert level(play) == plain - 2 - 2


@pytest.mark.parametrize(
    ("chip", "nth", "key"),
    [
        (chips.WEAPON, 1, "Second weapon"),
        (chips.BLOW, 2, "Third blow"),
        (chips.CLOSING_SPEED, 3, "Fourth closing speed"),
        (chips.SHOTS, 4, "Fifth shots"),
        (chips.SET_UP, 5, "Sixth Set-Up"),
        (chips.BEAT_AT, 6, "Seventh Beat at"),
        (chips.EMPTY_YARDS, 7, "Eighth target’s empty yards"),
        (chips.LOCATION, 8, "Blow 9 location"),
    ],
)
def test_the_keys_of_later_blows(chip, nth, key):
    assert chip.of_blow(nth).id == key
    assert chips.stored_as(key) == (chip, nth)


def test_stored_choices_read_back_in_the_dialogs_words():
    stored = {"Benefit": "(probe)", "Second blow": "break-free", "Push": "-1", "Spinning": False}
    text = "Benefit: Probing, Second blow: Break Free, Push: Closer, No spinning"
    assert choices_text(move_of(stored)) == text
    assert choices_text(move_of({"Weapon": "Axe: swing"})) == "Weapon: Axe: swing"
