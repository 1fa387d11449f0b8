"""The bundled psychic powers. Nasrin has Psi 7, Calm 6, Passion 7 and Impress 5."""

import pytest

from tests.games.fading_suns.helpers import (
    cast,
    defend,
    dummy,
    fight,
    gear,
    goal,
    initiative,
    midround,
    new_round,
    power,
    set_up,
    slots,
    statuses,
    vitality,
)
from tests.support.odds import odds
from tests.support.play import itemised

USE = "power:0"


def psychic(name, **sheet):
    sheet = {"psi": 7, "calm": 6, "passion": 7, "impress": 5, **sheet}
    return cast("Nasrin", powers=[power(name)], **sheet)


def using(name, foes=None, others=(1,), **sheet):
    return midround(psychic(name, **sheet), foes or dummy(), others).declare("Nasrin", USE)


def wyrd(play):
    return play["Nasrin"].condition.wyrd


def labels(play, name):
    return [effect.label for effect in play[name].effects]


def test_quickening():
    """FP-X01, FP-1, FP-2, FP-5."""
    play = set_up(psychic("Quickening"), dummy()).begin()
    play.roll("Nasrin", "Initiative", 3)
    play.roll("Dummy", "Initiative", "=14")
    assert slots(play, "Nasrin") == [20, 10]
    assert play.declare("Nasrin", USE).roll("Nasrin", "Quickening", 14).total == 11
    assert wyrd(play) == 3
    assert play.declare("Nasrin", USE).question("Nasrin", "Phase").value == 15
    assert play.roll("Nasrin", "Quickening", 6).total == 7
    assert (wyrd(play), slots(play, "Nasrin")) == (2, [20, 10])
    play.next().next()
    assert play.run.pending.throws[0].plan.total == 21
    assert goal(initiative(play, 22, 1), "Nasrin", "shot") == 19


def test_two_minds():
    """FP-X02, FP-3, FP-6."""
    foes = [cast("Ruffian", called=name) for name in "AB"]
    play = using("BrainBlast", foes, (2, 1)).choose("Nasrin", "Extra targets", 1)
    assert play.roll("Nasrin", "BrainBlast", 10).total == 11
    assert [play.roll(*row).total for row in (("A", "Resistance", 2), ("B", "Resistance", 15))] == [
        3,
        3,
    ]
    assert (wyrd(play), play.tile("A", "Strike").value, play.tile("B", "Strike").value) == (
        1,
        "6",
        "5",
    )
    assert play.declare("Nasrin", USE).choose("Nasrin", "Extra targets", 1).refused == "FP-2"


def test_it_needs_psi_at_its_level_and_wyrd():
    """FP-1, FP-2."""
    assert using("BrainBlast", psi=6).refused == "FP-1"
    assert using("BrainBlast", wyrd=0).refused == "FP-2"


def test_wyrd_is_spent_on_a_20_and_on_a_success_that_is_resisted():
    """FP-2, FP-6: Stoic Mind 2 and Ego 6, the best of the four."""
    play = using("BrainBlast", dummy(stoic_mind=2, ego=6))
    play.roll("Nasrin", "BrainBlast", 20)
    assert (wyrd(play), "risks Urge" in play.log[-1].results) == (2, True)
    play.declare("Nasrin", USE).roll("Nasrin", "BrainBlast", 4)
    assert play.roll("Dummy", "Resistance", 5).total == 8
    assert (wyrd(play), labels(play, "Dummy"), statuses(play, "Dummy")) == (1, [], ["coming"])


def test_range_stretches_and_self_powers_do_not():
    """FP-3."""
    play = using("BrainBlast").choose("Nasrin", "Range", "Senses")
    assert (play.roll("Nasrin", "BrainBlast", 3).total, wyrd(play)) == (11, 1)
    play = using("Quickening")
    assert not play.asked("Nasrin", "Range") + play.asked("Nasrin", "Extra targets")


def test_strengthening_and_a_repeat_that_replaces_it():
    """FP-5: Strength 3 + 2 + 3 VP gives a die, and then 3 + 2 + 1 is all."""
    play = using("Strengthening")
    play.roll("Nasrin", "Strengthening", 9)
    assert [each.value for each in play["Nasrin"].bonuses("strength")] == [5]
    play.declare("Nasrin", USE).roll("Nasrin", "Strengthening", 1)
    assert [each.value for each in play["Nasrin"].bonuses("strength")] == [3]
    play.declare("Nasrin", "fist").roll("Nasrin", "Attack", 1)
    assert itemised(play.run.pending.plan) == {"Fist": 2, "Strength": 1}


def test_a_repeat_by_someone_else_replaces_it_too():
    """FP-5."""
    other = psychic("BrainBlast").change(name="Other")
    play = fight([psychic("BrainBlast"), other], dummy(), at=(9, 8, 1))
    for name, die in (("Nasrin", 9), ("Other", 1)):
        play.declare(name, USE).roll(name, "BrainBlast", die)
        play.roll("Dummy", "Resistance", 19)
    assert goal(play, "Dummy", "strike") == 8 - 1


def test_crushing_hand_is_free_to_repeat():
    play = using("Crushing Hand", wyrd=1)
    for _ in range(2):
        assert play.roll("Nasrin", "Attack", 6).total == 3 + 5
        play.roll("Nasrin", "Damage", 1, 2, 6)
        assert wyrd(play) == 0
        play.declare("Nasrin", USE)
    assert vitality(play, "Dummy") == 19 - 2 * 4
    assert play["Nasrin"].effects[0].ends.count == 10  # FP-5


@pytest.mark.parametrize(("is_energy", "dice"), [(False, 4 + 3 + 1), (True, 4 + 3 + 1 - 2)])
def test_hardening(is_energy, dice):
    play = fight(psychic("Hardening", shield=None), dummy(), at=(9, 1)).declare("Nasrin", USE)
    play.roll("Nasrin", "Hardening", 2)
    play.declare("Dummy", "strike").roll("Dummy", "Attack", 1)
    play.roll("Dummy", "Damage", "=3")
    assert (
        play.choose("Nasrin", "Hit by an energy weapon", is_energy).run.pending.plan.total == dice
    )


def test_vis_shield_works_over_any_armour():
    play = fight(psychic("Vis Shield", armour=gear("Plate")), dummy(), at=(9, 1))
    play.declare("Nasrin", USE).roll("Nasrin", "Vis Shield", 1)
    play.declare("Dummy", "strike").roll("Dummy", "Attack", 1)
    play.roll("Dummy", "Damage", "=12")
    play.roll("Nasrin", "Armour", "=0")
    assert (vitality(play, "Nasrin"), labels(play, "Nasrin")) == (7, ["Vis Shield 5/10, 9 hits"])
    assert play["Nasrin"].condition.shield_hits == 10


def test_vis_bolt_is_dodged_and_leaks_and_buys_dice_up_to_psi():
    """FP-6: Endurance 4 and 2 more dice; a 1 and a 2 pass Diego's shield."""
    play = using("Vis Bolt", "Diego")
    assert play.question("Nasrin", "Extra dice (+1 each)").high == 7
    defend(play.choose("Nasrin", "Extra dice (+1 each)", 2), "Diego", "dodge")
    assert play.roll("Nasrin", "Attack", 9).total == 14
    play.roll("Diego", "Dodge", 3)
    play.roll("Nasrin", "Damage", 1, 2, 3, 4, 5, 6)
    play.roll("Diego", "Armour", "=0")
    assert (wyrd(play), vitality(play, "Diego")) == (0, 8)


def test_the_odds_of_a_mental_power():
    """FP-6: of 12 successes in 20, a 1 meets 3 of the target's dice, a 2 two, and 3 to 6 one."""
    found = odds(using("BrainBlast")).figures
    assert found == pytest.approx({"Succeeds": 0.6, "Lands": 0.6 - 9 / 400})


def test_headshackle_lasts_while_an_action_a_round_is_spent():
    play = using("HeadShackle")
    play.roll("Nasrin", "HeadShackle", 5)
    play.roll("Dummy", "Resistance", 19)
    new_round(play, 15, 1).declare("Nasrin", "keep-up")
    assert statuses(play, "Nasrin") == ["spent", "coming"]
    assert labels(new_round(play, 15, 1), "Dummy") == ["HeadShackle"]
    assert labels(new_round(play, 15, 1), "Dummy") == []


@pytest.mark.parametrize(("resistance", "left"), [(19, ["HeadShackle"]), (2, [])])
def test_a_second_headshackle_does_not_keep_up_the_first(resistance, left):
    """FP-5, FP-6: whether it lands or is resisted."""
    play = using("HeadShackle", [dummy(), dummy("Other")], (2, 1))
    play.roll("Nasrin", "HeadShackle", 5)
    play.roll("Dummy", "Resistance", 19)
    new_round(play, 15, 2, 1).declare("Nasrin", USE, "Other").roll("Nasrin", "HeadShackle", 1)
    play.roll("Other", "Resistance", resistance)
    new_round(play, 15, 2, 1)
    assert (labels(play, "Dummy"), labels(play, "Other")) == ([], left)


@pytest.mark.parametrize("method", ["frenzy", "pure", "book"])
def test_a_power_takes_its_slot_or_is_held_under_every_method(method):
    """FP-1, FS-09, FS-20."""
    play = fight(psychic("Quickening"), dummy(), at=(5, 9), method=method)
    assert play.refusals("Nasrin", USE)
    play = fight(psychic("Quickening"), dummy(), at=(9, 5), method=method).declare("Nasrin", "hold")
    assert play.declare("Nasrin", USE).roll("Nasrin", "Quickening", 1).total == 11
    assert statuses(play, "Nasrin") == ["spent"]


@pytest.mark.parametrize(("method", "score"), [("pure", 9 + 5), ("book", 5 - 4)])
def test_a_powers_skill_sets_initiative_and_two_actions_cost_4(method, score):
    """FP-1, FS-18, FS-19."""
    play = set_up(psychic("BrainBlast"), dummy(), method=method).begin()
    play.choose("Nasrin", "Skill", "Impress").choose("Nasrin", "Actions", "2")
    assert play.run.pending.throws[0].plan.total == score
    assert goal(initiative(play, 9, 1), "Nasrin", USE) == 12 - 4
