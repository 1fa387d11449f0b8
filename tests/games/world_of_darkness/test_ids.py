"""Rules go by id, and what format 1 stored under a label still plays."""

import json

from msgspec.structs import replace

from tests.games.world_of_darkness.helpers import act, fight
from tests.support.odds import odds
from tests.support.play import itemised
from tracker.engine.gm import edits
from tracker.engine.play.repeating import LAST_ATTACK, last_attack
from tracker.games.world_of_darkness.house import catalog, series


def with_habits(name, habits):
    play = fight(name, "Thug")
    play.do(edits.correct(play[name].change(habits=habits)))
    return play


def repeating(name, offer, chips):
    play = with_habits(name, {LAST_ATTACK: json.dumps([offer, chips])})
    return play.start(last_attack(play.state, play.id(name)))


def test_a_format_1_last_attack_keeps_its_chips():
    """WD-12, WD-14."""
    play = repeating("Dario", "attack", {"Aim at": "head", "Effort": "all-out"})
    lines = itemised(play.run.pending.plan)
    assert (lines["At the head"], lines["All-out attack"]) == (-3, 2)


def test_a_format_1_series_keeps_its_length():
    """WD-68."""
    usual = repeating("Ruth", "rapid-fire", {}).question("Ruth", "Extra shots")
    stored = repeating("Ruth", "rapid-fire", {"Extra shots": 1}).question("Ruth", "Extra shots")
    assert (usual.value, stored.value) == (2, 1)


def test_a_format_1_habit_is_still_the_default():
    play = with_habits("Dario", {"Kind": "aggravated"})
    assert play.declare("Dario", "gm-damage").question("Dario", "Kind").value == "aggravated"


def test_the_odds_find_the_length_of_a_series_however_it_is_worded(monkeypatch):
    extras = series.extras
    monkeypatch.setattr(
        series, "extras", lambda declared, id, _, *rest: extras(declared, id, "Bullet", *rest)
    )
    play = fight("Ruth", "Thug").declare("Ruth", "rapid-fire", "Thug")
    assert [ladder.title for ladder in odds(play).ladders] == ["Bullets"]


def test_a_passive_is_asked_once_by_its_id(monkeypatch):
    """WD-36."""
    known = catalog.known
    monkeypatch.setattr(
        catalog, "known", lambda *whose: (replace(each, name="Any") for each in known(*whose))
    )
    play = fight("Ruth", "Thug")
    act(play, "Ruth", "rapid-fire", "Thug", 0, 0)
    assert [asked.key.id for asked in play.asked("Ruth", "Any")] == ["bayonet-range"]
