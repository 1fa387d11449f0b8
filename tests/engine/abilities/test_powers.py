"""The one procedure for a power, played in the smallest game. Hits are counted in halves."""

import pytest

from tests.support.play import Play
from tracker.engine.abilities import wording
from tracker.engine.errors import BadInput
from tracker.engine.gm import edits
from tracker.engine.state.abilities import AbilitySheet
from tracker.engine.state.moves import NOBODY, Move
from tracker.games.stances.game import GAME

MANA = {"id": "mana", "name": "Mana", "most": 5}
ZAP = {
    "name": "Zap",
    "pool": "mana",
    "cost": 2,
    "roll": {"trait": "feat"},
    "outcomes": [{"kind": "damage", "amount": {"dice": 1}}],
    "options": [{"name": "Harder", "cost": 2, "dice": 1}],
}


def fighter(name, *powers, player=False, features=()):
    sheet = {"pools": [MANA], "powers": powers, "features": features}
    return GAME.combatant_type.model_validate({"name": name, "sheet": sheet, "player": player})


def duel(*powers, foes=("B",), **more):
    return Play(GAME, fighter("A", *powers, **more), [fighter(name) for name in foes]).begin()


def lasting(**fields):
    feature = {"name": "Hex", "bonuses": [{"stat": "rolls", "amount": -1}]}
    outcome = {"kind": "lasting", "lasting": {"feature": feature, **fields}}
    return {"name": "Hex", "pool": "mana", "cost": 1, "outcomes": [outcome]}


def test_a_power_is_paid_for_rolled_and_applied_with_its_option():
    play = duel(ZAP).declare("A", "power:0").choose("A", "Harder (+2)", True)
    play.roll("A", "Feat", 4, 1)
    play.roll("A", "Damage", 2, 3)
    assert (play["A"].condition.pools, play["B"].condition.hits) == ({"mana": 1}, 20 - 2 * 5)
    assert (play.log[-1].title, play.active) == ("A: Zap on B", "B")


def test_a_failure_is_paid_for_and_does_nothing_unless_overruled():
    play = duel(ZAP).declare("A", "power:0")
    play.roll("A", "Feat", 3, 1)
    assert (play.run.done, play["A"].condition.pools, play["B"].condition.hits) == (
        True,
        {"mana": 3},
        20,
    )
    assert play.choose("A", "It works anyway", True).waiting_for == ("A", "Damage")


def test_too_few_points_are_refused_with_the_figures():
    play = duel(ZAP)
    play.set("A", pools={"mana": 1})
    assert [r.reason for r in play.offer("A", "power:0").refusals] == ["Needs 2 Mana, and has 1"]


def test_an_area_is_avoided_and_damaged_in_one_grid_each():
    burst = {**ZAP, "roll": {}, "targets": "area", "avoid": {"trait": "feat"}}
    play = duel(burst, foes="BCD").declare("A", "power:0").choose("A", "Caught", ["B", "C", "D"])
    for name, dice in (("B", (6, 1)), ("C", (3, 2)), ("D", (1, 1))):
        play.roll(name, "Feat", *dice)
    play.roll("A", "Damage for C", 2)
    play.roll("A", "Damage for D", 5)
    assert [play[name].condition.hits for name in "BCD"] == [20, 16, 10]


@pytest.mark.parametrize(("theirs", "hits"), [(3, 18), (4, 18), (5, 20), (6, 20)])
def test_a_resisted_roll_must_beat_the_targets(theirs, hits):
    outcomes = [{"kind": "damage", "amount": {"plus": 1}}]
    play = duel({**ZAP, "resist": {"trait": "feat"}, "outcomes": outcomes}).declare("A", "power:0")
    play.roll("A", "Feat", 5, 1)
    play.roll("B", "Feat", theirs, 1)
    assert play["B"].condition.hits == hits


def test_a_lasting_effect_counts_is_renewed_for_its_upkeep_and_lapses():
    play = duel(lasting(ends="turn-end", count={"plus": 2}, upkeep=3), player=True)
    play.declare("A", "power:0").declare("B", "pass")
    assert [(m.label, m.value) for m in play["B"].gm_modifiers()] == [("Hex", -1)]
    play.declare("A", "pass").next()
    assert play.waiting_for == ("A", "Keep up Hex on B")
    play.choose("A", "Keep up Hex on B", "renew").declare("B", "pass")
    assert (play["A"].condition.pools, play["B"].effects[0].renewed) == ({"mana": 1}, True)
    play.declare("A", "pass").apply()
    assert (play.active, play["B"].effects) == ("B", ())


def test_a_lasting_effect_does_damage_each_turn_until_it_is_shaken_off():
    burn = [{"kind": "damage", "amount": {"plus": 2}}]
    play = duel(lasting(outcomes=burn, shake_off={"trait": "feat"}, takes_action=True))
    play.declare("A", "power:0").declare("B", "pass").declare("A", "pass")
    assert play["B"].condition.hits == 16
    play.declare("B", "shake-off:0").roll("B", "Feat", 4)
    play.apply()
    assert (play["B"].effects, play["B"].condition.hits) == ((), 16)


def test_what_lasts_while_its_user_stands_ends_when_they_fall():
    play = duel(lasting(ends="user-falls"), foes="BC").declare("A", "power:0")
    assert play["B"].effects
    play.set("A", hits=0)
    assert not play["B"].effects


def test_a_rider_goes_off_on_a_hit_that_hurts():
    venom = {
        "name": "Venom",
        "trigger": "hurts",
        "outcomes": [{"kind": "damage", "amount": {"plus": 3}}],
    }
    plain, poisoned = duel(), duel(venom)
    for play in (plain, poisoned):
        play.declare("A", "attack").roll("A", "Attack", 6, 1)
    assert plain["B"].condition.hits - poisoned["B"].condition.hits == 6


def test_a_bonus_with_a_tick_counts_only_once_ticked():
    knack = {"name": "Knack", "bonuses": [{"stat": "rolls", "amount": 2, "tick": "Moonlit"}]}
    play = duel(features=[knack]).declare("A", "attack")
    assert play.run.pending.plan.total == 2
    assert play.choose("A", "Moonlit", True).run.pending.plan.total == 4


def test_something_else_is_kept_with_its_dice_and_its_cost():
    play = duel().declare("A", "something-else").choose("A", "What happens", "Acid")
    play.choose("A", "Result", "damage").choose("A", "Costs", "mana").choose("A", "Points", 2)
    play.choose("A", "Keep on the sheet", True)
    play.exchange.answer(play.run.pending.key, "2d4+1")
    (kept,) = play["A"].sheet.powers
    assert wording.of_power(GAME.abilities, play["A"].sheet, kept) == "2 Mana: 2d4+1 damage."
    assert play["A"].condition.pools == {"mana": 3}
    assert 2 <= play["B"].condition.hits <= 14


def test_a_roll_is_asked_of_several_in_one_grid():
    play = duel(foes="BC").start(Move(NOBODY, "group-roll")).choose(NOBODY, "Who rolls", ["B", "C"])
    play.roll("B", "Feat", 4, 2)
    play.roll("C", "Feat", 3, 2)
    assert play.log[-1].results == ("B succeeds", "C fails")


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"pool": "ki"}, "pool is “ki”"),
        ({"roll": {"trait": "luck"}}, "roll.trait is “luck”"),
        ({"outcomes": [{"kind": "doom"}]}, r"outcomes\[0\].kind is “doom”"),
        (
            {"feature": {"name": "X", "bonuses": [{"stat": "charm"}]}},
            r"feature.bonuses\[0\].stat is “charm”",
        ),
    ],
)
def test_a_row_that_names_what_is_missing_is_refused_with_the_field(change, field):
    play = duel()
    play.apply()
    with pytest.raises(BadInput, match=f"On A’s sheet, “Zap”: {field}"):
        play.fight.do(edits.correct(play["A"].with_sheet(powers=[ZAP | change])))


def test_a_row_reads_back_as_one_sentence():
    sheet = AbilitySheet.model_validate({"pools": [MANA], "powers": [ZAP]})
    text = wording.of_power(GAME.abilities, sheet, sheet.powers[0])
    assert text == "2 Mana, the dice: 1d6 damage. +2: Harder."
