"""What is drawn ahead, between keys, changes nothing but how soon it shows."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest

from tests.support.casts import brawl, play_until
from tests.support.gm import settle
from tracker.engine.fight.actions import Action, next_action
from tracker.engine.gm import edits
from tracker.engine.gm.new_fights import example_fight
from tracker.games import game_ids, load_game
from tracker.ui import idle_work, spare_dialog
from tracker.ui.fight import page
from tracker.ui.widgets import speech
from tracker.ui.widgets.plain import tooltip

every_game = pytest.mark.parametrize("game", game_ids())


@pytest.fixture(autouse=True)
def only_when_told(monkeypatch):
    monkeypatch.setattr(page, "_PAUSE_MS", 10**6)
    monkeypatch.setattr(spare_dialog, "QUIET_MS", 10**6)


def pause(gm):
    for _ in gm.page.rehearse():
        pass
    if gm.dialog is None:
        gm.page.controller.spare.prepare()
    settle()


def rolled(game, combatants=20):
    fight = example_fight(load_game(game), combatants)
    fight.do(edits.set_dice("rolled"))
    return fight


def what_shows(gm, fight, keys, between):
    gm.sit_down_to(fight)
    for key in keys:
        between(gm)
        gm.press(key)
        if gm.dialog is not None:
            gm.dialog.columns.odds.switch(False)  # They arrive when they are ready.
            settle()
        yield key, gm.front.grab().toImage(), gm.state


@every_game
@pytest.mark.parametrize("combatants", [9, 60])
def test_the_screen_is_the_same_with_or_without(gm, game, combatants):
    attack = ["Ctrl+Return"] * 3
    keys = ["Space", "Return", "1", *attack, "Escape", "Ctrl+Z", "Right", "Space", "2", "Escape"]
    hurried = list(what_shows(gm, rolled(game, combatants), keys, lambda _: None))
    rehearsed = list(what_shows(gm, rolled(game, combatants), keys, pause))
    assert [a[0] for a, b in zip(hurried, rehearsed, strict=True) if a != b] == []


@every_game
def test_a_rehearsed_next_and_undo_describe_no_card(gm, game, monkeypatch):
    gm.sit_down_to(rolled(game))
    first, rules, described = gm.state.active, type(load_game(game)), []
    card = rules.card
    monkeypatch.setattr(rules, "card", lambda *given: described.append(1) or card(*given))
    for key in ("Space", "Ctrl+Z"):
        pause(gm)
        described.clear()
        before = gm.state
        gm.press(key)
        assert (gm.state != before, described) == (True, [])
    assert gm.state.active == first


def test_nothing_rehearsed_reaches_the_fight_or_takes_the_keyboard(bridge):
    state, steps = bridge.state, bridge.page.controller.fight.history.done
    bridge.press("E")
    typing_in = bridge.front.focusWidget()
    pause(bridge)
    assert typing_in.hasFocus()
    assert bridge.state is state
    assert bridge.page.controller.fight.history.done == steps
    assert bridge.window.documents.kept() == []


def test_a_faulty_rule_is_reported_by_its_step_and_not_by_the_rehearsal(bridge, qtbot, monkeypatch):
    monkeypatch.setattr(type(bridge.page.controller.game), "advance", lambda *_: 1 / 0)
    pause(bridge)
    with qtbot.captureExceptions() as raised:
        bridge.press("Space")
    assert ["ZeroDivisionError" in str(error) for _, error, _ in raised] == [True]


def test_a_selection_made_after_the_rehearsal_outlasts_a_correction(bridge):
    bridge.page.controller.start(edits.set_dice("rolled"))
    pause(bridge)
    bridge.press("Right")
    selected = bridge.page.cards.selected
    bridge.press("Ctrl+Z")
    assert bridge.page.cards.selected == selected is not None


def test_the_lull_does_its_work_in_turn_and_drops_it_on_a_restart(qtbot, qapp):
    done = []

    def work():
        for step in "abc":
            done.append(step)
            yield

    working = idle_work.IdleWork(qapp, work, pause_ms=0, slice_ms=-1)
    working.restart()
    while not done:
        qapp.processEvents()
    begun = list(done)
    working.restart()
    qtbot.waitUntil(lambda: not working.is_busy)
    assert len(begun) < 3
    assert done == [*begun, "a", "b", "c"]


def test_only_the_latest_of_a_crowds_rolls_are_listed_until_more_are_asked_for(gm):
    fight = brawl("world-of-darkness", 30, dice="rolled", crowds_share_initiative=False)
    gm.sit_down_to(play_until(fight, lambda _: True))
    everyone = [each.id for each in gm.state.combatants]

    def roll_all(table):
        for who in everyone:
            table.game.turns.join(table, [who])
        table.amount(everyone[0], "How many?", "How many?", 0, 9)

    gm.page.controller.start(Action("Roll", roll_all))
    settle()
    assert gm.reads().count("Open this roll") == 10 + 1  # And the first, who is being asked.
    assert "Dario rolls Initiative" in gm.reads()
    gm.click(next(each for each in gm.reads().split(" | ") if each.endswith("earlier rolls")))
    assert gm.reads().count("Open this roll") == 30 + 1


def test_pointing_at_part_of_a_card_sets_its_tip(gm):
    gm.sit_down_to(rolled("gurps", 7))
    cards = gm.page.cards
    placed, spot = next((p, s) for p in cards.placed for s in p.canvas.spots if s.tip)
    QTest.mouseMove(cards.viewport(), placed.area.topLeft() + spot.area.center().toPoint())
    assert cards.viewport().toolTip() == tooltip(spot.tip)
    QTest.mouseMove(cards.viewport(), QPoint(400, 2))
    assert cards.viewport().toolTip() == ""


def rehearse_a_refusal(gm):
    """As when the first maneuver on the bar is dimmed. Returns it."""
    gm.sit_down_to(example_fight(load_game("fading-suns")))
    refused = next(offer for offer in gm.page.bar.offers if offer.refusals)
    controller = gm.page.controller
    controller.spare.prepare()
    exchange = controller.fight.start(refused.move(gm.state.active), pause=True)
    controller.spare._dialog.rehearse(exchange)
    return refused


def test_a_refusal_is_announced_when_it_is_met_and_not_when_it_is_rehearsed(gm, monkeypatch):
    said = []
    monkeypatch.setattr(speech, "is_heard", lambda: True)
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda e: said.append(e.message()))
    refused = rehearse_a_refusal(gm)
    reason = refused.refusals[0].reason
    assert reason not in said
    gm.click(refused.label)
    assert said.count(reason) == 1


def test_the_rules_of_a_rehearsed_maneuver_are_not_listed_in_another_dialog(gm):
    rehearse_a_refusal(gm)
    gm.press("D", "F2")
    assert [each.text() for each in gm.front.actions()] == ["No rule is cited here"]


def test_a_click_in_a_grid_gives_the_keyboard_to_nothing_unseen(gm):
    gm.sit_down_to(example_fight(load_game("fading-suns")))
    while not gm.page.controller.fight.start(next_action(gm.state)).run.pending:
        gm.press("Space")
    pause(gm)
    gm.page.controller.spare._dialog.rehearse(
        gm.page.controller.fight.start(
            Action("Ask", lambda table: table.amount("c1", "?", "?", 0, 9))
        )
    )
    gm.press("Space")
    assert gm.dialog.grid.isVisible()
    QTest.mouseClick(gm.dialog.windowHandle(), Qt.MouseButton.LeftButton, pos=QPoint(300, 20))
    assert gm.dialog.focusWidget().isVisible()
