"""Random fights in which everyone carries random gear from the tables."""

from random import Random

import pytest

from tests.support.random_play import check_forms, random_fight, take_step
from tracker.engine.fight import validation
from tracker.games.savage_worlds.game import GAME
from tracker.games.savage_worlds.gm.corrections import fresh
from tracker.storage.files import decode, encode


@pytest.mark.parametrize("seed", range(4))
def test_any_gear_can_be_played_printed_and_saved(seed):
    dice = Random(seed)

    def equip(state, member):
        tables = state.tables
        rare = [each for each in tables.weapons if each.power or each.rof > 1 or each.shotgun]
        picked = [dice.choice(rare), *dice.sample(tables.weapons, 2)]
        hands = dice.sample(["main", "off", "stowed"], 3)
        weapons = [each.change(hand=hand) for each, hand in zip(picked, hands, strict=True)]
        return fresh(
            state, member.with_sheet(weapons=weapons, armour=dice.sample(tables.armour, 1))
        )

    fight = random_fight(GAME, dice, equip)
    for _ in range(40):
        if fight.state.stage in ("setup", "fighting"):
            take_step(fight, dice, overrule=dice.random() < 0.3)
    state = fight.state
    validation.check(GAME, state)
    check_forms(GAME, state)
    assert all(GAME.views.printed_sheet(state, each).sections for each in state.combatants)
    assert decode(encode(fight)).state == state
