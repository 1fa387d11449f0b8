import pytest

from tests.games.fading_suns.helpers import (
    defence_refusal,
    fight,
    goal,
    initiative,
    missed,
    new_round,
    set_up,
    slots,
    statuses,
)
from tracker.engine.display.card_view import timeline_of
from tracker.engine.gm import edits
from tracker.games.fading_suns.game import GAME
from tracker.games.fading_suns.rules.initiative_rolls import LAST, pure_score


@pytest.mark.parametrize(("die", "score"), [(7, 7), (10, 20), (15, -5), (19, -9), (20, LAST)])
def test_pure(die, score):
    """FS-X08, FS-18."""
    play = set_up("Brakk", method="pure").begin()
    assert (
        play.choose("Brakk", "Opening action", "Shot").roll("Brakk", "Initiative", die).total == 10
    )
    play.roll("Ruffian", "Initiative", 19)
    assert slots(play, "Brakk") == [score]
    assert play.active == ("Ruffian" if die == 20 else "Brakk")


def test_a_19_can_succeed_under_pure_but_is_never_critical():
    """FS-18, FS-20, FS-24."""
    assert [pure_score(19, die) for die in (18, 19)] == [36, 19]


def test_pure_counts_wounds_once_and_then_adds_the_rest_undoubled():
    """FS-20: Wits 5 + Melee 7 - 2; the die 6, + 2 for Thrust, - 4 for two actions."""
    play = set_up("Diego", method="pure")
    play.set("Diego", vitality=4)
    play.begin().choose("Diego", "Opening action", "Thrust").choose("Diego", "Actions", "2")
    assert play.roll("Diego", "Initiative", 6).total == 10
    play.roll("Ruffian", "Initiative", 19)
    assert slots(play, "Diego") == [4, 4]


def book(actions="1", opening="Thrust", skill=None):
    play = set_up("Diego", ["Ruffian"] * 3, method="book").begin()
    play.choose("Diego", "Opening action", opening).choose("Diego", "Actions", actions)
    if skill:
        play.choose("Diego", "Skill", skill)
    play.confirm()
    play.apply()
    return play


def test_book_scores():
    """FS-X08, FS-19, FS-20."""
    assert slots(book(), "Diego") == [9]
    assert slots(book("3"), "Diego") == [3, 3, 3]
    assert slots(book(opening="Fist"), "Diego") == [4]
    assert slots(book(opening="None", skill="Vigor"), "Diego") == [6]


def test_two_actions_and_an_added_dodge():
    """FS-X08, FS-19, FS-20: there is never a fourth."""
    play = book("2")
    assert slots(play, "Diego") == [5, 5]
    assert play.refusals("Diego", "slash") == ["FS-04"]
    assert play.declare("Diego", "thrust").roll("Diego", "Attack", 19).total == 10
    assert play.declare("Diego", "strike").roll("Diego", "Attack", 19).total == 10
    assert missed(play, "Ruffian 1", "Diego", "dodge") == 7
    play.declare("Ruffian 2", "strike")
    assert defence_refusal(play, "Diego") == "FS-20"


def test_a_defence_uses_a_declared_action_with_no_off_balance():
    """FS-20: then -4 and -6, each on that defence alone."""
    play = book(opening="Fist", skill="Shoot")
    play.do(edits.set_value(play["Diego"], "condition", "turn.initiative", 1))
    assert play.refusals("Diego", "fist") == ["FS-20"]
    assert [missed(play, f"Ruffian {n}", "Diego", "dodge") for n in (1, 2, 3)] == [13, 9, 7]


def test_actions_are_held_until_the_round_ends():
    """FS-20."""
    play = book("2").declare("Diego", "hold").next().next()
    assert (play.active, statuses(play, "Diego")) == ("Ruffian 3", ["held", "held"])
    assert goal(play, "Diego", "thrust") == 10


def test_retiming_follows_the_skill_of_the_new_opening():
    """FS-04, FS-20: Fight 4 - 1."""
    play = book()
    play.start(play.offer("Diego", "kick").refusals[0].remedy.move)
    assert slots(play, "Diego") == [3]


def test_a_new_method_waits_for_the_next_round():
    """FS-01."""
    play = fight("Diego")
    draft = play.state.change(settings=play.state.settings.change(method="pure"))
    play.do(edits.change_rules(draft, {}))
    assert timeline_of(GAME, play.state).subtitle == "Swashbuckler Frenzy"
    new_round(play, 15, 1)
    assert timeline_of(GAME, play.state).subtitle == "Mechanics Pure"
    assert slots(play, "Diego") == [15]


def test_ties_go_by_wits_in_every_method():
    """FS-07."""
    play = initiative(set_up("Ruffian", "Diego", method="pure").begin(), 7, 7)
    assert play.active == "Diego"


def test_retiming_to_a_better_skill_does_not_lose_the_action():
    """FS-04: Melee 7 - 2 is above the count, which has reached 4."""
    play = set_up("Diego", method="book").begin().choose("Diego", "Opening action", "Fist")
    play.roll("Ruffian", "Initiative", "=6")
    play.next()
    play.start(play.offer("Diego", "slash").refusals[0].remedy.move)
    assert (play.active, goal(play, "Diego", "slash")) == ("Diego", 15)
