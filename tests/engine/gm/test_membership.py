import pytest

from tests.support.play import Play, starter
from tracker.engine.errors import BadInput
from tracker.engine.fight import history
from tracker.engine.fight.actions import Action
from tracker.engine.gm import edits, membership
from tracker.engine.state.effects import Effect, Ending
from tracker.games.stances.game import GAME


@pytest.fixture
def play():
    """A, B and C go in that order. It is B's turn."""
    play = Play(GAME, *(starter(GAME, "Town Guard", called=name) for name in "ABC")).begin().next()
    assert play.active == "B"
    return play


def mark(play, ends, **more):
    effect = Effect(kind="mark", label="Marked", ends=ends, **more)
    play.do(Action("Mark", lambda table: table.add_effect(play.id("A"), effect)))


def ends_on(play):
    """The round and the turn in which A is first seen without the mark."""
    while play.active and play["A"].effect("mark"):
        play.next()
    return play.state.round, play.active


@pytest.mark.parametrize(
    ("ending", "expected"),
    [
        (lambda state: state.until_turn_starts("c2"), (2, "B")),
        (lambda state: state.until_turn_ends("c2"), (2, "C")),
        (lambda state: state.until_turn_ends("c2", 0), (1, "C")),
        (lambda state: state.until_turn_starts("c3", 2), (2, "C")),
        (lambda state: state.until_round_ends(), (2, "A")),
        (lambda state: state.until_round_ends(2), (4, "A")),
    ],
)
def test_an_effect_ends_by_itself(play, ending, expected):
    mark(play, ending(play.state))
    assert ends_on(play) == expected
    assert any(entry.title == "A: Marked ends" for entry in play.log)


def test_an_effect_outlives_its_anchor_until_their_turn_would_have_come(play):
    mark(play, play.state.until_turn_starts("c2"), source="c2")
    play.remove("B")
    assert ends_on(play) == (2, "C")


def test_an_effect_timed_by_the_fallen_still_ends(play):
    mark(play, play.state.until_turn_starts("c3"))
    play.set("C", hits=0)
    assert ends_on(play) == (2, "A")


def test_an_effect_against_someone_goes_with_them(play):
    mark(play, Ending(), against="c3")
    play.remove("C")
    assert play["A"].effects == ()


def test_an_effect_for_the_fight_ends_with_it(play):
    mark(play, Ending())
    play.do(edits.END_FIGHT)
    assert play["A"].effects == ()


def test_undo_brings_back_an_expired_effect_and_redo_ends_it_again(play):
    mark(play, play.state.until_turn_starts("c3"))
    before = play.state
    play.next().apply()
    after = play.state
    play.fight.undo()
    assert play.state == before != after
    play.fight.redo()
    assert play.state == after


def test_copies_are_numbered_and_independent(play):
    thug = starter(GAME, "Conscript", called="Thug").change(side="Side 2")
    play.do(membership.add([thug] * 3))
    play.remove("Thug 2")
    play.do(membership.add([thug]))
    play.set("Thug 3", hits=1)
    thugs = play.state.combatants[3:]
    assert [(c.name, c.condition.hits) for c in thugs] == [
        ("Thug 1", 10),
        ("Thug 3", 1),
        ("Thug 4", 10),
    ]


def test_a_copy_of_the_longest_name_still_fits(play):
    play.do(
        membership.add([starter(GAME, "Conscript", called="x" * 200).change(side="Side 1")] * 2)
    )
    assert [c.name[-4:] for c in play.state.combatants[3:]] == ["xx 1", "xx 2"]


def test_a_fight_holds_a_thousand_combatants(play):
    with pytest.raises(BadInput, match="at most 1,000"):
        play.fight.do(membership.add([play["A"]] * 998))


def test_a_decided_fight_goes_on_when_an_enemy_is_back_up(play):
    play.set("A", hits=0)
    play.set("B", hits=0)
    assert (play.state.stage, play.state.winner) == ("over", "Side 3")
    play.set("A", hits=2)
    assert (play.state.stage, play.state.winner) == ("fighting", None)


def test_the_oldest_steps_leave_undo_with_a_notice_but_stay_in_the_log(play, monkeypatch):
    monkeypatch.setattr(history, "MAX_UNDO_STEPS", 6)
    for _ in range(8):
        play.next().apply()
    assert "can no longer be undone" in play.fight.notice
    assert play.log[0].title == "A joins the fight"
    done = play.fight.history.done
    for _ in range(10):
        play.fight.undo()
    assert play.fight.history.done == done - 6


def test_the_fight_ends_when_the_last_enemy_leaves(play):
    play.remove("A")
    play.remove("C")
    assert (play.state.stage, play.state.winner) == ("over", "Side 2")


@pytest.mark.parametrize(("until", "expected"), [("starts", (2, "B")), ("ends", (3, "A"))])
def test_someone_proposed_and_passed_over_has_not_had_their_turn(play, until, expected):
    play.next().apply()
    mark(play, getattr(play.state, f"until_turn_{until}")("c2"))
    play.next().next()
    assert play.active == "B"
    play.declare("C", "go")
    assert play["A"].effect("mark")
    assert ends_on(play) == expected
