"""A Missile or an Innate Attack is shot as a weapon is. Oda has 14, and 5 yards are −2."""

import pytest

from tests.games.gurps.abilities.test_spells import holding
from tests.games.gurps.casters import cast, oda, power_id
from tests.games.gurps.helpers import act, apart, fight, hit, level, now

THROW = "throw-missile"


@pytest.mark.parametrize(
    ("maneuver", "to_hit"), [("attack", 12), ("all-out-attack", 13), ("move-and-attack", 10)]
)
def test_a_missile_is_thrown_with_any_maneuver_that_shoots(maneuver, to_hit):
    """GP-7, GU-08."""
    play = holding("Fireball", apart=5)
    assert hit(play, "Oda", {"Maneuver": maneuver}, offer=THROW, dice=15) == to_hit
    play.apply()
    assert now(play, "Oda").turn.maneuver == maneuver


def test_the_yards_of_a_move_and_attack_shorten_the_range():
    """GP-7, GU-08."""
    play = holding("Fireball", apart=5)
    act(play, "Oda", THROW, {"Maneuver": "move-and-attack", "Yards closer": 3})
    assert (level(play), apart(play, "Oda", "Thug")) == (12, 2)


def test_an_innate_attack_uses_up_its_aim():
    """GP-10, GU-19: her own skill is 15, and Acc is 3."""
    play = fight(oda("Psychic Lightning"), "Thug", apart=5)
    act(play, "Oda", "aim")
    assert hit(play, "Oda", offer=power_id(play, "Psychic Lightning"), dice=17) == 16
    assert level(cast(play.next(), "Psychic Lightning")) == 13


@pytest.mark.parametrize(("dice", "yards"), [(14, 2), (16, 3)])
def test_a_missed_explosive_fireball_scatters_by_at_most_half_the_distance(dice, yards):
    """GP-15, GP-16."""
    play = holding("Explosive Fireball", apart=5)
    hit(play, "Oda", offer=THROW, dice=dice)
    play.roll("Oda", "Direction", 1)
    assert play.question("Thug", "Yards from the blast").value == yards


def test_an_explosive_fireball_may_be_thrown_at_a_spot():
    """GP-15, GP-16: 9 at a yard is 3."""
    play = holding("Explosive Fireball", "Brakka", apart=5)
    assert hit(play, "Oda", {"At the ground by them": True}, offer=THROW) == 16
    play.choose("", "Who is caught", "ticked").choose("Brakka", "Dive for cover", "none")
    play.roll("Oda", "Blast on Brakka", 9)
    assert now(play, "Brakka").hp == play["Brakka"].sheet.max_hp - 3
