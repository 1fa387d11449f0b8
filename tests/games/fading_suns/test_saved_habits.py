"""What format 1 stored under a chip's label still plays as it did."""

from tests.games.fading_suns.helpers import cast, dummy, gear, midround, set_up
from tests.support.play import itemised
from tracker.engine.gm import edits
from tracker.engine.play.repeating import last_attack


def stored(play, name, habits):
    play.do(edits.correct(play[name].change(habits=habits)))
    return play


def test_the_opening_action_and_the_number_of_actions():
    """FS-04, FS-19."""
    habits = {"Opening action": "kick", "Actions": "3"}
    play = stored(set_up("Diego", method="book"), "Diego", habits).begin()
    assert play.question("Diego", "Opening action").value == "kick"
    assert play.question("Diego", "Actions").value == "3"


def test_the_number_of_punches():
    """FS-51."""
    play = stored(midround("Urrgha"), "Urrgha", {"Punches": "4"}).declare("Urrgha", "flurry")
    assert play.question("Urrgha", "Punches").value == "4"


def test_the_last_attack():
    """FS-33: the dirk, in the off hand."""
    attack = '["strike",{"Weapon":"strike:1","Off hand":true}]'
    diego = cast("Diego", weapons=(gear("Rapier"), gear("Dirk")))
    play = stored(midround(diego, dummy()), "Diego", {"Last attack": attack})
    play.start(last_attack(play.state, play.id("Diego")))
    assert play.question("Diego", "Weapon").value == "strike:1"
    assert itemised(play.run.pending.plan)["Off hand"] == -4
