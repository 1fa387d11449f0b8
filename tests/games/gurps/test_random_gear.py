"""Random fights with any of the bundled gear."""

from random import Random

import pytest

from tests.support.random_play import random_fight, take_step
from tracker.engine.display.card_view import card_view_of
from tracker.games.gurps.game import GAME
from tracker.games.gurps.model.sheet import Skill
from tracker.storage import files


@pytest.mark.parametrize("seed", range(2))
def test_whatever_is_carried_the_fight_goes_on_and_is_saved_whole(seed):
    dice, tables = Random(seed), GAME.blank.tables
    missiles = [w for w in tables.weapons if w.gun or w.throw]

    def equip(state, member):
        first, second = dice.sample(missiles, 2)
        return member.with_sheet(
            weapons=[first.change(carried="main"), second],
            armor=[dice.choice(tables.armor)],
            skills=[*member.sheet.skills, Skill(name="Fast-Draw", level=12)],
        )

    fight = random_fight(GAME, dice, equip)
    for _ in range(40):
        if fight.state.stage != "over" and fight.state.standing():
            take_step(fight, dice, overrule=dice.random() < 0.3)
    assert all(card_view_of(GAME, fight.state, each.id) for each in fight.state.combatants)
    assert files.decode(files.encode(fight)).state == fight.state
