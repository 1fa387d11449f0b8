"""Cover, light, Aim, recoil and suppressive fire."""

import pytest

from tests.games.savage_worlds.adventure.table import cast, fight, states
from tests.games.savage_worlds.helpers import (
    SHAKEN,
    UNHURT,
    adjacent,
    against,
    apart,
    extra,
    health,
    next_round,
    pending,
    weapon,
)
from tests.support.odds import about, figure
from tracker.games.savage_worlds.model.facts import COVER, DISTANCE, LIGHT, UNSEEN
from tracker.games.savage_worlds.model.gear import Shield
from tracker.games.savage_worlds.rules import wielding

TOWER = Shield(name="Tower", cover=4)


def range_at(inches, foe=None, held="Bow", **fields):
    play = fight(extra("A", shooting=6, weapons=[weapon(held, **fields)]), foe or extra("B"))
    apart(play, "A", "B", inches)
    return play


def shots(play, name):
    return wielding.held(play[name])[0].shots


@pytest.mark.parametrize(
    ("fact", "value", "penalty"),
    [
        *((COVER, *each) for each in (("light", -2), ("medium", -4), ("heavy", -6))),
        (COVER, "near-total", -8),
        *((LIGHT, *each) for each in (("dim", -2), ("dark", -4), ("black", -6))),
        (UNSEEN, True, -6),
    ],
)
def test_cover_and_light_are_labelled_as_they_count(fact, value, penalty):
    """SA-25."""
    play = range_at(6)
    play.set_fact(fact, value, *["B"] * (fact is not LIGHT))
    assert pending(play.declare("A", "shoot")).total == penalty
    assert not fact.options or fact.describe(value, play.state).endswith(f"−{-penalty}")


@pytest.mark.parametrize(
    ("foe", "inches", "prone", "penalty"),
    [
        (extra("B"), 3, True, -4),
        (extra("B"), 2, True, 0),
        (extra("B", edges=["improved-dodge"]), 6, False, -2),
        (extra("B", edges=["dodge"], shield=TOWER), 6, True, -4),
        (extra("B", "defence", shield=TOWER), 6, False, -5),
    ],
)
def test_only_the_best_cover_counts(foe, inches, prone, penalty):
    """SA-25, SA-37, SA-46."""
    play = range_at(inches, foe)
    play.set("B", prone=prone)
    assert pending(play.declare("A", "shoot")).total == penalty


def test_a_shield_is_cover_from_the_front_and_no_armour():
    """SA-33."""
    play = range_at(6, extra("B", shield=Shield(name="Old", armour=2))).declare("A", "shoot")
    assert pending(play).total == -2
    assert play.choose("A", "From the front of B", False).roll("A", "Attack", 4).total == 0
    assert pending(play).toughness == 5


def aimed(inches, held="Bow"):
    return next_round(range_at(inches, held=held).declare("A", "aim"), "A").declare("A", "shoot")


@pytest.mark.parametrize(
    ("inches", "shot", "net"),
    [(6, "none", 2), (20, "none", 0), (40, "none", 0), (20, "head", -2), (192, "none", -8)],
)
def test_aim(inches, shot, net):
    """SA-26."""
    assert pending(aimed(inches).choose("A", "Called shot", shot)).total == net


def test_extreme_range_needs_an_aimed_shot():
    """SA-26."""
    assert range_at(49).declare("A", "shoot").refused == "SW-13"
    assert [aimed(*each).refused for each in ((193,), (13, "Knife"), (49, "Shotgun"))] == [
        "SW-13"
    ] * 3


def test_only_the_first_action_has_the_aim():
    """SA-26."""
    play = aimed(6).choose("A", "Other actions", ["test"])
    play.roll("A", "Test", 1)
    play.roll("B", "Resistance", 5)
    assert pending(play).total == -2


@pytest.mark.parametrize(("held", "refused"), [("Pistol", None), ("Knife", None), ("Bow", "SA-27")])
def test_only_one_handed_weapons_in_melee(held, refused):
    """SA-27."""
    play = range_at(6, held=held)
    adjacent(play, "A", "B")
    assert play.declare("A", "shoot").refused == refused


@pytest.mark.parametrize("offer", ["shoot", "power:0"])
@pytest.mark.parametrize(("foe", "number", "left"), [("B", 5, set()), ("C", 4, {"Vulnerable"})])
def test_in_melee_it_is_parry_or_being_vulnerable(offer, foe, number, left):
    """SA-27."""
    shooter = cast("Ilsa", "A").with_sheet(weapons=[weapon("Pistol")])
    play = fight(shooter, [extra("B"), extra("C")])
    adjacent(play, "A", "B")
    play.declare("A", offer, foe)
    assert (against(pending(play)), states(play, "A")) == ([number], left)


@pytest.mark.parametrize(("dice", "used"), [(1, 1), (2, 5), (3, 10), (4, 20), (5, 40), (6, 50)])
def test_recoil_and_shots(dice, used):
    """SA-28."""
    play = range_at(6, held="Submachine gun", rof=6, shots=50, auto_only=True)
    plan = pending(play.declare("A", "shoot").choose("A", "Dice", str(dice)))
    assert (plan.total, shots(play, "A")) == (-2 * (dice > 1), 50 - used)


def under_fire():
    play = fight(cast("Kade"), [cast("Bandit", f"B{n}") for n in range(4)])
    play.set_fact(DISTANCE, 10)
    return play


def suppress(play, rate, *caught):
    return (
        play.declare("Kade", "suppress")
        .choose("Kade", "Caught", caught)
        .choose("Kade", "Rate", rate)
    )


def test_x07_recoil_and_suppressive_fire():
    """SA-X07, SA-28, SA-30."""
    play = under_fire().declare("Kade", "shoot", "B0").choose("Kade", "Dice", "2")
    assert play.roll("Kade", "Attack", 7, 3, 5).total == -2
    assert play.roll("Kade", "Damage", 3, 4).toughness == 6
    assert (health(play, "B0"), play.run.done) == (SHAKEN, True)
    play.set("B0", shaken=False)
    play.set_fact(COVER, "medium", "B3")
    suppress(next_round(play, "Kade"), "2", "B1", "B2", "B3")
    assert play.roll("Kade", "Suppressive fire", "8+3", 2).total == -2
    assert [play.roll("Kade", "Damage", 3, 4).dice for _ in range(2)] == [(6, 6)] * 2
    assert [health(play, f"B{n}") for n in (1, 2, 3)] == [SHAKEN, SHAKEN, UNHURT]
    assert [states(play, f"B{n}") for n in (1, 2, 3)] == [{"Distracted"}] * 3
    assert shots(play, "Kade") == 10


def test_no_more_are_hit_than_the_rate():
    """SA-30, A d8 and a Wild Die reach 6 with 1 − 5/8 × 5/6, and 10 with 1 − 57/64 × 11/12."""
    play = suppress(under_fire(), "1", "B1", "B2")
    assert figure(play, "Distracts") == about(1 - 5 / 8 * 5 / 6)
    assert figure(play, "Hits") == about(1 - 57 / 64 * 11 / 12)
    play.roll("Kade", "Suppressive fire", "=8")
    assert play.choose("Kade", "Those hit", ["B1", "B2"]).refused == "SA-30"
    play.choose("Kade", "Those hit", ["B2"]).roll("Kade", "Damage", 3, 4)
    assert (health(play, "B1"), health(play, "B2"), shots(play, "Kade")) == (UNHURT, SHAKEN, 27)


def test_x08_scale_and_shotgun():
    """SA-X08, SA-29, SA-31."""
    kade = cast("Kade").with_sheet(weapons=[weapon("Shotgun")])
    play = fight([kade, cast("Inez")], cast("Giant"), first=["Kade", "Giant"])
    apart(play, "Kade", "Giant", 10)
    assert play.declare("Kade", "shoot").roll("Kade", "Attack", 4, 1).total == 4
    assert play.roll("Kade", "Damage", 5, 4, 3, 4).toughness == 11
    assert health(play, "Giant") == (1, True)
    play.next().roll("Giant", "Unshake", "=4")
    plan = play.declare("Giant", "attack", "Inez").roll("Giant", "Attack", "8+2")
    assert (plan.total, against(plan), play.run.done) == (-3, [8], True)
