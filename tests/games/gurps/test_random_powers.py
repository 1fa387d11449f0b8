"""Random fights with any of the bundled spells, psionic abilities and traits."""

from random import Random

import pytest

from tests.support.random_play import random_fight, take_step
from tracker.engine.display.card_view import card_view_of
from tracker.games.gurps.game import GAME
from tracker.storage import files


@pytest.mark.parametrize("seed", range(2))
def test_whatever_is_cast_the_fight_goes_on_and_is_saved_whole(seed):
    dice, tables = Random(seed), GAME.blank.tables

    def equip(state, member):
        powers = [
            each.change(figures={**each.figures, "skill": dice.randint(8, 22)})
            for each in dice.sample(tables.powers, 12)
        ]
        return member.with_sheet(powers=powers, features=dice.sample(tables.features, 8), fp=30)

    fight = random_fight(GAME, dice, equip)
    for _ in range(40):
        if fight.state.stage != "over" and fight.state.standing():
            take_step(fight, dice, overrule=dice.random() < 0.3)
    assert all(card_view_of(GAME, fight.state, each.id) for each in fight.state.combatants)
    assert files.decode(files.encode(fight)).state == fight.state
