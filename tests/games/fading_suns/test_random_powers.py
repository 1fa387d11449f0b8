"""Random fights in which everyone has bundled powers and gear."""

from random import Random

import pytest

from tests.games.fading_suns.helpers import TABLES
from tests.support.random_play import check_views, random_fight, take_step
from tracker.forecast.automatic import play
from tracker.games.fading_suns.game import GAME
from tracker.storage.files import decode, encode

ODD_WEAPONS = [
    each for each in TABLES.weapons if each.blast or each.guard or each.fire or each.stun
]


@pytest.mark.parametrize("seed", range(2))
def test_a_random_fight_plays_and_saves(seed):
    dice = Random(seed)

    def gifted(state, who):
        gifts = {"powers": dice.sample(TABLES.powers, 8), "weapons": dice.sample(ODD_WEAPONS, 3)}
        sheet = {"psi": 7, "theurgy": 6, "wyrd": 9, "pools": TABLES.pools, **gifts}
        return GAME.setup.fresh(state, who.with_sheet(**sheet))

    fight = random_fight(GAME, dice, gifted)
    for _ in range(40):
        if fight.state.stage != "over":
            take_step(fight, dice, overrule=seed % 2 == 1)
    check_views(GAME, fight.state)
    if fight.state.stage != "over" and fight.state.contested:
        play(fight, steps=30)
    assert decode(encode(fight)).state == fight.state
