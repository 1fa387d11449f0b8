"""FS-09, FS-10: no held action is lost without a last call."""

import pytest

from tests.games.fading_suns.helpers import dummy, fight, initiative, phase, set_up, statuses
from tracker.engine.gm.crowd_turn import Orders, crowd_passes, crowd_turn
from tracker.games.fading_suns.game import GAME


def called(**settings):
    """Diego has held 19, the Dummy has acted at 15, and Diego's next slot is 9."""
    play = fight("Diego", dummy(), at=(19, 15), **settings).declare("Diego", "hold")
    while play.active != "Dummy":
        play.next()
    return play.declare("Dummy", "move")


def words(play):
    play.apply()
    timeline = GAME.views.timeline(play.state)
    return timeline.turn, timeline.next_label


LAST_CALL = ("Last call for the held action", "Let it go")


def test_the_count_stops_one_phase_short_and_next_lets_it_go():
    """FS-09, FS-X04."""
    play = called()
    assert (play.active, phase(play), words(play)) == ("Diego", 10, LAST_CALL)
    assert statuses(play, "Diego") == ["held", "coming"]
    assert (phase(play.next()), statuses(play, "Diego")) == (9, ["lost", "coming"])


def test_the_held_action_is_used_with_no_penalty_and_the_next_slot_follows():
    """FS-09."""
    play = called()
    assert play.declare("Diego", "strike").roll("Diego", "Attack", 19).total == 14
    assert (play.active, phase(play), statuses(play, "Diego")) == ("Diego", 9, ["spent", "coming"])


def test_a_count_of_every_phase_has_the_same_last_call():
    """FS-05, FS-09."""
    play = called(empty_phases="count")
    while phase(play) > 10:
        play.next()
    assert words(play) == ("Nobody is due", "Last call")
    assert (phase(play.next()), words(play)) == (10, LAST_CALL)
    assert (phase(play.next()), statuses(play, "Diego")) == (9, ["lost", "coming"])


def test_each_holder_is_called_by_wits_and_holds_until_the_phase_begins():
    """FS-07, FS-09."""
    play = fight("Diego", "Oriel", at=(19, 19)).declare("Oriel", "hold").declare("Diego", "hold")
    assert (play.active, play.next().active) == ("Oriel", "Diego")
    assert statuses(play, "Oriel") == ["held", "coming"]
    assert phase(play.next()) == 9
    assert statuses(play, "Oriel") == statuses(play, "Diego") == ["lost", "coming"]


def test_a_jump_after_the_last_call_brings_another():
    """FS-09, FS-11."""
    play = called().next().declare("Dummy", "move").choose("Dummy", "Phase", 10)
    assert (play.active, phase(play), words(play)) == ("Diego", 10, LAST_CALL)


@pytest.mark.parametrize("method", ["frenzy", "pure"])
def test_the_round_does_not_end_without_one(method):
    """FS-10, FS-20."""
    play = fight("Diego", dummy(), at=(9, 2), method=method)
    play.declare("Diego", "hold").declare("Dummy", "move")
    assert (play.active, play.state.round, words(play)) == ("Diego", 1, LAST_CALL)
    assert play.next().state.round == 2


THUGS = ("Thug 1", "Thug 2")


def crowd_holds(play):
    """One step in which both Thugs are ordered to Hold."""
    orders = Orders("hold", {play.id(name): play.id("Diego") for name in THUGS})
    play.do(crowd_turn("Thugs", orders))
    assert "cannot do as ordered" not in [entry.headline for entry in play.log]


@pytest.mark.parametrize("method", ["pure", "book"])
def test_a_crowd_that_holds_last_leaves_each_member_their_last_call(method):
    """FS-09, FS-20: each has declared two actions, and one Hold keeps both."""
    thugs = [dummy(name).change(crowd="Thugs") for name in THUGS]
    play = set_up("Diego", thugs, method=method).begin()
    for name in THUGS:
        play.choose(name, "Actions", "2")
    if method == "pure":
        initiative(play, 9, 3, 2)
    else:
        play.confirm()
    play.declare("Diego", "move").apply()
    crowd_holds(play)
    assert (play.active, words(play)) == ("Thug 1", LAST_CALL)
    assert (play.next().active, words(play)) == ("Thug 2", LAST_CALL)


def test_a_crowds_step_stops_at_the_last_call_of_a_member_who_held_before_it():
    """FS-09: Thug 1 has held 19, and Thug 2 comes at 15."""
    thugs = [dummy(name).change(crowd="Thugs") for name in THUGS]
    play = fight("Diego", thugs, at=(1, 19, 15)).declare("Thug 1", "hold")
    assert play.active == "Thug 2"
    crowd_holds(play)
    assert (play.active, phase(play), words(play)) == ("Thug 1", 10, LAST_CALL)


def test_a_crowd_lets_all_its_last_calls_go_in_one_step():
    """FS-10."""
    thugs = [dummy(name).change(crowd="Thugs") for name in THUGS]
    play = fight("Diego", thugs, at=(9, 3, 2)).declare("Diego", "move")
    play.apply()
    crowd_holds(play)
    assert play.start(crowd_passes(play.state)).state.round == 2
