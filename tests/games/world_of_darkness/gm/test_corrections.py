import pytest

from tests.games.world_of_darkness.helpers import edit, fight, one, rounds, weapon
from tracker.games.world_of_darkness.game import GAME


@pytest.mark.parametrize(("capacity", "left"), [(6, 4), (4, 4), (8, 8)])
def test_a_gun_edited_to_another_capacity_starts_full(capacity, left):
    gun = weapon(next(each.name for each in GAME.blank.tables.weapons if each.is_gun), capacity=6)
    play = fight(one("Ruth", weapons=[gun]), "Thug")
    play.set("Ruth", gear=[play["Ruth"].condition.gear[0].change(rounds=4)])
    edit(play, "Ruth", weapons=[gun.change(name="Renamed", capacity=capacity)])
    assert rounds(play, "Ruth") == [left]
