"""Casting, and the powers' rows, in the Adventure Edition."""

import pytest

from tests.games.savage_worlds.abilities.casters import (
    RAISE,
    casts,
    declare,
    effects,
    points,
    results,
)
from tests.games.savage_worlds.adventure.content.rows import fight, mage, row, starter, states
from tests.games.savage_worlds.helpers import (
    SHAKEN,
    UNHURT,
    adjacent,
    apart,
    control,
    extra,
    harm,
    health,
    hero,
    next_round,
    pending,
)
from tracker.engine.state.modifiers import total
from tracker.engine.state.moves import NOBODY
from tracker.games.savage_worlds.model.facts import COVER
from tracker.games.savage_worlds.rules import stats

PLAIN = "5 2"


def duel(*powers, foe=None, **sheet):
    return fight(mage(*powers, **sheet), foe or hero("B", bennies=0))


def test_sp_x02_costs():
    """SP-X02, SP-1, SP-2, SP-5."""
    play = duel("Bolt", foe=starter("Bandit"))
    chips = {"3d6": True, "AP 2": 1}
    casts(play, "Bolt", roll="3 2", **chips)
    assert points(play) == 14
    next_round(play).set_fact(COVER, "light", "Bandit")
    assert casts(play, "Bolt", roll="5 1", **chips).total == -2
    assert (points(play), play["Ilsa"].condition.fatigue, health(play, "Ilsa")) == (10, 0, UNHURT)
    casts(next_round(play), "Bolt", roll="1 1", **chips)
    assert (points(play), play["Ilsa"].condition.fatigue) == (9, 1)


def test_sp_x04_blast():
    """SP-X04, SP-8."""
    foes = [starter("Bandit", "B1"), starter("Bandit", "B2")]
    play = fight([starter("Ilsa"), starter("Bao")], foes)
    play.set("Bao", prone=True)
    casts(play, "Blast", "B1", "B2", "Bao", roll="8+1 3")
    assert play.roll("Ilsa", "Damage to B1", 3, 4, 4).toughness == 7
    play.roll("Ilsa", "Damage to B2", 1, 2, 3)
    assert play.roll("Ilsa", "Damage to Bao", 2, 3, 5).total == -4
    assert [health(play, each) for each in ("B1", "B2", "Bao")] == ["out", UNHURT, SHAKEN]
    assert points(play) == 12


def test_sp_x09_healing():
    """SP-X09."""
    play = fight([starter("Ilsa"), starter("Roake")], extra("B"))
    play.set("Roake", wounds=2)
    casts(play, "Healing", "Roake", roll=RAISE)
    assert (health(play, "Roake"), points(play)) == (UNHURT, 12)


@pytest.mark.parametrize(("roll", "bonds"), [("7 2", "entangled"), (RAISE, "bound")])
def test_sp_x10_entangle(roll, bonds):
    """SP-X10."""
    play = duel("Entangle")
    casts(play, "Entangle", roll=roll)
    assert play["B"].condition.bonds == bonds


def test_sp_2_backlash_ends_all_the_casters_powers():
    play = duel("Protection", "Bolt")
    casts(play, "Protection")
    casts(next_round(play), "Bolt", roll="1 1")
    assert effects(play, "Ilsa") == []


def test_sp_3_sp_4_five_turns_then_a_point_for_five_more_with_no_strain():
    play = duel("Protection", "Bolt")
    casts(play, "Protection")
    for _ in range(4):
        next_round(play)
    play.next().choose("Ilsa", "Keep up Protection", "renew")
    assert points(play) == 13
    assert harm(play, "Ilsa", 7).run.done
    play.set("Ilsa", shaken=False)
    assert pending(declare(next_round(play), "Bolt")).total == 0
    play.cancel()
    for _ in range(4):
        next_round(play)
    assert (play.state.round, points(play), effects(play, "Ilsa")) == (10, 13, ["Protection"])
    assert play.next().asked("Ilsa", "Keep up Protection")


def test_sp_5_ap_heavy_and_fatigue():
    play = duel("Bolt", foe=starter("Roake", features=[row("Heavy Armor")]))
    play.set("Roake", fatigue=1)
    casts(play, "Bolt", roll="7 2", Heavy=True, Fatigue=True, **{"AP 2": 1})
    assert play.roll("Ilsa", "Damage", 4, 4).toughness == 8
    assert (health(play, "Roake"), play["Roake"].condition.fatigue, points(play)) == (SHAKEN, 2, 9)


def test_sp_5_fatigue_is_never_the_third():
    play = duel("Entangle")
    play.set("B", fatigue=2)
    casts(play, "Entangle", Fatigue=True)
    assert health(play, "B") == UNHURT


@pytest.mark.parametrize(("doubled", "refused"), [(False, "SP-22"), (True, None)])
def test_sp_5_range(doubled, refused):
    play = duel("Bolt")
    apart(play, "Ilsa", "B", 32)
    assert declare(play, "Bolt", Range=doubled).refused == refused


def test_sp_5_lingering_is_dealt_again_a_size_down():
    play = duel("Bolt")
    casts(play, "Bolt", roll=RAISE, Lingering=True, **{"3d6": True})
    play.roll("Ilsa", "Damage", 1, 1, 1, 1)
    assert play.next().roll("B", "Damage", 1, 1, 1).dice == (4, 4, 4)
    next_round(play)
    assert (effects(play, "B"), points(play)) == ([], 10)


def test_sp_5_sparing_and_more_targets():
    play = fight([mage("Confusion", "Protection"), extra("Pal")], extra("B"))
    declare(play, "Confusion", "B", "Pal").choose("Ilsa", "Spare some (+1)", True)
    play.roll("Ilsa", "Spellcasting", RAISE)
    assert (states(play, "B"), states(play, "Pal")) == ({"distracted", "vulnerable"}, set())
    casts(next_round(play), "Protection", More=1)
    assert (effects(play, "Ilsa"), effects(play, "Pal")) == (["Protection"], ["Protection"])
    assert points(play) == 10


@pytest.mark.parametrize(("roll", "fatigue"), [("6 2", 0), ("5 2", 1)])
def test_sp_6_unpaid_points_are_a_penalty_and_a_failure_is_critical(roll, fatigue):
    play = duel("Healing", points=1)
    assert declare(play, "Healing").refused == "SP-1"
    play.cancel()
    play.declare("Ilsa", "power:0").choose("Ilsa", "Points unpaid", 2)
    assert play.roll("Ilsa", "Spellcasting", roll).total == -2
    assert (points(play), play["Ilsa"].condition.fatigue) == (0, fatigue)


def test_sp_6_an_hour_restores_5():
    play = duel("Bolt")
    play.set("Ilsa", pools={"power-points": 2})
    play.set("B", incapacitated=True)
    assert points(control(play, "rest").choose(NOBODY, "Hours", 2)) == 12


def test_sp_9_a_missed_power_just_fails():
    play = duel("Blast")
    casts(play, "Blast", "B", roll="3 2")
    assert (play.run.done, points(play)) == (True, 14)


def test_burst():
    play = duel("Burst")
    casts(play, "Burst", "B", roll=RAISE, **{"3d6": True})
    assert (pending(play).dice, points(play)) == ((6,) * 4, 11)


@pytest.mark.parametrize(("roll", "toughness"), [(PLAIN, "9 (4)"), (RAISE, "9 (2)")])
def test_protection(roll, toughness):
    play = fight([mage("Protection"), starter("Bandit")], extra("B"))
    casts(play, "Protection", "Bandit", roll=roll)
    assert stats.toughness_text(play["Bandit"]) == toughness


@pytest.mark.parametrize(
    ("name", "roll", "melee", "ranged"),
    [("Deflection", PLAIN, 0, -2), ("Deflection", RAISE, -2, -2), ("Invisibility", PLAIN, -4, -4)],
)
def test_harder_to_hit(name, roll, melee, ranged):
    play = fight([mage(name), extra("Pal")], extra("B"))
    casts(play, name, "Pal", roll=roll)
    if play.asked("Ilsa", "Against"):
        play.choose("Ilsa", "Against", "ranged")
    found = [total(play["Pal"].bonuses("attacked", each)) for each in ("melee", "ranged")]
    assert found == [melee, ranged]


@pytest.mark.parametrize(("shed", "left"), [("3 2", -4), ("7 2", -2), ("6+2 2", 0)])
def test_sp_22_shedding_undoes_the_raise_first(shed, left):
    play = duel("Blind")
    casts(play, "Blind", roll=RAISE)
    play.next().roll("B", "Vigor", shed)
    assert total(play["B"].bonuses("sight")) == left


def test_lower_trait_is_unopposed_and_shed_with_spirit():
    play = duel("Lower Trait", foe=hero("B", fighting=10, bennies=0))
    casts(play, "Lower Trait")
    play.choose("Ilsa", "Which Trait", "fighting")
    assert (play["B"].trait("fighting").die, points(play)) == (8, 12)
    play.next().roll("B", "Spirit", PLAIN)
    assert play["B"].trait("fighting").die == 10


@pytest.mark.parametrize(("roll", "left"), [(PLAIN, {"vulnerable"}), (RAISE, set())])
def test_relief(roll, left):
    play = fight(mage("Confusion", name="B"), [mage("Relief"), extra("Pal")])
    casts(play, "Confusion", "Pal", roll=RAISE, by="B")
    casts(play, "Relief", "Pal", roll=roll)
    assert states(play, "Pal") == left


def test_confusion_without_a_raise_is_one_state():
    play = duel("Confusion")
    casts(play, "Confusion", "B")
    assert states(play.choose("Ilsa", "B is", "vulnerable"), "B") == {"vulnerable"}


def test_stun_slumber_and_fear_take_one_target():
    play = duel("Stun", "Slumber", "Fear", foe=[extra("C"), hero("B", bennies=0)])
    casts(play, "Stun", "B", roll=RAISE)
    assert play.roll("B", "Vigor", PLAIN).total == -2
    assert "stunned" in states(play, "B")
    play.cancel()
    casts(play, "Fear", "B")
    assert play.waiting_for == ("B", "Fear")
    play.cancel()
    casts(play, "Slumber", "B")
    play.roll("B", "Spirit", 2, 2)
    assert play["B"].effects[0].ends.count == 600


@pytest.mark.parametrize("strength", ["2 2", "5 2", "6+3 2"])
def test_havoc_distracts_whatever_the_strength_roll(strength):
    play = duel("Havoc")
    casts(play, "Havoc", "B")
    play.roll("B", "Strength", strength)
    if strength == "2 2":
        play.roll("Ilsa", "Thrown back", 2, 2)
        assert play.choose("B", "Into a wall", True).roll("B", "Damage", 2, 3).dice == (4, 4)
        assert health(play, "B") == SHAKEN
    assert states(play, "B") == {"distracted"}


def test_damage_field_burns_all_adjacent_as_the_turn_ends():
    play = duel("Damage Field", foe=[extra("B"), extra("C")])
    adjacent(play, "Ilsa", "B")
    casts(play, "Damage Field")
    assert play.next().roll("B", "Damage", 2, 3).dice == (4, 4)
    assert "B is Shaken" in results(play)
    assert health(play, "C") == UNHURT


def test_warriors_gift_is_improved_by_a_raise():
    play = duel("Warrior’s Gift")
    casts(play, "Warrior’s Gift", roll=RAISE)
    play.choose("Ilsa", "Which Edge", "Block")
    assert (effects(play, "Ilsa"), total(stats.parry(play["Ilsa"]))) == (
        ["Warrior’s Gift: Improved Block"],
        4,
    )


def test_arcane_protection_adds_to_arcane_resistance():
    warded = mage("Arcane Protection", name="B", features=[row("Arcane Resistance")])
    play = fight(warded, mage("Bolt"))
    casts(play, "Arcane Protection", by="B")
    assert casts(play, "Bolt", roll=RAISE).total == -4
    play.roll("Ilsa", "Damage", 4, 4)
    assert "4 damage against 5" in results(play)


def test_sp_1_resistance_foils_a_power_that_is_paid_for_in_full():
    foes = [extra("B", features=[row("Arcane Resistance")]), extra("C")]
    play = duel("Entangle", foe=foes)
    declare(play, "Entangle", "B", Medium=True).choose("Ilsa", "Targets", ["B", "C"])
    play.roll("Ilsa", "Spellcasting", PLAIN)
    assert [play[each].condition.bonds for each in "BC"] == ["free", "entangled"]
    assert points(play) == 11


@pytest.mark.parametrize(
    ("name", "cost"),
    [
        ("Boost Trait", 3),
        ("Smite", 2),
        ("Speed", 2),
        ("Fly", 3),
        ("Dispel", 1),
        ("Summon Ally", 1),
        ("Puppet", 3),
    ],
)
def test_range_smarts_and_the_price(name, cost):
    play = duel(name, points=cost)
    assert declare(play, name).refused is None
    assert play["Ilsa"].sheet.powers[0].range_kind == "smarts"
    assert declare(duel(name, points=cost - 1), name).refused == "SP-1"


def test_sp_5_a_modifier_is_not_carried_into_the_next_casting():
    play = duel("Entangle")
    casts(play, "Entangle", Fatigue=True)
    casts(next_round(play), "Entangle")
    assert points(play) == 9
