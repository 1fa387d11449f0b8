"""Fear, fatigue, fire, poison and falls, as hazards and as outcomes."""

import pytest

from tests.games.savage_worlds.abilities.casters import casts, mage
from tests.games.savage_worlds.helpers import (
    SHAKEN,
    TABLES,
    UNHURT,
    cast,
    control,
    extra,
    fight,
    health,
    hero,
    next_round,
)
from tests.support.play import itemised
from tracker.engine.abilities import wording
from tracker.engine.play.questions import Grid
from tracker.engine.state.moves import NOBODY
from tracker.games.savage_worlds.game import GAME


def switched(switch):
    return [{"name": "Test", "switches": [{"switch": switch}]}]


def hazard(play, name, *targets, **amounts):
    control(play, "hazard").choose(NOBODY, "Hazard", name).choose(NOBODY, "Targets", targets)
    for label, amount in amounts.items():
        play.choose(NOBODY, label.replace("_", " "), amount)
    return play


def duel(first=None, **sheet):
    return fight(first or hero("A", bennies=0, **sheet), [extra("B"), extra("C")])


def effects(play, name):
    return [effect.label for effect in play[name].effects]


def test_sw_35_several_test_their_fear_in_one_grid_and_the_fearless_do_not():
    play = fight(hero("A"), [extra("B"), extra("C", features=switched("no-fear"))])
    hazard(play, "Terror", "A", "B", "C", Modifier=-2)
    assert isinstance(play.run.pending, Grid)
    assert [throw.key.who for throw in play.run.pending.throws] == [play.id("A"), play.id("B")]
    assert itemised(play.roll("A", "Fear", 5, 2))["The cause"] == -2
    play.roll("B", "Fear", "6+1")
    assert play.roll("A", "Fright", 3).total == 2
    assert [health(play, each) for each in "ABC"] == [SHAKEN, UNHURT, UNHURT]
    assert "knows no fear" in play.log[-1].results


def test_sw_35_nausea_shakes_and_tires():
    play = hazard(duel(), "Nausea", "B")
    play.roll("B", "Fear", 3)
    play.roll("B", "Vigor", 3)
    assert (health(play, "B"), play["B"].condition.fatigue) == (SHAKEN, 1)


@pytest.mark.parametrize(
    ("before", "amount", "after"), [(0, 1, 1), (0, 2, 2), (1, 2, "out"), (2, -1, 1), (1, -2, 0)]
)
def test_sw_22_an_outcome_gives_or_takes_fatigue(before, amount, after):
    drain = {"name": "Drain", "outcomes": [{"kind": "fatigue", "amount": {"plus": amount}}]}
    play = duel(powers=[drain])
    play.set("B", fatigue=before)
    play.declare("A", "power:0", "B")
    assert ("out" if play["B"].out else play["B"].condition.fatigue) == after


def alight():
    play = hazard(duel(), "Fire", "B")
    assert play.roll("B", "Damage", 2).dice == (10,)
    play.roll("B", "Catching fire", 6)
    return play


@pytest.mark.parametrize(("face", "burning"), [(5, []), (6, ["Fire"])])
def test_sp_12_the_flammable_ignite_on_a_6(face, burning):
    play = hazard(duel(), "Fire", "B")
    play.roll("B", "Damage", 2)
    play.roll("B", "Catching fire", face)
    assert effects(play, "B") == burning


def test_sp_12_what_is_not_flammable_does_not_roll_and_is_remembered():
    play = hazard(duel(), "Fire", "B")
    play.roll("B", "Damage", 2)
    assert play.choose("B", "Flammable", False).run.done
    hazard(play, "Fire", "B").roll("B", "Damage", 2)
    assert play.run.done


def test_sp_12_fire_burns_each_turn_and_grows_on_a_6_to_three_dice():
    play = alight()
    for dice, spreading in ((1, 5), (1, 6), (2, 6), (3, None)):
        play.next()
        assert play.roll("B", "Damage", *[1] * dice).dice == (10,) * dice
        if spreading:
            play.roll("B", "Fire spreading", spreading)
        next_round(play)
    assert effects(play, "B") == ["Fire 3d10"]


@pytest.mark.parametrize(("face", "burning"), [(3, ["Fire"]), (4, [])])
def test_sp_12_an_action_of_agility_puts_it_out(face, burning):
    play = alight().next()
    play.roll("B", "Damage", 1)
    play.roll("B", "Fire spreading", 1)
    play.declare("B", "shake-off:0").roll("B", "Agility", face)
    assert (effects(play, "B"), play.active) == (burning, "C")


def test_sp_12_burning_is_fire_damage():
    proof = [{"name": "Salamander", "switches": [{"switch": "unhurt", "when": "fire"}]}]
    play = hazard(fight(hero("A"), extra("B", features=proof)), "Fire", "B")
    play.roll("B", "Damage", 9)
    play.roll("B", "Catching fire", 6)
    play.next().roll("B", "Damage", 9)
    assert health(play, "B") == UNHURT


def poisoned(kind, vigor, modifier=0):
    """The Wild Card A, with B and C on the other side."""
    play = hazard(duel(), f"{kind} poison", "A", Modifier=modifier)
    play.roll("A", "Poison", f"={vigor}")
    if play.waiting_for:
        play.roll("A", "Duration", 1, 1)
    return play


@pytest.mark.parametrize(
    ("kind", "vigor", "state", "fatigue", "lasts"),
    [
        ("Lethal", 3, UNHURT, 0, [("Dying of poison", 2)]),
        ("Lethal", 4, (1, True), 2, []),
        ("Lethal", 8, UNHURT, 2, []),
        ("Paralysing", 3, UNHURT, 0, [("Paralysed by poison, 2 minutes", 20)]),
        ("Paralysing", 4, UNHURT, 0, [("Paralysed by poison", 2)]),
        ("Paralysing", 8, UNHURT, 1, []),
        ("Knockout", 3, "out", 0, [("Knocked out by poison, 2 hours", 1200)]),
        ("Knockout", 4, "out", 0, [("Knocked out by poison, 2 minutes", 20)]),
        ("Knockout", 8, UNHURT, 1, []),
    ],
)
def test_sp_13_each_poison_on_a_failure_a_success_and_a_raise(kind, vigor, state, fatigue, lasts):
    play = poisoned(kind, vigor)
    victim = play["A"]
    assert (health(play, "A"), victim.condition.fatigue) == (state, fatigue)
    assert [(each.label, each.ends.count - 1) for each in victim.effects] == lasts
    assert victim.switched("helpless") == (kind == "Paralysing" and vigor < 8)


def test_sp_13_lethal_poison_kills_as_its_last_round_ends():
    play = poisoned("Lethal", 3)
    next_round(next_round(play))
    assert (play.state.round, play["A"].out) == (3, False)
    for _ in "ABC":
        play.next()
    assert play["A"].condition.dead


def test_sp_13_no_poison_makes_no_roll():
    play = hazard(duel(features=switched("no-poison")), "Lethal poison", "A")
    assert (play.run.done, effects(play, "A")) == (True, [])


def test_sp_13_resistance_to_poison_adds_to_the_roll():
    hardy = [{"name": "Iron gut", "bonuses": [{"stat": "resist", "amount": 4, "when": "poison"}]}]
    play = hazard(duel(features=hardy), "Lethal poison", "A", Modifier=-2)
    assert play.roll("A", "Poison", 4, 4).total == 2


@pytest.mark.parametrize("kind", ["Lethal poison", "Paralysing poison", "Knockout poison"])
def test_sp_13_healing_at_the_modifier_cures_with_one_try_each(kind):
    healers = [hero(name, healing=8, bennies=0) for name in "AB"]
    play = fight([*healers, hero("Sick", bennies=0)], extra("Foe"))
    hazard(play, kind, "Sick", Modifier=-2).roll("Sick", "Poison", 2, 2)
    play.roll("Sick", "Duration", 3, 3)
    assert itemised(play.declare("A", "cure").roll("A", "Healing", 5, 2))["The poison"] == -2
    assert len(effects(play, "Sick")) == 1
    assert play.declare("A", "cure").refused == "SW-6"
    play.overrule()
    assert play.refused == "SP-13"
    play.cancel()
    play.declare("B", "cure").roll("B", "Healing", 6, 2)
    assert (effects(play, "Sick"), play["Sick"].out) == ([], False)


def at_the_bedside():
    play = fight([mage("Healing"), hero("Sick", bennies=0)], extra("Foe"))
    hazard(play, "Lethal poison", "Sick", Modifier=-2).roll("Sick", "Poison", 2, 2)
    play.roll("Sick", "Duration", 3, 3)
    play.set("Sick", wounds=1)
    return play


@pytest.mark.parametrize(
    ("cures", "added", "doses", "wounds"), [(True, -2, 0, 1), (False, -1, 1, 0)]
)
def test_sp_13_the_healing_power_cures_or_heals(cures, added, doses, wounds):
    play = at_the_bedside()
    assert casts(play, "Healing", "Sick", roll="6 2", Cure=cures).total == added
    assert (len(effects(play, "Sick")), play["Sick"].condition.wounds) == (doses, wounds)


def test_sp_13_the_healing_power_has_one_try_too():
    play = at_the_bedside()
    casts(play, "Healing", "Sick", roll="5 2")
    assert casts(next_round(play), "Healing", "Sick", roll="6 2").total == -1
    assert effects(play, "Sick") == ["Dying of poison"]


def test_sp_13_poison_is_still_treated_once_the_fight_is_over():
    play = fight([hero("A", healing=8), hero("Sick", bennies=0)], extra("Foe"))
    hazard(play, "Lethal poison", "Sick").roll("Sick", "Poison", 2, 2)
    play.roll("Sick", "Duration", 3, 3)
    play.set("Foe", incapacitated=True)
    assert (play.state.stage, effects(play, "Sick")) == ("over", ["Dying of poison"])
    play.declare("A", "cure").roll("A", "Healing", 4, 2)
    assert effects(play, "Sick") == []


def test_sp_x10_a_bandit_falls_five_inches():
    play = hazard(fight(hero("A"), cast("Bandit")), "Fall", "Bandit", Inches_fallen=5)
    plan = play.roll("Bandit", "Damage", 1, 2, 2)
    assert (plan.dice, plan.total, plan.toughness) == ((6, 6, 6), 3, 5)
    assert (health(play, "Bandit"), play["Bandit"].condition.prone) == (SHAKEN, True)


@pytest.mark.parametrize(("inches", "dice"), [(1, 1), (2, 1), (3, 2), (20, 10), (500, 10)])
def test_sp_14_a_die_for_each_two_inches_or_part_up_to_ten(inches, dice):
    plan = hazard(duel(), "Fall", "B", Inches_fallen=inches).run.pending.plan
    assert (plan.dice, plan.total) == ((6,) * dice, dice)


def test_the_hazards_read_as_sentences():
    sentences = {h.name: wording.of_power(GAME.abilities, TABLES, h) for h in TABLES.hazards}
    assert sentences["Fall"] == "A fall of 2″."
    assert sentences["Lethal poison"] == "Lethal poison."
    assert sentences["Fire"] == "1d10 damage (fire); may catch fire. More dice."
