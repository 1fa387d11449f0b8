"""The wound limit, Incapacitation, Bleeding Out and the Fright table."""

import pytest

from tests.games.savage_worlds.adventure.table import cast, fight, states
from tests.games.savage_worlds.helpers import extra, harm, health, hero, next_round
from tracker.engine.state.modifiers import total
from tracker.games.savage_worlds.rules import stats


def struck(**settings):
    play = fight(
        [extra("A"), extra("B")],
        [cast("Shen"), extra("C")],
        first=["Shen"],
        cards={"Shen": "AS"},
        **settings,
    )
    harm(play.next(), "Shen", 27).choose("Shen", "Soak", "soak").roll("Shen", "Soak roll", 4, 2)
    return play


def test_x09_wound_cap_and_incapacitation():
    """SA-X09, SA-34, SA-35."""
    assert health(struck(wound_cap=True), "Shen") == (3, True)
    play = struck()
    assert play.roll("Shen", "Incapacitation", 2, 3).total == -3
    play.roll("Shen", "Injury", 3, 4)
    assert play["Shen"].condition.bleeding_out
    next_round(play, A="KS", Shen="4C", B="3C", C="2C")
    assert (play.active, play["Shen"].condition.card) == ("A", "4C")
    play.next().roll("Shen", "Bleeding Out", "6+2", 1)
    now = play["Shen"].condition
    assert (play.active, now.dead, now.bleeding_out) == ("B", False, True)
    assert play.next().active == "C"


def test_a_critical_failure_kills_outright():
    """SA-35."""
    play = struck()
    play.roll("Shen", "Incapacitation", 1, 1)
    assert play["Shen"].condition.dead


def test_someone_who_falls_before_their_card_bleeds_on_it_even_last_of_all():
    """SA-35."""
    play = fight([extra("A"), hero("B")], extra("C"), first=["A", "C", "B"])
    play.set("B", bleeding_out=True)
    play.next().next().roll("B", "Bleeding Out", 3, 2)
    assert play["B"].condition.dead


def test_more_wounds_raise_the_limit_but_not_the_penalty():
    """SA-34."""
    play = fight(extra("A"), [extra("Giant", size=4), hero("Titan", size=8)])
    assert health(harm(play, "Giant", 13), "Giant") == (1, True)
    assert health(harm(play, "Giant", 13), "Giant") == "out"
    assert health(harm(play, "Titan", 13 + 20), "Titan") == (5, True)
    assert total(stats.penalties(play["Titan"])) == -3


def frightened(fighter, kind, *faces):
    play = fight(extra("A"), [fighter, extra("C")]).declare("B", "fear").choose("B", "Kind", kind)
    play.roll("B", "Fear", *faces)
    return play


def test_nausea_is_shaken_and_fatigue_with_fright_on_a_critical_failure():
    """SA-36, SA-6."""
    play = frightened(hero("B"), "nausea", 1, 2)
    assert (health(play, "B"), play["B"].condition.fatigue, play.waiting_for) == (
        (0, True),
        1,
        None,
    )
    assert frightened(hero("B"), "nausea", 1, 1).waiting_for == ("B", "Fright")
    for face, waits in ((1, ("B", "Fright")), (2, None)):
        play = frightened(extra("B"), "nausea", 1)
        play.roll("B", "Critical Failure on a 1", face)
        assert play.waiting_for == waits


STUNNED = {"Stunned", "Distracted", "Vulnerable"}


@pytest.mark.parametrize(
    ("rolls", "expected"),
    [
        ((1, 3), {"Adrenaline: +2 next turn"}),
        ((4, 6), {"Distracted"}),
        ((7, 9), {"Vulnerable"}),
        ((10, 12), {"Shaken"}),
        ((13,), {*STUNNED, "scar"}),
        ((14, 15), {"Hesitant"}),
        ((18, 20), {"scar"}),
    ],
)
def test_the_fright_table(rolls, expected):
    """SA-36."""
    for roll in rolls:
        play = frightened(hero("B"), "terror", 2, 2)
        play.roll("B", "Fright", roll)
        now = play["B"].condition
        found = {*states(play, "B"), *(effect.label for effect in play["B"].effects)}
        assert found | {*["Shaken"] * now.shaken, *["scar"] * len(now.scars)} == expected


def test_a_critical_failure_adds_2_to_terror_and_brave_takes_it_off():
    """SA-36, SA-37."""
    assert frightened(hero("B", edges=["brave"]), "terror", 1, 1).roll("B", "Fright", 2).total == 0
    play = frightened(hero("B"), "terror", 1, 1)
    play.roll("B", "Fright", 14)
    assert play.waiting_for == ("B", "Running")
    play = frightened(hero("B"), "terror", 1, 1)
    play.roll("B", "Fright", 20)
    play.roll("B", "Heart attack", "6+1", 2)
    assert states(play, "B") == STUNNED


@pytest.mark.parametrize(("drawn", "kept"), [("KS 3D", "3D"), ("3D joker", "RJ")])
def test_the_hesitant_keep_the_worse_card_unless_one_is_a_joker(drawn, kept):
    """SA-36."""
    play = frightened(hero("B"), "terror", 2, 2)
    play.roll("B", "Fright", 14)
    assert next_round(play, B=drawn)["B"].condition.card == kept
