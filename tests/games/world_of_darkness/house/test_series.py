"""Multi-attacks: declared once, then rolled in order while the fight changes around them."""

from tests.games.world_of_darkness.helpers import (
    act,
    fight,
    gang,
    next_turn,
    one,
    roll,
    rounds,
    track,
    weapon,
)
from tests.support.play import itemised


def test_later_rolls_say_which_they_are_and_at_whom():
    """WD-68."""
    play = fight("Ruth", gang(2)[1], yards=10)
    play.declare("Ruth", "rapid-fire", "T1").choose("Ruth", "Extra shot 2 at", "T2")
    asked = []
    while play.waiting_for:
        asked.append(play.waiting_for[1])
        roll(play, 0)
    assert asked == ["Attack", "Attack 2 on T1", "Attack 3 on T1", "Attack 4 on T2"]


def test_defense_withheld_from_the_first_roll_is_withheld_from_the_rest():
    """WD-10, WD-40."""
    play = fight("Dario", "Isolde").declare("Dario", "combination-blows", "Isolde")
    play.choose("Isolde", "Defense", "No Defense")
    assert (roll(play, 0), roll(play, 0)) == (8, 7)
    assert play.refusals("Isolde", "moulinet") == []


def test_a_note_is_not_repeated_for_every_shot():
    """WD-41."""
    play = fight("Ruth", "Gregor", yards=10)
    act(play, "Ruth", "rapid-fire", "Gregor", 1, 1, 1, 1)
    assert [note.rule for note in play.notes].count("WD-41") == 1


def test_the_fallen_can_be_spared_the_rest():
    """WD-42."""
    play = fight("Ruth", "Thug", yards=10)
    act(play, "Ruth", "rapid-fire", "Thug", 7)
    assert play.waiting_for == ("Ruth", "Attack 2 on Thug")
    play.choose("Ruth", "Keep attacking Thug", False)
    assert (play.run.done, track(play, "Thug"), rounds(play, "Ruth")) == (True, "7L", [17, 18])


def test_the_dead_are_not_rolled_against():
    """WD-42."""
    play = fight("Ruth", "Thug", yards=10)
    act(play, "Ruth", "rapid-fire", "Thug", 7, 7)
    assert (play.run.done, track(play, "Thug"), rounds(play, "Ruth")) == (True, "7A", [17, 17])


def burst(play, first, second):
    play.declare("Anton", "burst", first).choose("Anton", "Burst", "Medium")
    return play.choose("Anton", "Also at", [second])


def test_a_burst_that_is_cut_short_has_still_used_its_rounds():
    """WD-17, WD-73."""
    anton = one("Anton", weapons=[weapon("Assault rifle")])
    play = burst(
        fight(["Isolde", "Thug"], anton).declare("Isolde", "hold").next(), "Isolde", "Thug"
    )
    play.choose("Isolde", "Riposte", "Yes")
    roll(play, 0)
    roll(play, 7)
    assert (play.run.done, play["Anton"].out, rounds(play, "Anton")) == (True, True, [33])


def test_the_sights_serve_the_whole_of_a_burst():
    """WD-17, WD-103."""
    anton = one("Anton", styles={}, weapons=[weapon("Assault rifle", sighted=True)])
    play = burst(fight(anton, gang(2)[1], yards=200), "T1", "T2")
    roll(play, 0)
    assert itemised(play.run.pending.plan)["Sighted in"] == 1


def test_fluid_attack_never_picks_an_ally_unasked():
    """WD-119."""
    play = fight(["Luz", "Dario"], "Thug")
    play.remove("Lookout")
    assert play.declare("Luz", "fluid-attack").refused == "WD-119"


def test_the_sights_can_run_out_between_two_shots():
    """WD-68, WD-103."""
    play = fight(one("Ruth", weapons=[weapon("Pistol")]), "Thug", yards=30)
    play.set("Ruth", gear=[{"place": "main", "rounds": 18, "sighted_uses": 1}])
    assert act(play, "Ruth", "rapid-fire", "Thug", 0, 0, 0) == [8 - 2 + 1, 8 - 2 - 1, 8 - 2 - 2]


def test_dexterity_two_allows_no_whirlwind():
    """WD-93."""
    play = fight(one("Mei", dexterity=2), "Thug")
    assert play.refusals("Mei", "whirlwind-strike") == ["WD-93"]


def test_a_blow_from_where_one_stands_is_no_move():
    """WD-3, WD-15: Dario is still in Ruth's way at T1 after he strikes T2."""
    play = fight(["Dario", "Ruth"], gang(2)[1])
    act(play, "Dario", "attack", "T1", 0)
    act(next_turn(play), "Dario", "attack", "T2", 0)
    assert (
        itemised(play.declare("Ruth", "attack", "T1").run.pending.plan)["Into close combat"] == -2
    )
