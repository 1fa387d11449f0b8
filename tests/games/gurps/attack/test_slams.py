"""The closing speed that a slam opens on."""

import pytest

from tests.games.gurps.helpers import act, fight, fighter, hit, miss, undefended

SLAM = {"Weapon": "Slam"}


def closing(play, on=None):
    act(play, "Brakka", "move-and-attack", SLAM, on=on)
    return play.question("Brakka", "Closing speed").value


@pytest.mark.parametrize(
    ("apart", "direction", "yards", "expected"),
    [(9, "Closer", 5, 4 + 5), (5, "Closer", 1, 4 + 1), (2, "Away", 3, 5), (4, "Elsewhere", 3, 4)],
)
def test_the_foes_run_adds_to_the_closing_speed(apart, direction, yards, expected):
    """GU-88."""
    play = fight("Brakka", "Ilyra", apart=apart)
    act(play, "Ilyra", "move", {"Direction": direction, "Yards": yards})
    assert closing(play) == expected


def test_both_roll_damage_at_the_whole_speed():
    """GU-88: at 11 yards a second, 14 HP is 1.54 dice and 11 HP is 1.21."""
    play = fight("Brakka", "Ilyra", apart=11)
    act(play, "Ilyra", "move", {"Yards": 6})
    hit(play, "Brakka", SLAM, offer="move-and-attack")
    assert undefended(play, "Ilyra").roll("Brakka", "Damage", 4).call == "2d cr"
    assert play.run.pending.plan.call == "1d cr"


def test_a_charge_counts_as_a_run():
    """GU-88: she stops at reach 2."""
    play = fight("Brakka", "Ilyra", apart=7)
    miss(play, "Ilyra", offer="move-and-attack")
    assert closing(play) == 2 + 5


def test_a_maneuvers_step_counts():
    """GU-88."""
    play = fight("Brakka", "Ilyra", apart=4)
    act(play, "Ilyra", "evaluate", {"Yards closer": 1})
    assert closing(play) == 3 + 1


def test_a_run_counts_only_until_the_foes_next_turn():
    """GU-04, GU-88."""
    play = fight("Brakka", "Ilyra", apart=9)
    act(play, "Ilyra", "move", {"Yards": 5})
    act(play, "Brakka", "evaluate")
    act(play, "Ilyra", "evaluate")
    assert closing(play) == 4


def test_a_run_at_someone_who_stands_with_the_slammer_counts():
    """GU-88."""
    play = fight(["Brakka", "Thug"], "Ilyra", apart=9)
    act(play, "Ilyra", "move", {"Yards": 5}, on="Thug")
    assert closing(play) == 4 + 5


def test_a_step_toward_someone_else_does_not():
    """GU-88."""
    play = fight(["Brakka", "Thug"], "Ilyra", apart=4)
    act(play, "Ilyra", "move", {"Yards": 1}, on="Thug")
    assert closing(play) == 4


def test_a_later_blow_counts_the_yards_before_the_first():
    """GU-65, GU-88."""
    play = fight(fighter("Brakka", extra_attack=1), "Thug", apart=6)
    miss(play, "Brakka", offer="move-and-attack")
    play.choose("Brakka", "Second weapon", "Slam")
    assert play.question("Brakka", "Second closing speed").value == 6
