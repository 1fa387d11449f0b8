"""Pools follow an edited sheet."""

from tests.games.fading_suns.helpers import dummy, edit_sheet, fight, gear


def gun(name, shots):
    return gear("Dirk").change(name=name, kind="pistol", shots=shots)


def test_shots_fired_stay_with_a_gun_that_is_moved_or_renamed():
    """FS-32."""
    play = fight("Diego", dummy(weapons=(gun("Old", 6), gun("Other", 9))))
    play.set("Dummy", weapons=[{"shots": 4}, {"shots": 1}])
    edit_sheet(play, "Dummy", weapons=(gun("Other", 10), gun("Old", 6), gun("New", 3)))
    assert [each.shots for each in play["Dummy"].condition.weapons] == [2, 4, 3]
    edit_sheet(play, "Dummy", weapons=(gun("Renamed", 10), gun("Old", 6)))
    assert [each.shots for each in play["Dummy"].condition.weapons] == [2, 4]


def test_a_new_shield_and_a_gun_that_gains_a_magazine_start_full():
    """FS-29, FS-32."""
    play = fight("Diego", dummy(weapons=(gun("Gun", None),)))
    edit_sheet(play, "Dummy", weapons=(gun("Gun", 6),), shield=gear("Standard shield"))
    now = play["Dummy"].condition
    assert (now.weapons[0].shots, now.shield_hits) == (6, 10)
