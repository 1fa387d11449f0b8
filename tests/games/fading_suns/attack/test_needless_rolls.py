"""FS-16, FS-25: nobody rolls what cannot matter, and a free roll takes no slot's penalties."""

import pytest

from tests.games.fading_suns.helpers import defend, dummy, fight, midround, statuses


@pytest.mark.parametrize("how", ["dodge", "parry", "block"])
def test_a_defence_against_a_failed_attack_is_paid_for_but_not_rolled(how):
    """FS-16."""
    play = midround("Oriel", dummy(), others=(20,))
    defend(play.declare("Oriel", "fist"), "Dummy", how).roll("Oriel", "Attack", 19)
    assert play.run.done
    assert statuses(play, "Dummy") == ["spent", "coming"]
    assert play["Dummy"].condition.off_balance.penalty == -2


def test_a_parry_that_may_earn_a_riposte_is_still_rolled():
    """FS-16, FS-38."""
    play = midround("Ruffian", "Diego", others=(20,))
    defend(play.declare("Ruffian", "strike"), "Diego", "parry").roll("Ruffian", "Attack", 19)
    play.roll("Diego", "Parry", 4)
    assert play.roll("Diego", "Attack", 19).total == 12


def in_contact():
    play = midround("Vesk", dummy(), others=(20,))
    play.set("Vesk", contact=play.id("Dummy"))
    return play


def test_a_dodge_that_would_end_contact_is_still_rolled():
    """FS-16, FS-55."""
    play = in_contact()
    defend(play.declare("Vesk", "fist"), "Dummy", "dodge").roll("Vesk", "Attack", 19)
    play.roll("Dummy", "Dodge", 2)
    assert play["Vesk"].condition.contact is None


def fail_the_follow_up(play):
    defend(play.declare("Vesk", "grapple"), "Dummy", "dodge").roll("Vesk", "Attack", 9)
    play.roll("Dummy", "Dodge", 19)
    play.roll("Vesk", "Follow-up", 19)
    return play


def test_a_failed_follow_up_is_resisted_only_to_end_contact():
    """FS-25, FS-35, FS-54."""
    assert fail_the_follow_up(midround("Vesk", dummy(), others=(20,))).run.done
    play = fail_the_follow_up(in_contact())
    play.roll("Dummy", "Escape", 2)
    assert play["Vesk"].condition.contact is None


def test_a_failed_escape_is_not_contested():
    """FS-25, FS-36."""
    play = fight("Oriel", "Brakk")
    play.set("Oriel", gripped_by=play.id("Brakk"))
    play.declare("Oriel", "escape").roll("Oriel", "Escape", 19)
    assert (play.run.done, play.log[-1].results) == (True, ("still held",))


def something_else(play, spends):
    play.declare("Diego", "something-else").choose("Diego", "Spend the action", spends)
    return play if play.refused else play.choose("Diego", "Roll a trait", True)


@pytest.mark.parametrize(("spends", "goal", "left"), [(True, 7, 0), (False, 13, -2)])
def test_only_a_roll_that_spends_the_action_takes_the_jump_and_off_balance(spends, goal, left):
    """FS-11, FS-15, FS-16."""
    play = fight("Diego", dummy(), at=(22, 16)).declare("Diego", "move")
    play.set("Diego", off_balance={"penalty": -2})
    assert something_else(play, spends).roll("Diego", "Feat", 3).total == goal
    assert play["Diego"].condition.off_balance.penalty == left


def test_a_jump_that_is_too_early_is_refused_before_its_roll():
    """FS-11: overruled, it is still a jump."""
    play = fight("Diego", dummy(), at=(22, 20)).declare("Diego", "move")
    something_else(play, False).choose("Diego", "Spend the action", True)
    assert play.refused == "FS-11"
    play.overrule()
    assert play.roll("Diego", "Feat", 3).total == 9
    assert play.log[-1].results.count("FS-11 overruled") == 1
