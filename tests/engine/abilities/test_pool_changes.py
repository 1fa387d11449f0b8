"""A game may play the changes to a pool itself, where they have consequences."""

from msgspec.structs import replace

from tests.engine.abilities.test_powers import fighter
from tests.support.play import Play
from tracker.games.stances.game import GAME


def test_a_cost_and_an_outcome_both_go_through_the_games_own_step():
    def change(table, who, points):
        table.result(f"{table[who].name} {points:+}")

    game = replace(GAME, abilities=replace(GAME.abilities, pool_changes={"mana": change}))
    gift = {"kind": "pool", "detail": "mana", "amount": {"plus": 3}}
    power = {"name": "Gift", "pool": "mana", "cost": 2, "outcomes": [gift]}
    play = Play(game, fighter("A", power), fighter("B")).begin().declare("A", "power:0")
    assert (play.log[-1].results, play["A"].condition.pools) == (("A -2", "B +3"), {})
