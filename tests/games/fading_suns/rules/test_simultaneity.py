"""FS-07, FS-09: ties and held actions."""

from tests.games.fading_suns.helpers import (
    cast,
    dummy,
    fight,
    goal,
    new_round,
    phase,
    set_up,
    statuses,
    vitality,
)
from tracker.games.fading_suns.game import GAME


def fell(play, attacker, target):
    play.declare(attacker, "strike", target).roll(attacker, "Attack", 3)
    play.roll(attacker, "Damage", "=30")
    play.roll(target, "Survival", 1)
    play.apply()


def twins(at=(15, 15)):
    return fight(dummy("A"), dummy("B"), at)


def test_tie_and_forfeit():
    """FS-X07, FS-07, FS-08, FS-30."""
    play = fight(["Diego", "Oriel"], "Vesk", at=(15, 15, 15))
    assert (play.active, play.refusals("Diego", "strike")) == ("Oriel", ["FS-07"])
    play.next()
    assert (statuses(play, "Oriel"), play.active) == (["lost", "coming"], "Diego")
    assert play.declare("Diego", "strike").roll("Diego", "Attack", 13).total == 14
    play.roll("Diego", "Damage", 1, 1, 2, 3, 6)
    play.roll("Vesk", "Armour", 2, 5)
    assert vitality(play, "Vesk") == 3
    assert play.declare("Vesk", "strike").roll("Vesk", "Attack", 19).total == 13
    assert (phase(play), goal(play, "Oriel", "fist")) == (5, 16)
    play.next()
    assert goal(play, "Vesk", "strike") == 9


def test_either_of_a_tied_pair_may_be_played_first():
    play = twins()
    assert GAME.actions.cut_in(play.state, play.id("B")).label == "Act now"
    fell(play, "B", "A")
    assert (play.active, goal(play, "A", "strike")) == ("A", 8)


def test_both_can_fall_before_the_fight_ends():
    play = twins()
    fell(play, "A", "B")
    assert (play.state.stage, play.active) == ("fighting", "B")
    assert statuses(play, "B") == ["coming", "lost"]
    fell(play, "B", "A")
    assert (play.state.stage, play.state.winner) == ("over", None)


def test_forfeiting_the_last_blow_ends_the_fight_without_a_new_round():
    play = twins()
    fell(play, "A", "B")
    play.next().apply()
    assert (play.state.winner, play.state.round) == ("Side 1", 1)


def test_lower_wits_is_not_simultaneous():
    play = fight(dummy("A", wits=4), dummy("B"), (15, 15))
    fell(play, "A", "B")
    assert play.state.stage == "over"


def test_a_held_action_is_simultaneous_with_whoever_is_up():
    play = twins((19, 12)).declare("A", "hold")
    fell(play, "A", "B")
    assert (play.active, goal(play, "B", "strike")) == ("B", 8)


def test_a_holder_who_is_felled_may_still_answer():
    play = twins((19, 12)).declare("A", "hold")
    fell(play, "B", "A")
    assert (play.active, phase(play), goal(play, "A", "strike")) == ("A", 12, 8)
    play.declare("A", "strike").roll("A", "Attack", 19)
    play.apply()
    assert play.state.winner == "Side 2"


def test_a_wounded_holder_who_lets_the_moment_pass_keeps_the_hold_and_the_wound():
    play = fight(dummy("A"), [dummy("B"), dummy("C")], (19, 12, 11)).declare("A", "hold")
    play.declare("B", "strike").roll("B", "Attack", 3)
    play.roll("B", "Damage", "=15")
    assert (play.active, GAME.views.timeline(play.state).next_label) == ("A", "Keep holding")
    play.next()
    assert (play.active, statuses(play, "A")[0], goal(play, "A", "strike")) == ("C", "held", 6)


def test_a_miss_does_not_call_on_the_holder():
    play = twins((19, 12)).declare("A", "hold")
    play.declare("B", "strike").roll("B", "Attack", 19)
    assert (phase(play), play["A"].condition.snapshot) == (10, None)


def test_a_simultaneous_disarm_or_stop_thrust_comes_too_late():
    fencer = cast("Diego", wits=3, fencing=["disarm", "stop-thrust"])
    for offer in ("disarm", "stop-thrust"):
        play = fight(fencer, dummy(), (25, 25)).next().next()
        play.declare("Diego", offer).roll("Diego", "Attack", 3)
        if offer == "stop-thrust":
            play.roll("Diego", "Damage", 0)
        assert play.declare("Dummy", "strike").roll("Dummy", "Attack", 19).total == 8
        play.next()
        later = play.offer("Dummy", "strike")
        assert later.refusals if offer == "disarm" else later.detail_text == "goal 6"


def test_the_fallen_cannot_win_by_being_owed_an_action():
    play = fight([dummy("A"), dummy("B")], [dummy("C"), dummy("D")], (15, 15, 15, 15))
    fell(play, "C", "A")
    fell(play, "D", "B")
    play.remove("C")
    fell(play, "A", "D")
    assert (play.state.stage, play.state.winner) == ("over", None)


def test_a_grip_hurts_once_more_as_a_simultaneous_escape_breaks_it():
    play = twins()
    play.set("A", gripped_by=play.id("B"))
    new_round(play, 15, 15).declare("A", "escape").roll("A", "Escape", 5)
    play.roll("B", "Grip", 19)
    play.declare("B", "repeat").roll("B", "Damage", 2)
    assert (vitality(play, "A"), play["B"].condition.grip) == (16, None)


def test_a_holders_answer_is_simultaneous_with_those_tied_to_the_attacker():
    play = fight(dummy("A"), [dummy("B"), dummy("C")], (19, 12, 12)).declare("A", "hold")
    play.declare("B", "strike").roll("B", "Attack", 3)
    play.roll("B", "Damage", "=1")
    fell(play, "A", "C")
    assert (play.active, goal(play, "C", "strike")) == ("C", 8)


def test_a_marksman_felled_at_the_same_moment_keeps_the_aim():
    """FS-34."""
    play = fight(dummy("A", wits=4), cast("Brakk", armour=None), (15, 15))
    play.set("Brakk", aim=2)
    fell(play, "A", "Brakk")
    assert goal(play, "Brakk", "shot") == 13
    assert play.next()["Brakk"].condition.aim == 0


def test_a_tie_covers_every_declared_action():
    """FS-19, FS-20."""
    play = set_up(dummy("A"), dummy("B"), method="book").begin()
    play.choose("A", "Actions", "2").choose("B", "Actions", "2").confirm()
    fell(play, "A", "B")
    play.next()
    for _ in range(2):
        assert play.declare("B", "strike").roll("B", "Attack", 19).total == 4
    play.apply()
    assert play.state.winner == "Side 1"


def test_the_fallen_may_give_up_the_last_blow_but_not_hold_it():
    play = twins()
    fell(play, "A", "B")
    assert (play.refusals("B", "forfeit"), play.refusals("B", "hold")) == ([], ["FS-31"])
