"""A game may change what a use costs, as it is declared or once it is rolled."""

import pytest
from msgspec.structs import replace

from tests.engine.abilities.test_powers import ZAP, duel
from tracker.engine.abilities import declaring, resolving
from tracker.games.stances.game import GAME


@pytest.mark.parametrize(("faces", "left"), [((4, 1), 3), ((3, 1), 4)])
def test_a_failure_pays_only_what_the_game_says(monkeypatch, faces, left):
    rules = replace(
        GAME.abilities,
        cost_once_rolled=lambda table, use, casting: use.cost if casting.degree.success else 1,
    )
    step = resolving.pay_and_cast
    monkeypatch.setattr(resolving, "pay_and_cast", lambda _, table, use: step(rules, table, use))
    play = duel(ZAP | {"outcomes": []}).declare("A", "power:0")
    play.roll("A", "Feat", *faces)
    assert play["A"].condition.pools == {"mana": left}


@pytest.mark.parametrize(("more", "left"), [(1, 5 - 1 - 1), (5, None)])
def test_the_games_own_price_is_checked_and_paid(monkeypatch, more, left):
    rules = replace(
        GAME.abilities,
        lowest_cost=lambda state, who, power: 1,
        declared=lambda table, use: replace(use, cost=use.cost + more),
    )
    step = declaring.declare
    monkeypatch.setattr(declaring, "declare", lambda _, *rest, **how: step(rules, *rest, **how))
    play = duel(ZAP).declare("A", "power:0")
    assert (play["A"].condition.pools.get("mana"), bool(play.run.refusal)) == (left, left is None)
