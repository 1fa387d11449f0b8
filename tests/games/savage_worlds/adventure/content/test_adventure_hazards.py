"""Fire, poison, healing, grenades and what monsters do, in the Adventure Edition."""

import pytest

from tests.games.savage_worlds.abilities.casters import effects
from tests.games.savage_worlds.abilities.test_hazards import hazard
from tests.games.savage_worlds.adventure.content.rows import (
    TABLES,
    fight,
    named,
    power,
    starter,
    states,
    weapon,
)
from tests.games.savage_worlds.helpers import (
    SHAKEN,
    UNHURT,
    adjacent,
    apart,
    attack,
    extra,
    harm,
    health,
    hero,
    parry,
    pending,
)
from tracker.engine.state.moves import NOBODY


def test_sp_x06_breath_and_fire():
    """SP-X06, SP-10, SP-12."""
    play = fight(starter("Drake"), [starter("Mei"), starter("Inez")])
    play.declare("Drake", "power:0").choose("Drake", "Caught", ["Inez", "Mei"])
    assert play.roll("Drake", "Athletics", 5, 2).dice_text == "d8"
    play.roll("Inez", "Agility", 7, 1)
    play.roll("Mei", "Agility", 4, 3)
    play.roll("Drake", "Damage to Mei", 2, 3, 4)
    play.roll("Mei", "Catching fire", 6)
    assert play.next().roll("Mei", "Damage", 3).dice == (6,)
    play.roll("Mei", "Fire spreading", 6)
    assert (health(play, "Mei"), effects(play, "Mei")) == ((1, True), ["Fire 2d6"])
    assert health(play, "Inez") == UNHURT


def test_a_breath_takes_the_whole_turn():
    play = fight(starter("Drake"), extra("B")).declare("Drake", "power:0")
    others = play.question("Drake", "Other actions")
    assert play.choose("Drake", "Other actions", [others.options[0].id]).refused == "SP-10"


@pytest.mark.parametrize(("spreading", "burns"), [(1, False), (2, True)])
def test_sp_12_a_fire_dies_on_a_1_or_is_put_out_with_athletics(spreading, burns):
    play = hazard(fight(hero("A"), hero("B", bennies=0)), "Fire", "B")
    assert play.roll("B", "Damage", 1).dice == (6,)
    play.roll("B", "Catching fire", 6)
    play.next().roll("B", "Damage", 1)
    play.roll("B", "Fire spreading", spreading)
    assert effects(play, "B") == ["Fire"] * burns
    if burns:
        assert play.declare("B", "shake-off:0").waiting_for == ("B", "Athletics")


def poisoned(name, roll, **condition):
    play = fight(extra("A"), [starter("Shen"), extra("C")])
    play.set("Shen", **condition)
    hazard(play, name, "Shen", Modifier=-2).roll("Shen", "Poison", roll)
    return play


def test_sp_x08_poison():
    """SP-X08, SP-13."""
    play = poisoned("Lethal poison", "6+1 2", shaken=True)
    assert (health(play, "Shen"), play["Shen"].condition.fatigue) == (SHAKEN, 0)
    play = poisoned("Lethal poison", "3 4", shaken=True)
    play.roll("Shen", "Duration", 2, 2)
    assert (health(play, "Shen"), "Dying of poison" in effects(play, "Shen")) == ((1, True), True)
    assert {"stunned", "distracted"} <= states(play, "Shen")


@pytest.mark.parametrize(("before", "after"), [(0, 1), (2, 2)])
def test_sp_13_mild_poison_is_never_the_third_fatigue(before, after):
    play = poisoned("Mild poison", "2 2", fatigue=before)
    assert (play["Shen"].condition.fatigue, states(play, "Shen")) == (after, {"distracted"})


@pytest.mark.parametrize(
    ("name", "label"),
    [
        ("Paralysing poison", "Paralysed by poison, 4 minutes"),
        ("Knockout poison", "Knocked out by poison, 4 hours"),
    ],
)
def test_sp_13_paralysing_and_knockout(name, label):
    play = poisoned(name, "2 2")
    play.roll("Shen", "Duration", 2, 2)
    assert label in effects(play, "Shen")


@pytest.mark.parametrize(
    ("name", "roll", "state"),
    [
        ("Paralysis", "Vigor", "stunned"),
        ("Stunning touch", "Vigor", "stunned"),
        ("Poison (mild)", "Poison", "distracted"),
    ],
)
def test_riders(name, roll, state):
    play = fight(extra("A", powers=[power(name)]), hero("B", bennies=0))
    adjacent(play, "A", "B")
    attack(play, "A", "=5")
    play.roll("A", "Damage", "=5")
    play.roll("B", roll, 2, 2)
    assert state in states(play, "B")


def test_a_web_entangles():
    play = fight(extra("A", shooting=6, powers=[power("Web")]), extra("B"))
    play.declare("A", "power:0").choose("A", "Caught", ["B"]).roll("A", "Shooting", 4)
    assert play["B"].condition.bonds == "entangled"


@pytest.mark.parametrize(
    ("hurt", "roll", "after"),
    [({"wounds": 3, "incapacitated": True}, "5 2", 2), ({"wounds": 1}, "1 1", 2)],
)
def test_sp_15_healing(hurt, roll, after):
    play = fight([hero("Doc", healing=8, bennies=0), hero("Hurt", bennies=0)], extra("Foe"))
    play.set("Hurt", **hurt)
    play.set("Foe", incapacitated=True)
    play.declare("Doc", "tend").choose("Doc", "No kit", True)
    assert play.roll("Doc", "Healing", roll).total == -1
    assert (play["Hurt"].condition.wounds, play["Hurt"].out) == (after, False)


def test_sp_11_a_grenade_is_thrown_and_thrown_back_with_athletics():
    play = fight(starter("Kade", weapons=[weapon("Grenade")]), starter("Wrestler"))
    apart(play, "Kade", "Wrestler", 5)
    play.declare("Kade", "throw-grenade").choose("Kade", "Caught", ["Wrestler"])
    play.roll("Kade", "Athletics", "=4")
    assert pending(play.choose(NOBODY, "The grenade", "Thrown back")).dice_text == "d8 −4"


def test_sp_9_a_fired_area_strays_2d6():
    launcher = weapon("Grenade").fired_power.change(range_kind="inches", range=24)
    play = fight(extra("A", powers=[launcher]), extra("B"))
    play.declare("A", "power:0").choose("A", "Caught", ["B"]).roll("A", "Athletics", 2)
    assert (pending(play).count, pending(play).sides) == (2, 6)


def test_sp_17_an_improvised_weapon_is_2_to_attack_and_nothing_to_parry():
    armed = extra("B", weapons=[weapon("Mace")])
    play = fight(extra("A", weapons=[weapon("Small improvised weapon")]), armed)
    assert (parry(play, "A"), pending(play.declare("A", "attack")).total) == (5, -2)


def test_sp_19_a_fall_at_a_run_is_2d4():
    play = fight([hero("A", bennies=0), extra("Horse")], extra("B"))
    play.declare("A", "mount").choose("A", "Mount", "Horse")
    play.set("A", ran=3)
    harm(play, "A", 5).roll("A", "Riding", 2, 2)
    assert pending(play).dice == (4, 4)


def test_kevlar_takes_4_from_a_bullet():
    vest = named(TABLES.armour, "Kevlar vest")
    play = fight(extra("A", shooting=6, weapons=[weapon("Pistol")]), extra("B", armour=[vest]))
    attack(play, "A", 4, offer="shoot")
    assert (pending(play).total, pending(play).toughness) == (-4, 6)
