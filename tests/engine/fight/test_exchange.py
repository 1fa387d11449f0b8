"""The replayed maneuver, with small maneuvers of its own that no game has."""

from random import Random

import pytest

from tests.support.play import Play, starter
from tracker.engine.dice.rolls import SumRoll
from tracker.engine.errors import BadInput, RuleFault
from tracker.engine.fight.actions import Action
from tracker.engine.fight.exchange import Exchange
from tracker.engine.fight.runner import run
from tracker.engine.gm import edits
from tracker.engine.play.questions import By, Option, Reaction
from tracker.engine.state.facts import Fact
from tracker.engine.state.moves import Refusal
from tracker.games.stances.game import GAME

A, B = "c1", "c2"
COUNTER = Reaction("counter", "Counter", "XX-1")
SPEND = Reaction("spend", "Spend", "XX-2", gm="never")
STRIKE = [Option("strike", "Strike")]


@pytest.fixture
def play():
    """A is a player's, and B the GM's."""
    a = starter(GAME, "Town Guard", called="A").change(player=True)
    play = Play(GAME, a, starter(GAME, "Town Guard", called="B")).begin()
    play.do(edits.set_dice("mixed"))
    return play


def d6(who, what="Blow", count=1):
    return SumRoll(who=who, id=what, what=what, count=count)


def start(play, perform):
    return play.start(Action("Test", perform)).exchange


def results(run):
    return [result for entry in run.log for result in entry.results]


def test_reactions_nest_and_each_answer_keeps_to_its_own_occurrence(play):
    def blow(table, who, other):
        with table.aside(who, "Blow"):
            rolled = table.roll(d6(who)).total
            if len(table.log) < 4 and table.react(other, COUNTER, STRIKE):
                blow(table, other, who)
            table.result(str(rolled))

    start(play, lambda table: blow(table, A, B))
    play.roll("A", "Blow", 2)
    assert play.waiting_for == ("A", "Counter")
    play.choose("A", "Counter", "Strike").roll("A", "Blow", 5)
    assert play.run.done
    assert [entry.name for entry in play.run.log] == ["A", "B", "A", "B"]
    assert results(play.run)[::2] == ["2", "5"]


@pytest.mark.parametrize(
    ("who", "reaction", "order", "expected"),
    [
        (A, COUNTER, None, "waits"),
        (B, COUNTER, None, "strike"),
        (B, SPEND, None, "None"),
        (A, COUNTER, "always", "strike"),
        (A, COUNTER, "never", "None"),
        (B, SPEND, "ask", "waits"),
    ],
)
def test_standing_orders(play, who, reaction, order, expected):
    if order:
        play.do(edits.set_order(who, reaction, order))
    start(play, lambda table: table.result(str(table.react(who, reaction, STRIKE))))
    assert ["waits" if play.run.pending else results(play.run)[0]] == [expected]


def test_nobody_is_asked_for_a_reaction_that_cannot_be_used(play):
    barred = [Option("strike", "Strike", refusal=Refusal("XX-1", "No weapon"))]
    start(play, lambda table: table.result(str(table.react(A, COUNTER, barred))))
    assert results(play.run) == ["None"]
    assert play.choose("A", "Counter", "Strike").refused == "XX-1"


def test_changing_a_chip_keeps_the_later_answers_that_still_fit(play):
    def perform(table):
        count = table.amount(A, "dice", "Dice", 1, 3, 2)
        table.result(f"{table.roll(d6(A, 'Aim')).total}")
        table.result(f"{table.roll(d6(A, count=count)).total}")

    start(play, perform)
    play.roll("A", "Aim", 4)
    play.roll("A", "Blow", 1, 2)
    play.choose("A", "Dice", 3)
    assert (results(play.run), play.waiting_for) == (["4"], ("A", "Blow"))
    play.exchange.back()
    assert results(play.run) == ["4", "3"]


def test_app_dice_are_the_same_after_undo_and_corrections_and_differ_in_the_next_roll(play):
    action = Action("Test", lambda table: table.result(str(table.roll(d6(B, count=20)).faces)))
    first = results(play.start(action).run)
    play.apply()
    assert results(play.start(action).run) != first
    play.cancel()
    play.fight.undo()
    play.set("A", hits=3)
    assert results(play.start(action).run) == first
    play.exchange.reroll(play.run.trail[0].key)
    assert results(play.run)[1:] != first


def test_any_roll_goes_the_other_way_and_takes_a_modifier(play):
    exchange = start(play, lambda table: table.result(str(table.roll(d6(B)).total)))
    exchange.answer(play.run.trail[0].key, By.HAND)
    play.modify(10)
    play.roll("B", "Blow", 3)
    assert results(play.run) == ["13"]


def test_with_a_pause_only_the_first_app_roll_waits(play):
    action = Action("Test", lambda table: [table.roll(d6(B)) for _ in range(3)] and None)
    exchange = Exchange(GAME, play.state, action, pause=True)
    exchange.answer(exchange.run.pending.key, By.APP)
    assert exchange.run.done


class Draw(SumRoll, frozen=True, kw_only=True):
    out: tuple[int, ...] = ()

    def after(self, others):
        return Draw(
            who=self.who, id=self.what, what=self.what, sides=2, out=tuple(o.total for o in others)
        )

    def throw(self, dice: Random):
        return self.read(str(dice.choice([n for n in (1, 2) if n not in self.out])))


@pytest.mark.parametrize("typed", [1, 2])
def test_a_grid_never_deals_what_was_typed_in_another_row(play, typed):
    plans = [Draw(who=who, id="Card", what="Card") for who in (B, A)]
    start(
        play, lambda table: table.result(str([c.total for c in table.rolls("deal", "Deal", plans)]))
    )
    play.roll("A", "Card", typed)
    assert results(play.run) == [str([3 - typed, typed])]


def test_a_fact_is_asked_as_a_chip_and_remembered_for_the_pair_either_way_round(play):
    distance = Fact("distance", "Distance", "pair", 10)
    start(play, lambda table: table.fact(distance, A, B) and None)
    play.choose("B", "Distance", 3)
    assert play.run.done
    assert play.state.fact(distance, B, A) == 3


def test_the_engaged_stay_so_until_one_falls(play):
    play.do(Action("Test", lambda table: table.engage(A, B)))
    assert play.state.engaged_with(B) == [A]
    play.set("A", hits=0)
    assert play.state.engaged_with(B) == []


def test_overruling_waives_one_rule_for_one_step_and_is_logged(play):
    action = Action("Test", lambda t: t.require(Refusal("XX-1", "No"), Refusal("XX-2", "Never")))
    play.start(action).overrule()
    assert play.refused == "XX-2"
    play.overrule()
    assert [note.rule for note in play.notes] == ["XX-1", "XX-2"]
    assert play.start(action).refused == "XX-1"


def test_a_rule_that_raises_leaves_the_fight_as_it_was(play):
    def perform(table):
        table.set(A, hits=1)
        table.set(B, hits=-1)

    before, steps = play.state, play.fight.history.done
    with pytest.raises(RuleFault, match="Test failed, and nothing was changed"):
        play.fight.do(Action("Test", perform))
    assert (play.fight.state, play.fight.history.done) == (before, steps)


def test_a_run_worked_out_before_the_fight_changed_is_not_applied(play):
    stale = run(GAME, play.state, Action("Test", lambda table: table.set(A, hits=1)))
    play.set("B", hits=2)
    with pytest.raises(BadInput, match="has changed"):
        play.fight.apply(stale)
