"""The Healing skill after the fight (SP-15)."""

import pytest

from tests.games.savage_worlds.helpers import control, extra, fight, health, hero
from tests.support.play import itemised
from tracker.engine.fight.actions import offers_of
from tracker.engine.state.moves import NOBODY


def aftermath(**hurt):
    party = [hero(name, healing=8, bennies=0) for name in ("Doc", "Nurse", "Hurt")]
    play = fight(party, [extra("Foe 1"), extra("Foe 2")])
    play.set("Hurt", **hurt)
    for foe in ("Foe 1", "Foe 2"):
        play.set(foe, incapacitated=True)
    return play


def offered(play, name):
    play.apply()
    return [each.id for each in offers_of(play.game, play.state, play.id(name))]


@pytest.mark.parametrize(("die", "left"), [(6, 3), (7, 2), ("8+2", 2), ("8+3", 1), ("8+7", 1)])
def test_sp_15_less_the_patients_wounds_it_heals_one_and_a_raise_two(die, left):
    play = aftermath(wounds=3).declare("Doc", "tend")
    assert itemised(play.roll("Doc", "Healing", die, 2))["The patient’s wounds"] == -3
    assert play["Hurt"].condition.wounds == left


def test_sp_15_with_no_kit_it_takes_2():
    play = aftermath(wounds=1).declare("Doc", "tend").choose("Doc", "No kit", True)
    assert play.roll("Doc", "Healing", 6, 2).total == -3
    assert play["Hurt"].condition.wounds == 1


def test_sp_15_each_healer_tends_each_patient_once():
    play = aftermath(wounds=2).declare("Doc", "tend")
    play.roll("Doc", "Healing", 2, 2)
    assert play.declare("Doc", "tend").choose("Doc", "Patient", "Hurt").refused == "SP-15"
    play.cancel()
    play.declare("Nurse", "tend").roll("Nurse", "Healing", 6, 2)
    assert play["Hurt"].condition.wounds == 1


def test_sp_15_incapacitation_takes_a_success_of_its_own_first():
    play = aftermath(wounds=3, incapacitated=True, bleeding_out=True)
    play.declare("Doc", "tend").roll("Doc", "Healing", "8+7", 2)
    assert (health(play, "Hurt"), play["Hurt"].condition.bleeding_out) == ((3, False), False)
    play.declare("Doc", "tend").roll("Doc", "Healing", 7, 2)
    assert health(play, "Hurt") == (2, False)


def test_sp_15_wounds_wait_until_the_fight_is_over():
    play = fight(hero("Doc", healing=8), extra("Foe"))
    play.set("Doc", wounds=1)
    assert "tend" not in offered(play, "Doc")


def test_sp_15_downed_extras_live_on_a_vigor_success():
    play = control(aftermath(), "survivors")
    play.roll("Foe 1", "Vigor", 4)
    play.roll("Foe 2", "Vigor", 3)
    assert [play[foe].condition.dead for foe in ("Foe 1", "Foe 2")] == [False, True]
    assert "survivors" not in offered(play, NOBODY)


def test_sp_15_an_extra_who_was_only_knocked_out_makes_no_roll_to_live():
    play = control(fight(hero("Doc"), extra("Foe")), "hazard")
    play.choose(NOBODY, "Hazard", "Knockout poison").choose(NOBODY, "Targets", ["Foe"])
    play.roll("Foe", "Poison", 2)
    play.roll("Foe", "Duration", 3, 4)
    assert (play.state.stage, "survivors" in offered(play, NOBODY)) == ("over", False)
