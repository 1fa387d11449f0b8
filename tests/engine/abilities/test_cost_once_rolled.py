"""A game may let the roll decide what a use costs."""

import pytest
from msgspec.structs import replace

from tests.engine.abilities.test_powers import ZAP, duel
from tracker.engine.abilities import resolving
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
