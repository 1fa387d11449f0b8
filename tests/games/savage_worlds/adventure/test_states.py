"""Distracted, Vulnerable, Stunned, Entangled and Bound."""

import pytest

from tests.games.savage_worlds.adventure.table import cast, fight, give, states
from tests.games.savage_worlds.helpers import (
    UNHURT,
    adjacent,
    attack,
    deal,
    extra,
    harm,
    health,
    hero,
    next_round,
    parry,
    weapon,
)
from tests.support.play import itemised
from tracker.games.savage_worlds.game import GAME
from tracker.games.savage_worlds.rules import health as looks

FIVE = ("Stunned", "Entangled", "Bound", "Distracted", "Vulnerable")


def test_x04_stunned():
    """SA-X04, SA-12, SA-11, SA-10."""
    play = fight(cast("Bandit"), cast("Roake"))
    adjacent(play, "Bandit", "Roake")
    give(play, "Roake", "Stunned")
    assert (play["Roake"].condition.prone, parry(play, "Roake")) == (True, 6)
    assert attack(play, "Bandit", 4).total == 2
    play.roll("Bandit", "Damage", 2, 3)
    assert (health(play, "Roake"), play.waiting_for) == (UNHURT, None)
    assert play.next().roll("Roake", "Stunned roll", 6, 2).total == -2
    assert (play.active, play.refusals("Roake", "attack")) == ("Roake", [])
    assert states(play, "Roake") == {"Distracted", "Vulnerable"}
    next_round(play, "Roake")
    assert (play.active, states(play, "Roake")) == ("Roake", {"Vulnerable"})
    assert states(play.next(), "Roake") == set()


@pytest.mark.parametrize(
    ("die", "refused", "after"),
    [(5, ["SA-12"], {"Stunned", "Vulnerable"}), (10, [], set())],
)
def test_the_stunned_roll_failed_and_raised(die, refused, after):
    """SA-12."""
    play = fight(extra("A"), [extra("B"), extra("C")])
    give(play, "B", "Stunned")
    play.next().roll("B", "Stunned roll", die)
    assert (play.refusals("B", "attack"), play.refusals("B", "stand")) == (refused, refused)
    assert "Vulnerable" in states(play, "B")
    assert states(play.next(), "B") == after


def test_distraction_is_on_a_soak_and_does_not_stack():
    """SA-10, SA-11."""
    play = fight(extra("A"), hero("B"))
    give(play, "B", "Distracted")
    give(play, "B", "Distracted")
    give(play, "B", "Bound")
    plan = harm(play, "B", 9).choose("B", "Soak", "soak").roll("B", "Soak roll", 5, 2)
    assert (plan.total, itemised(plan)["Distracted"], len(play["B"].effects)) == (-2, -2, 1)


def test_a_state_from_ones_own_turn_lasts_through_the_next():
    """SA-5."""
    play = fight(extra("A"), extra("B"))
    give(play, "A", "Vulnerable")
    assert states(next_round(play), "A") == {"Vulnerable"}
    give(play, "A", "Vulnerable")
    assert states(next_round(play), "A") == {"Vulnerable"}
    assert states(play.next(), "A") == set()


@pytest.mark.parametrize("before_holding", [True, False])
def test_a_state_lasts_until_a_held_turn_is_used(before_holding):
    """SA-5."""
    play = fight([extra("A"), extra("B").change(player=True)], [extra("C"), extra("D")])
    if before_holding:
        give(play, "B", "Distracted")
    play.next().declare("B", "hold")
    if not before_holding:
        give(play, "B", "Distracted")
    assert (play.active, states(play, "B")) == ("C", {"Distracted"})
    play.declare("B", "go").choose("B", "Interrupt", False)
    assert (play.active, states(play, "B")) == ("B", {"Distracted"})
    assert states(play.next(), "B") == set()


def carrying_a_hold():
    """A is Distracted through the turn that is held, and Vulnerable through the one after."""
    play = fight([extra("B"), extra("A").change(player=True)], [extra("C"), extra("D")])
    give(play, "A", "Distracted")
    give(play.next(), "A", "Vulnerable")
    play.declare("A", "hold").next().next().choose("A", "Use a Joker or Hold", "Wait")
    return deal(play)


def test_a_hold_carried_into_a_later_round_is_not_the_next_turn():
    """SA-5."""
    play = carrying_a_hold().declare("A", "go")
    assert (play.state.round, states(play, "A")) == (2, {"Distracted", "Vulnerable"})
    assert states(play.next(), "A") == {"Vulnerable"}
    assert states(next_round(play, "A"), "A") == {"Vulnerable"}
    assert states(play.next(), "A") == set()


def test_nor_is_one_that_is_then_lost():
    """SA-5."""
    play = carrying_a_hold()
    assert states(harm(play, "A", 5), "A") == {"Vulnerable"}
    next_round(play, "A").roll("A", "Unshake", 5)
    assert states(play, "A") == {"Vulnerable"}
    assert states(play.next(), "A") == set()


def test_being_stunned_loses_the_hold_and_ends_that_turn():
    """SA-4, SA-5."""
    play = fight(extra("A").change(player=True), [extra("B"), extra("C")])
    play.declare("A", "hold")
    give(play, "A", "Vulnerable")
    give(play, "A", "Stunned")
    assert not play["A"].condition.hold
    assert [effect.label for effect in play["A"].effects] == ["Distracted"]


def test_interrupting_is_athletics_with_no_need_to_reach_4():
    """SA-4."""
    holder = extra("A", skills=[{"name": "Athletics", "die": 8}]).change(player=True)
    play = fight(holder, [extra("B"), extra("C")])
    play.declare("A", "hold").declare("A", "go")
    assert (play.roll("A", "Athletics", 3).sides, play.roll("B", "Athletics", 2).sides) == (8, 4)
    assert play.active == "A"


@pytest.mark.parametrize(
    ("state", "has", "attack_refused"),
    [("Entangled", {"Vulnerable"}, []), ("Bound", {"Vulnerable", "Distracted"}, ["SA-13"])],
)
def test_what_bonds_forbid(state, has, attack_refused):
    """SA-13."""
    play = fight(extra("A"), extra("B"))
    give(play, "A", state)
    assert states(play, "A") == {state, *has}
    assert (play.refusals("A", "close"), play.refusals("A", "attack")) == (
        ["SA-13"],
        attack_refused,
    )


def test_the_bound_cannot_draw_or_defend_but_can_struggle():
    """SA-13."""
    play = fight(extra("A", weapons=[weapon("Club", "stowed")]), extra("B"))
    give(play, "A", "Bound")
    assert [play.refusals("A", id) for id in ("draw", "defend", "escape")] == [["SA-13"]] * 2 + [[]]
    play.declare("A", "escape").choose("A", "Other actions", ["Break Free again"])
    assert play.roll("A", "Escape", 9).total == -4
    assert states(play, "A") == {"Entangled", "Vulnerable"}
    assert play.roll("A", "Escape", 7).total == -2
    assert states(play, "A") == set()


@pytest.mark.parametrize("state", FIVE)
def test_a_state_shows_with_its_end_to_everyone(state):
    """SA-2."""
    play = fight(extra("A"), extra("B"))
    give(play, "B", state)
    card, paper = play.face("B"), GAME.views.printed_sheet(play.state, play["B"])
    assert state in [part.label for part in card.parts if card.is_timed(part)]
    assert next(timer for timer in card.timers if timer.what == state).until.startswith("until ")
    assert state in looks.health(play["B"]).troubles
    assert state in [box.name for box in paper.conditions if box.ticked]
