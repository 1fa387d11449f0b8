"""The fight: its timeline, cards, log and action bar."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor, QFocusEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from tracker.drawing.canvas import RuleLink
from tracker.drawing.lanes import PhaseSpot
from tracker.drawing.theme import Ink
from tracker.drawing.type import BODY, NAME
from tracker.engine import reordering
from tracker.engine.crowd_turn import can_act_as_one, crowd_passes
from tracker.engine.faces import timeline_of
from tracker.engine.facts import Fact
from tracker.engine.repeating import last_attack
from tracker.engine.values import replace
from tracker.engine.views import Chip
from tracker.storage import preferences
from tracker.ui.conductor import Conductor
from tracker.ui.fight.action_bar import ActionBar
from tracker.ui.fight.aftermath import AftermathPanel
from tracker.ui.fight.card_menus import CardMenus
from tracker.ui.fight.cards import Cards
from tracker.ui.fight.dragging import Dragging
from tracker.ui.fight.key_relay import KeyRelay
from tracker.ui.fight.log import LogPanel
from tracker.ui.fight.recap import Recap
from tracker.ui.fight.sidelines import Sidelines
from tracker.ui.fight.timeline import TimelinePanel
from tracker.ui.lull import Lull
from tracker.ui.widgets.button import Button
from tracker.ui.widgets.plain import Stretch, column, divider, holder, label, row
from tracker.ui.widgets.popover import pointer_in

_ROOM_FOR_LOG = 1000
_PAUSE_MS = 40


class FightPage(QWidget):
    def __init__(self, conductor: Conductor, window: QWidget) -> None:
        super().__init__(window)  # So that its parts know from the start how much room there is.
        self.conductor = conductor
        game, state = conductor.game, conductor.state
        self.timeline, self.cards = TimelinePanel(game, state), Cards(game, state)
        self.cards.allow_compact(preferences.read().compact_cards)
        self.menus = CardMenus(conductor, self.cards, self)
        self.log, self.bar = LogPanel(conductor.fight), ActionBar(game)
        self.aftermath = AftermathPanel(game)
        self.sidelines = Sidelines(conductor)
        self._wants_log = True
        self._sides_added_to: dict[str, str] = {}
        self._empty = self._invitation()
        table = column(
            self.timeline, self.aftermath, self.cards, self._empty, self.sidelines, gap=5
        )
        table.setStretchFactor(self.cards, 1)
        table.setStretchFactor(self._empty, 1)
        body = row(table, self.log, gap=8, margins=(12, 8, 12, 8))
        self._whole = column(body, divider(), self.bar, gap=0)
        self.setLayout(self._whole)
        for area in (self.cards, self.log.entries, self.timeline.order):
            area.installEventFilter(KeyRelay(conductor, self))
        self.lull = Lull(self, self.rehearse, _PAUSE_MS, slice_ms=2)
        self._connect()
        self.refresh()

    def _invitation(self) -> QWidget:
        texts = (
            label("Nobody is here yet", NAME),
            label("Add starters, or type a name: the rest can wait.", BODY, Ink.LABEL),
        )
        for text in texts:
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        add = Button("Add combatants", self.add, kind="primary", key="A")
        invitation = holder(column(Stretch, *texts, row(Stretch, add, Stretch), Stretch, gap=12))
        invitation.setFocusProxy(add)
        return invitation

    def _connect(self) -> None:
        conductor = self.conductor
        conductor.changed.connect(self.refresh)
        conductor.prospects_changed.connect(self.lull.restart)
        self.bar.next_pressed.connect(conductor.next)
        self.bar.offer_pressed.connect(self.press_offer)
        self.bar.crowd_pressed.connect(self.order_crowd)
        self.cards.clicked.connect(self._on_card_clicked)
        self.cards.double_clicked.connect(self.menus.edit)
        self.cards.entered.connect(self.menus.act)
        self.cards.menu_wanted.connect(self._on_menu_wanted)
        self.timeline.order.clicked.connect(self._on_order_clicked)
        self.timeline.order.menu_wanted.connect(self._on_menu_wanted)
        Dragging(self.timeline.order).dropped.connect(self._on_dropped)
        self.timeline.control_pressed.connect(conductor.start)
        self.timeline.fact_pressed.connect(self.menus.change_fact)
        self.log.entries.clicked.connect(self._on_log_clicked)

    def refresh(self) -> None:
        state = self.conductor.state
        timeline = timeline_of(self.conductor.game, state)
        self.timeline.show_timeline(state, timeline)
        self.timeline.setHidden(state.stage == "over")
        self.aftermath.show_state(state)
        self.cards.show_state(state)
        self.log.show_latest()
        self.sidelines.refresh()
        self.bar.show_turn(state, timeline)
        was_empty = self.cards.isHidden()
        self.cards.setHidden(not state.combatants)
        self._empty.setHidden(bool(state.combatants))
        if was_empty != self.cards.isHidden():
            self.setFocus()

    def rehearse(self) -> Iterator[None]:
        """Draw where the fight is likely to go, so that the key has only to show it."""
        with suppress(Exception):  # The step itself will meet the same fault, and report it.
            for prospect in self.conductor.prospects():
                state = prospect.state
                yield
                yield from self.cards.rehearse(state)
                timeline = timeline_of(self.conductor.game, state)
                yield from self.timeline.rehearse(state, timeline)
                yield from self.log.entries.rehearse(prospect.log)
                yield from self.bar.rehearse(state, timeline)

    def show_recap(self, left_at: float) -> None:
        if self.conductor.state.stage != "setup":
            self._whole.insertWidget(0, Recap(self.conductor, left_at))

    def show_log(self, wanted: bool) -> None:
        self._wants_log = wanted
        if self.log.entries.hasFocus() and not wanted:
            self.setFocus()
        self.log.setHidden(not wanted)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.log.setHidden(not self._wants_log or self.width() < _ROOM_FOR_LOG)

    def add(self) -> None:
        from tracker.ui.editors.add import AddDialog

        AddDialog(self.conductor, self, self._sides_added_to).open()

    def press_offer(self, number: int) -> None:
        if (who := self.conductor.state.acting) is None:
            return
        if number == 0:
            self.menus.act(who)
        elif number <= len(self.bar.offers):
            self.conductor.start(self.bar.offers[number - 1].move(who))

    def repeat_attack(self) -> None:
        state = self.conductor.state
        if (who := state.acting) is not None:
            move, offers = last_attack(state, who), self.conductor.game.offers
            if move and any(offer.id == move.offer for offer in offers(state, move.who)):
                self.conductor.start(move)
            else:
                self.press_offer(1)

    def order_crowd(self) -> None:
        from tracker.ui.fight.crowd_dialog import CrowdDialog

        if self.conductor.dialogs:
            self.conductor.dialogs[-1].bring_forward()
        elif can_act_as_one(self.conductor.state):
            CrowdDialog(self.conductor, self).open()

    def pass_crowd(self) -> None:
        """For one who is in no crowd, it is Next."""
        if can_act_as_one(self.conductor.state) and not self.conductor.dialogs:
            self.conductor.start(crowd_passes(self.conductor.state))
        else:
            self.conductor.next()

    def open_chip(self, who: str, which: int) -> None:
        """The menu of a card's first or second chip that has one: its style or its stance."""
        parts = self.cards.face(who).parts
        groups = [part.menu for part in parts if isinstance(part, Chip) and part.menu]
        if groups:
            group = groups[min(which, len(groups) - 1)]
            self.menus.show_group(who, group, self.cards.corner_of(who))

    def go_to(self, who: str) -> None:
        self.cards.select(who, reveal=True)
        self.setFocus()

    def change_fact(self, fact: Fact[Any]) -> None:
        self.menus.change_fact(fact, pointer_in(self))

    def open_parts(self, who: str) -> None:
        """What a click could open on the card, or in the log if that has the keyboard."""
        if self.log.entries.hasFocus():
            self.log.entries.show_rules()
        else:
            self.cards.select(self.cards.selected, reveal=True)
            self.menus.show_parts(who, self.cards.corner_of(who))

    @property
    def _table(self) -> QWidget:
        return self._empty if self.cards.isHidden() else self.cards

    def focusInEvent(self, event: QFocusEvent) -> None:
        """With a focus proxy instead, Tab would jump past whatever is above the cards."""
        self._table.setFocus()

    def next_pane(self) -> None:
        panes = [self._table, self.log.entries, self.timeline.order]
        showing = [each for each in panes if each.isVisible()]
        at = next((at for at, each in enumerate(showing) if each.hasFocus()), -1)
        showing[(at + 1) % len(showing)].setFocus(Qt.FocusReason.TabFocusReason)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.setFocus()
        else:
            super().keyPressEvent(event)

    def _on_card_clicked(self, who: str | None, spot: object) -> None:
        self.cards.select(who)
        if who is not None and spot is not None:
            self.menus.on_spot(who, spot, QCursor.pos())

    def _on_order_clicked(self, who: str | None, spot: object) -> None:
        if who is None:
            return
        self.cards.select(who, reveal=True)
        if shortcut := self.cards.face(who).cut_in:
            phase = {spot.question: spot.phase} if isinstance(spot, PhaseSpot) else {}
            self.conductor.start(replace(shortcut.move, answers={**shortcut.move.answers, **phase}))

    def _on_dropped(self, who: str, anchor: str) -> None:
        self.conductor.start(reordering.move_to(who, anchor))

    def _on_menu_wanted(self, who: str | None, point: QPoint | None) -> None:
        if who := who or self.cards.subject:
            if len(self.cards.with_selected(who)) == 1:
                self.cards.select(who)
            self.menus.show_card(who, point or self.cards.corner_of(who))

    def _on_log_clicked(self, _: object, spot: object) -> None:
        if isinstance(spot, RuleLink):
            self.conductor.rule_wanted.emit(spot.rule)
