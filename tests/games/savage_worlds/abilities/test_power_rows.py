"""Each bundled power, as the table of powers has it (SP-22)."""

import pytest

from tests.games.savage_worlds.abilities.casters import (
    RAISE,
    casts,
    declare,
    effects,
    mage,
    points,
    power,
    results,
)
from tests.games.savage_worlds.helpers import (
    SHAKEN,
    UNHURT,
    adjacent,
    against,
    apart,
    attack,
    cast,
    extra,
    fight,
    health,
    hero,
    next_round,
    parry,
    pending,
    weapon,
)
from tracker.engine.resources import read_toml
from tracker.games.savage_worlds.rules import position

PLAIN = "5 2"
COSTS = {
    1: ["Bolt", "Succor", "Confusion", "Speed", "Slow"],
    2: [
        *("Blast", "Burst", "Armor", "Deflection", "Smite", "Boost Trait", "Lower Trait"),
        *("Entangle", "Stun", "Blind", "Fear", "Havoc", "Slumber"),
    ],
    3: ["Healing", "Fly", "Dispel", "Summon Ally", "Puppet"],
    4: ["Warrior’s Gift", "Quickness", "Damage Field"],
    5: ["Invisibility"],
}


def either(plain, raised):
    return pytest.mark.parametrize(("roll", "expected"), [(PLAIN, plain), (RAISE, raised)])


def on_a_foe(name, roll=PLAIN, foe=None, **chips):
    play = fight(mage(name), [foe or extra("B"), extra("C")])
    casts(play, name, "B", roll=roll, **chips)
    return play


def on_a_friend(name, roll=PLAIN, **sheet):
    play = fight([mage(name), hero("A", bennies=0, **sheet)], [extra("B"), extra("C")])
    casts(play, name, "A", roll=roll)
    return play


def test_every_row_has_its_price_and_upkeep():
    rows = [power(row["name"]) for row in read_toml("savage-worlds", "abilities/powers")["powers"]]
    assert {row.name: row.cost for row in rows} == {
        n: c for c, names in COSTS.items() for n in names
    }
    dear = {row.name for row in rows for o in row.outcomes if o.lasting and o.lasting.upkeep == 2}
    assert dear == {"Slow", "Quickness", "Damage Field"}


def test_a_blast_may_be_larger_and_harder():
    play = on_a_foe("Blast", Large=True, **{"3d6": True})
    assert (pending(play).dice, points(play)) == ((6, 6, 6), 9)


def test_burst_is_opposed_by_each_and_has_no_bonus_die():
    play = fight(mage("Burst"), [extra("B"), extra("C")])
    casts(play, "Burst", "B", "C", roll=RAISE)
    play.roll("B", "Agility", "6+3")
    play.roll("C", "Agility", 1)
    assert play.roll("Ilsa", "Damage to C", "4 5").dice == (10, 10)
    assert (health(play, "B"), health(play, "C")) == (UNHURT, "out")


@either("8 (3)", "9 (4)")
def test_armor_counts_only_if_above_what_is_worn(roll, expected):
    play = on_a_friend("Armor", roll, armour=[{"name": "Plate", "torso": 3}])
    assert play.tile("A", "Toughness").value == expected


@pytest.mark.parametrize(
    ("name", "roll", "penalty"),
    [
        ("Deflection", PLAIN, -2),
        ("Deflection", RAISE, -4),
        ("Invisibility", PLAIN, -4),
        ("Invisibility", RAISE, -6),
    ],
)
def test_attacks_on_the_caster(name, roll, penalty):
    play = fight(mage(name), extra("B"))
    casts(play, name, roll=roll)
    assert pending(play.declare("B", "attack")).total == penalty


@either(2, 4)
def test_smite(roll, expected):
    play = on_a_friend("Smite", roll, weapons=[weapon("Rapier")])
    attack(play, "A", "5 2")
    assert pending(play).total == expected
    play.cancel()
    play.declare("A", "attack").choose("A", "Weapon", "Off fist").roll("A", "Attack", "6+1 2")
    assert pending(play).total == 0


@either(6, 7)
def test_boost_trait(roll, expected):
    """SP-21: Parry follows."""
    assert parry(on_a_friend("Boost Trait", roll), "A") == expected


def test_boost_trait_reaches_the_arcane_skill():
    play = fight(mage("Boost Trait", "Bolt"), extra("B"))
    casts(play, "Boost Trait")
    next_round(play.choose("Ilsa", "Which Trait", "Spellcasting"))
    assert pending(declare(play, "Bolt")).sides == 10


@pytest.mark.parametrize(
    ("vigor", "spirit", "toughness"), [(10, 5, 7), (10, 4, 6), (10, 1, 5), (6, 1, 4)]
)
def test_lower_trait(vigor, spirit, toughness):
    play = on_a_foe("Lower Trait", foe=extra("B", vigor=vigor))
    play.roll("B", "Spirit", spirit)
    if spirit < 5:
        play.choose("Ilsa", "Which Trait", "vigor")
    assert play.tile("B", "Toughness").value == str(toughness)


@pytest.mark.parametrize(("roll", "left"), [("8+1 2", 1), ("8+2 2", 0), ("5 2", 2)])
def test_healing(roll, left):
    """SP-X09."""
    play = fight([mage("Healing"), cast("Roake")], extra("B"))
    play.set("Roake", wounds=2)
    assert casts(play, "Healing", roll=roll).total == -2
    assert (play["Roake"].condition.wounds, points(play)) == (left, 12)


def test_healing_ends_incapacitation_and_bleeding_out():
    """SP-15."""
    play = fight([mage("Healing"), hero("A")], extra("B"))
    play.set("A", wounds=3, incapacitated=True, bleeding_out=True)
    casts(play, "Healing", roll="7 2")
    assert (health(play, "A"), play["A"].condition.bleeding_out) == ((2, False), False)


@either(1, 0)
def test_succor(roll, expected):
    play = fight([mage("Succor"), extra("A")], extra("B"))
    play.set("A", shaken=True, fatigue=2)
    casts(play, "Succor", "A", roll=roll)
    assert (health(play, "A"), play["A"].condition.fatigue) == (UNHURT, expected)


def test_entangle_with_a_raise():
    """SP-X10."""
    play = on_a_foe("Entangle", "7 2", cast("Bandit", "B"))
    play.roll("B", "Agility", 3)
    assert all(play.refusals("B", each) for each in ("close", "run", "attack", "shoot"))
    play.declare("B", "shake-off:0").choose("B", "Rolls", "agility").roll("B", "Agility", 4)
    assert (effects(play, "B"), play.active) == ([], "C")


def test_entangle_hampers_and_shaking_it_off_is_one_of_the_turns_actions():
    play = on_a_foe("Entangle")
    play.roll("B", "Agility", 4)
    assert play.tile("B", "Pace").value == "4"
    play.declare("B", "attack").choose("B", "Other actions", ["Shake off Entangled"])
    assert play.roll("B", "Strength", 5).total == -2
    assert (effects(play, "B"), pending(play).total) == (["Entangled"], -4)


def test_entangle_over_an_area():
    play = fight(mage("Entangle"), [extra("B"), extra("C")])
    declare(play, "Entangle", Medium=True).choose("Ilsa", "Targets", ["B", "C"])
    play.roll("Ilsa", "Spellcasting", PLAIN)
    for name in "BC":
        play.roll(name, "Agility", 2)
    assert (effects(play, "B"), effects(play, "C"), points(play)) == (["Entangled"],) * 2 + (11,)


@either(0, -2)
@pytest.mark.parametrize(
    ("name", "trait", "modifier"),
    [("Stun", "Vigor", 0), ("Blind", "Agility", -2), ("Confusion", "Smarts", -2)],
)
def test_the_powers_that_shake_never_wound(name, trait, modifier, roll, expected):
    """SP-7."""
    play = fight(mage(name), extra("B"))
    play.set("B", shaken=roll == RAISE)
    casts(play, name, "B", roll=roll)
    assert play.roll("B", trait, 3).total == modifier + expected
    assert health(play, "B") == SHAKEN


def test_blind_lowers_parry_until_the_targets_turn():
    play = on_a_foe("Blind")
    play.roll("B", "Agility", 5)
    assert parry(play, "B") == 3
    play.next().roll("B", "Unshake", 2)
    assert parry(play, "B") == 5


@either(0, -2)
def test_fear(roll, expected):
    play = on_a_foe("Fear", roll)
    assert play.roll("B", "Fear", 3).total == expected
    assert "panics" in results(play)


@either(0, -2)
def test_havoc(roll, expected):
    play = fight(mage("Havoc"), extra("B"))
    apart(play, "Ilsa", "B", 5)
    casts(play, "Havoc", "B", roll=roll)
    assert play.roll("B", "Strength", 3).total == expected
    play.roll("Ilsa", "Thrown back", "6 1")
    assert play["B"].condition.prone
    assert position.gap(play.state, play.id("Ilsa"), play.id("B")) == 12


@either(0, -2)
def test_slumber(roll, expected):
    """SP-21: a minute is ten rounds."""
    play = on_a_foe("Slumber", roll)
    assert play.roll("B", "Spirit", 3).total == expected
    assert "SP-21" in play.refusals("B", "attack")
    assert play["B"].effects[0].ends.count == 10


@either(-2, 0)
def test_speed(roll, expected):
    play = on_a_friend("Speed", roll)
    assert play.tile("A", "Pace").value == "12"
    play.declare("A", "attack").choose("A", "Other actions", ["Run"])
    play.roll("A", "Running", 3)
    assert pending(play).total == expected


def test_slow():
    play = on_a_foe("Slow", foe=extra("B"))
    play.roll("B", "Spirit", 2)
    apart(play, "Ilsa", "B", 3)
    assert pending(play.declare("B", "attack")).total == -2


def test_warriors_gift():
    play = on_a_friend("Warrior’s Gift").choose("Ilsa", "Which Edge", "Block")
    assert parry(play, "A") == 6
    play.choose("Ilsa", "Which Edge", "Frenzy")
    assert play.refusals("A", "frenzy") == []


def test_fly_and_puppet_are_reminders_that_last():
    play = on_a_foe("Puppet")
    play.roll("B", "Spirit", 4)
    for effect in (*play["B"].effects, *on_a_friend("Fly")["A"].effects):
        assert effect.lasting.feature.text.endswith("(reminder)")
        assert (effect.ends.count, effect.lasting.upkeep) == (3, 1)
    assert effects(play, "B") == ["Puppet"]


def test_quickness_gives_two_turns_a_card():
    play = on_a_friend("Quickness")
    for _ in range(2):
        assert [play.active, play.next().active, play.next().active] == ["A", "A", "B"]
        next_round(play).next()


@either((6, 6), (8, 8))
def test_damage_field(roll, expected):
    play = fight(mage("Damage Field"), [extra("B"), extra("C")])
    casts(play, "Damage Field", roll=roll)
    adjacent(play, "Ilsa", "B")
    attack(play, "B", 3)
    play.roll("B", "Damage", 2)
    assert play.roll("Ilsa", "Damage", "2 3").dice == expected
    assert health(play, "B") == SHAKEN


@pytest.mark.parametrize(("theirs", "left"), [("4 2", []), ("5 2", ["Armor"])])
def test_dispel(theirs, left):
    play = fight(mage("Armor", name="B"), mage("Dispel"))
    casts(play, "Armor", by="B")
    casts(play, "Dispel", "B")
    assert against(play.roll("B", "Spellcasting", theirs)) == [5]
    assert effects(play, "B") == left


def test_a_summoned_ally_acts_on_the_casters_card_and_vanishes_with_the_power():
    play = fight(mage("Summon Ally"), extra("B"))
    casts(play, "Summon Ally", A=2)
    play.choose("Ilsa", "Ally", "Ogre")
    assert (play.active, play["Ogre"].side, points(play)) == ("Ogre", play["Ilsa"].side, 10)
    next_round(play, "B")
    assert play["Ogre"].condition.card == play["Ilsa"].condition.card
    assert [play.active, play.next().active, play.next().active] == ["B", "Ilsa", "Ogre"]
    assert health(play.declare("Ilsa", f"end:{play.id('Ilsa')}:0"), "Ogre") == "out"
