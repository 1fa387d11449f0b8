"""FS-05, FS-11: phases in which nobody is due, skipped or counted."""

import pytest

from tests.games.fading_suns.helpers import (
    defend,
    dummy,
    fight,
    goal,
    initiative,
    missed,
    phase,
    statuses,
)
from tracker.engine.state.moves import NOBODY
from tracker.games.fading_suns.game import GAME


def after_diego(other=16, **settings):
    """He has acted at 22, and his next slot is at 12."""
    return fight("Diego", at=(22, other), **settings).declare("Diego", "move")


@pytest.mark.parametrize("other", [20, 16, 13, 12, 3])
@pytest.mark.parametrize("at", range(17, 12, -1))
def test_a_jump_can_fall_in_any_phase_of_its_window(at, other):
    play = after_diego(other)
    while phase(play) > at:
        play.next()
    play.declare("Diego", "feat").choose("Diego", "Phase", at)
    assert play.roll("Diego", "Feat", 19).total == 9
    assert play["Diego"].turn.slots[1].used_at == at


@pytest.mark.parametrize(("at", "refused"), [(17, "FS-05"), (16, None), (15, None), (14, "FS-05")])
def test_a_jump_falls_between_the_last_phase_played_and_the_present(at, refused):
    """FS-05, FS-11."""
    play = fight("Diego", [dummy("A"), dummy("B")], at=(22, 16, 15))
    play.declare("Diego", "move").declare("A", "move")
    assert play.declare("Diego", "feat").choose("Diego", "Phase", at).refused == refused


def test_counting_stops_at_every_phase():
    play, seen = after_diego(empty_phases="count"), []
    for _ in range(6):
        seen.append(
            (phase(play), play.active, bool(GAME.actions.cut_in(play.state, play.id("Diego"))))
        )
        play.next()
    empty = [(at, None, False) for at in (21, 20, 19, 18)]
    assert seen == [*empty, (17, None, True), (16, "Ruffian", True)]


def test_a_jump_in_a_counted_phase_falls_there_and_the_count_waits():
    play = after_diego(other=3, empty_phases="count")
    while phase(play) > 15:
        play.next()
    assert play.declare("Diego", "feat").roll("Diego", "Feat", 19).total == 9
    assert (play["Diego"].turn.slots[1].used_at, phase(play), play.active) == (15, 15, None)


def test_turning_the_count_on_goes_back_over_the_phases_just_skipped():
    play = after_diego()
    assert phase(play) == 16
    assert (phase(play.declare(NOBODY, "count-phases")), play.active) == (21, None)
    assert (phase(play.declare(NOBODY, "skip-phases")), play.active) == (16, "Ruffian")


def test_scores_are_never_counted():
    play = fight("Diego", at=(15, 3), method="pure", empty_phases="count").next()
    assert (play.active, list(GAME.actions.controls(play.state))) == ("Ruffian", [])


def lapsed():
    """FS-09: the count has skipped from 15 to 9, where the hold is lost after its last call."""
    play = fight("Diego", dummy(), at=(19, 15)).declare("Diego", "hold").declare("Dummy", "move")
    assert (phase(play.next()), statuses(play, "Diego")) == (9, ["lost", "coming"])
    return play


def test_a_jump_into_a_skipped_phase_meets_the_action_still_held():
    """FS-09, FS-13."""
    play = defend(lapsed().declare("Dummy", "strike"), "Diego", "dodge")
    play.roll("Dummy", "Attack", 19)
    assert (phase(play), statuses(play, "Diego")) == (9, ["spent", "coming"])
    assert goal(play, "Diego", "strike") == 14


def test_a_hold_that_outlives_such_a_jump_lapses_again():
    play = lapsed().declare("Dummy", "move").next()
    assert (phase(play), statuses(play, "Diego")) == (9, ["lost", "coming"])


def test_whoever_held_through_a_phase_cannot_jump_in_it():
    """FS-10: it is the held action that is used."""
    play = lapsed().declare("Diego", "strike").choose("Diego", "Phase", 15)
    assert play.roll("Diego", "Attack", 19).total == 14
    assert (play.active, statuses(play, "Diego")) == ("Diego", ["spent", "coming"])


def test_a_forfeited_slot_does_not_come_back():
    play = fight("Diego", dummy(), at=(19, 15)).next().declare("Dummy", "move")
    missed(play, "Dummy", "Diego", "dodge")
    assert play["Diego"].condition.off_balance.penalty == -2


def test_a_holder_answers_a_jump_in_the_jumps_phase():
    """FS-09, FS-13: at 17, the slot at 16 is still to come."""
    play = fight(dummy("Holder"), [dummy("Jumper"), dummy("Due")], (25, 22, 16))
    play.declare("Holder", "hold").declare("Jumper", "move")
    play.declare("Jumper", "strike").roll("Jumper", "Attack", 3)
    play.roll("Jumper", "Damage", "=5")
    assert (play.active, phase(play)) == ("Holder", 17)
    missed(play, "Holder", "Due", "dodge")
    assert play["Due"].condition.off_balance.penalty == -2


def test_a_jump_may_come_before_the_rounds_first_action():
    """FS-11, FS-17: slot 20 was borrowed, so slot 10 is open from 15."""
    play = fight("Diego", at=(4, 17), borrowing=True)
    for _ in range(2):
        missed(play, "Ruffian", "Diego", "dodge")
    initiative(play.next(), 20, 12)
    play.declare("Diego", "move").choose("Diego", "Phase", 15)
    assert play["Diego"].turn.slots[1].used_at == 15


def test_the_card_shows_the_window_of_the_slot_that_would_be_jumped():
    play = fight("Oriel", dummy(), at=(12, 22)).declare("Dummy", "move")
    play.apply()
    timer = play.face("Dummy").timers[0]
    assert (timer.what, timer.until) == ("Jump now −4", "phases 17 to 13")


def test_a_held_action_in_an_empty_phase_goes_with_the_last_action():
    """FS-09."""
    play = fight("Diego", at=(19, 17), empty_phases="count").declare("Diego", "hold").next()
    assert phase(play.declare("Ruffian", "move")) == 16
    play.declare("Diego", "move")
    assert (play.log[-1].moment, statuses(play, "Diego")) == ("17", ["spent", "coming"])
