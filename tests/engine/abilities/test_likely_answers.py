"""What a game can fill in for the GM: a hazard's amount, and who is caught."""

from msgspec.structs import replace

from tests.support.play import Play
from tracker.engine.abilities import wording
from tracker.engine.state.abilities import AbilitySheet, Power
from tracker.engine.state.moves import NOBODY, Move
from tracker.games.stances.game import GAME

PIT = {"name": "Pit", "outcomes": [{"kind": "damage", "amount": {"plus": 2}}]}


def game_with(**rules):
    return replace(GAME, abilities=replace(GAME.abilities, **rules))


def damage_that(**fields):
    damage, *others = GAME.abilities.results
    return replace(damage, **fields), *others


def fighter(name, *powers):
    return GAME.combatant_type.model_validate({"name": name, "sheet": {"powers": powers}})


def test_a_hazard_asks_for_an_amount_that_differs_each_time():
    play = Play(game_with(results=damage_that(hazard_asks="Depth")), fighter("A"), fighter("B"))
    play.fight.state = play.state.change(tables=play.state.tables.change(hazards=[PIT]))
    play.begin().start(Move(NOBODY, "hazard")).choose(NOBODY, "Targets", ["B"])
    assert play.question(NOBODY, "Depth").value == 2
    assert play.choose(NOBODY, "Depth", 5)["B"].condition.hits == 20 - 2 * 5


def test_a_game_says_who_starts_ticked():
    game = game_with(likely_caught=lambda state, who, _: [each.id for each in state.foes(who)[1:]])
    cloud = {**PIT, "targets": "area", "area": "area"}
    play = Play(game, fighter("A", cloud), [fighter(name) for name in "BCD"]).begin()
    assert play.declare("A", "power:0").question("A", "Caught").value == (
        play.id("C"),
        play.id("D"),
    )


def test_an_amount_can_read_as_a_modifier():
    rules = game_with(results=damage_that(wording="a test {modifier}")).abilities
    assert wording.of_power(rules, AbilitySheet(), Power(**PIT)) == "A test at +2."
