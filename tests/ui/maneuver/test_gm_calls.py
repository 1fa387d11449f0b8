"""Something else, the GM's conditions, a roll asked of several, and a power repeated."""

import pytest
from PySide6.QtWidgets import QToolTip

from tests.support.casts import brawl, play_until
from tests.ui.maneuver.test_several_targets import lost, tick_the_crowd, ticked
from tracker.engine.gm import edits
from tracker.games import game_ids

every_game = pytest.mark.parametrize("game", game_ids())


def select_the_last_two(gm, game):
    gm.sit_down_to(play_until(brawl(game, count=2), lambda state: state.active))
    gm.click_card(gm.state.combatants[-1].name)
    gm.press("Ctrl+A")
    return [each.name for each in gm.state.combatants[-2:]]


@every_game
def test_a_roll_is_asked_of_the_selected_cards_in_one_step(gm, game):
    names = select_the_last_two(gm, game)
    gm.press("q")
    assert ticked(gm) == names
    gm.press("Ctrl+Return")
    entry = next(iter(gm.page.controller.fight.history.newest_first()))
    assert [result[: len(name)] for name, result in zip(names, entry.results, strict=True)] == names


def test_with_nothing_selected_the_players_are_asked(bridge):
    bridge.press("q")
    assert ticked(bridge) == [each.name for each in bridge.state.combatants if each.player]


def test_the_cards_menu_asks_that_card(bridge):
    bridge.click_card("Cutpurse 1")
    bridge.page.menus.show_card(bridge["Cutpurse 1"].id, bridge.page.pos())
    bridge.pick("Ask for a roll…")
    assert ticked(bridge) == ["Cutpurse 1"]


def test_with_no_hazards_it_says_where_to_write_one(bridge):
    bridge.press("z")
    assert (bridge.dialog, "Write one under Fight, Abilities" in bridge.reads()) == (None, True)


@every_game
def test_a_condition_with_damage_each_turn_goes_on_every_selected_card(gm, game):
    names = select_the_last_two(gm, game)
    gm.press("c")
    gm.type("Bleeding")
    gm.press("Alt+" + gm.key_of("Damage each turn"))
    gm.enter("d6+1")
    for name in names:
        effect = gm[name].effects[-1]
        amount = effect.lasting.outcomes[0].amount
        assert (effect.label, amount.dice, amount.plus) == ("Bleeding", 1, 1)


@pytest.mark.parametrize("typed", ["lots", "-2", "99d6"])
def test_bad_damage_each_turn_is_refused_at_its_field_and_the_rest_is_kept(bridge, typed):
    bridge.press("c")
    bridge.type("Bleeding")
    bridge.press("Alt+" + bridge.key_of("Damage each turn"))
    bridge.enter(typed)
    assert f"“{typed}”" in QToolTip.text()
    bridge.enter("2")
    effect = bridge["Gate Warden"].effects[-1]
    assert (effect.label, effect.lasting.outcomes[0].amount.plus) == ("Bleeding", 2)


def test_r_repeats_an_area_power_on_those_who_still_stand(gm):
    tick_the_crowd(gm, 3)
    user = gm.state.active
    gm.press("Return")
    gm.enter("1;2;1", "")
    first = gm["Conscript 1"]
    gm.page.controller.start(edits.set_value(first, "condition", "hits", 0))
    while gm.state.active != user:
        gm.press("Space")
    gm.press("r")
    assert ticked(gm) == ["Conscript 2", "Conscript 3"]
    gm.enter("", "1;1", "")
    assert lost(gm)[1:] == [3, 2]
