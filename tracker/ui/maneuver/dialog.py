"""The maneuver dialog. It is modeless, so that cards can be read and corrected meanwhile."""

from functools import partial

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QDialog, QWidget

from tracker.drawing.canvas import RuleLink
from tracker.drawing.rolls import AssumedStat
from tracker.engine import edits
from tracker.engine.actions import Action, maneuver, offers_of
from tracker.engine.encounter import StandingOrder
from tracker.engine.errors import BadInput
from tracker.engine.exchange import Exchange
from tracker.engine.fight import Fight
from tracker.engine.improvising import CONDITION, is_correction
from tracker.engine.moves import NOBODY, Answer, Move
from tracker.engine.questions import By, Choice, Grid, Key, Throw
from tracker.engine.runner import Run, chosen_move
from tracker.ui.banner import Banner
from tracker.ui.corrections import correct_in_place
from tracker.ui.maneuver.chips import AmountChip, WordsChip
from tracker.ui.maneuver.columns import Columns
from tracker.ui.maneuver.grid import GridPage
from tracker.ui.maneuver.heading import HEIGHT, change_of_target, draw_heading, title_of
from tracker.ui.maneuver.offers import OfferList
from tracker.ui.maneuver.waiting import TypingBox
from tracker.ui.spot_menu import show_spots, spots_in, spots_of
from tracker.ui.widgets.button import ENTER_KEYS, Button
from tracker.ui.widgets.fields import CommitField
from tracker.ui.widgets.layouts import order_tabs
from tracker.ui.widgets.painted import Picture
from tracker.ui.widgets.plain import Menu, Stretch, column, divider, fit_screen, row
from tracker.ui.widgets.popover import Prompt, pointer_in
from tracker.ui.widgets.room import is_narrow

_ALT, _CTRL = Qt.KeyboardModifier.AltModifier, Qt.KeyboardModifier.ControlModifier


class ManeuverDialog(QDialog):
    """Accepted means that its exchange's run is done, and should be applied."""

    rule_wanted = Signal(str)
    action_wanted = Signal(object)
    """A step of its own, such as a correction, after which this one is worked out again."""

    exchange: Exchange

    def __init__(self, fight: Fight, parent: QWidget) -> None:
        """It is empty until `begin`, so that one can be built ahead of need."""
        super().__init__(parent)
        self.fight = fight
        self.has_been_active = False
        self._focused_on: object = object()
        self.notice = Banner()
        self._heading = Picture()
        self._heading.setFixedHeight(HEIGHT)
        self.offers, self.columns, self.grid = OfferList(), Columns(fight.game), GridPage()
        self._offers_edge = divider(upright=True)
        self._is_choosing = False
        self.chooser = Button("Maneuver", self._drop_offers, kind="menu", key="↑↓")
        """In place of the list, where the dialog is narrow."""
        self.cancel = Button("Cancel", self.reject, key="Esc")
        self.preset = Button("Save as a move…", self._name_preset, kind="flat", key="Ctrl+M")
        self.roll_rest = Button("Roll the rest", self._roll_rest, icon="die", key="Ctrl+R")
        self.back = Button("Back", self._go_back, icon="left", key="Alt+←")
        self.primary = Button("Apply", self.proceed, kind="primary", key="Enter")
        buttons = (self.cancel, self.preset, Stretch, self.roll_rest, self.back, self.primary)
        for button in filter(None, buttons):
            button.setFixedHeight(38)
        body = row(self.offers, self._offers_edge, self.columns, self.grid, gap=0)
        for at, share in enumerate((8, 0, 25, 25)):
            body.setStretch(at, share)
        footer = row(*buttons, gap=8, margins=(16, 8, 16, 8))
        head = row(self._heading, self.chooser, margins=(0, 0, 12, 0))
        layout = column(head, divider(), self.notice, body, divider(), footer, gap=0)
        layout.setStretch(3, 1)
        self.setLayout(layout)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._connect()
        self.ensurePolished()

    def begin(self, exchange: Exchange) -> None:
        self.exchange = exchange
        self._list_offers()
        self._size_up()
        self._make_room()
        self.refresh()
        first = next(iter(self.columns.chips.values()), None)
        if isinstance(first, WordsChip):
            first.press("")

    def _connect(self) -> None:
        for page in (self.columns, self.grid):
            page.answered.connect(self._answer)
            page.modified.connect(self._modify)
            page.clicked.connect(self._on_spot)
        self.offers.clicked.connect(self._on_offer_clicked)
        self.columns.rerolled.connect(self._reroll)
        self.columns.odds.chosen.connect(self._choose_level)
        self.columns.edited.connect(self.refresh)
        self.columns.order_wanted.connect(self._set_order)
        self.columns.typing_done.connect(self._take_focus)
        refusal = self.columns.refusal
        refusal.overrule.then, refusal.remedy.then = self._overrule, self._take_remedy
        refusal.rule.then = self._read_refusal

    def _size_up(self) -> None:
        pending = self.exchange.run.pending
        if isinstance(pending, Grid):
            rows = max(len(pending.throws), len({chip.key.who for chip in pending.chips}))
            columns = len({chip.label for chip in pending.chips})
            fit_screen(self, 600 + 190 * min(columns, 3), min(190 + 34 * rows, 620))
        else:
            fit_screen(self, *((1180, 600) if self._is_choosing else (820, 520)))

    @property
    def actor(self) -> str | None:
        move = self.exchange.run.action.move
        return move.who if move else None

    def bring_forward(self) -> None:
        self.show()
        self.raise_()
        self.activateWindow()
        self.offers.choose(self.offers.chosen)

    def changeEvent(self, event: QEvent) -> None:
        self.has_been_active |= self.isActiveWindow()
        super().changeEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        """A click on a target or a chip lands here, and the die is typed next."""
        if event.reason() == Qt.FocusReason.MouseFocusReason and self.columns.box is not None:
            self.columns.box.setFocus()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """From a condition's name, Tab goes straight to how long it lasts."""
        chips = list(self.columns.chips.values())
        is_naming = any(isinstance(each, WordsChip) and each.field.hasFocus() for each in chips)
        amount = next((each for each in chips if isinstance(each, AmountChip)), None)
        if not (forward and is_naming and amount):
            return super().focusNextPrevChild(forward)
        amount.press("")
        return True

    # Showing

    def _list_offers(self) -> None:
        move = self.exchange.run.action.move
        is_choosing = move is not None and move.who != NOBODY and not is_correction(move)
        if move is not None and is_choosing:
            self.offers.show_offers(
                offers_of(self.fight.game, self.fight.state, move.who), move.offer
            )
        self._is_choosing = is_choosing
        self._make_room()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()
        if event.oldSize().isValid():
            order_tabs(self)

    def _make_room(self) -> None:
        for part in (self.offers, self._offers_edge):
            part.setHidden(not self._is_choosing or is_narrow(self))
        self.chooser.setHidden(not self._is_choosing or not is_narrow(self))

    def _drop_offers(self) -> None:
        menu = Menu(self)
        for offer in self.offers.offers:
            menu.add(
                offer.label,
                partial(self._switch_to, offer.id),
                offer.refusals[0].reason if offer.refusals else offer.detail,
                ticked=offer.id == self.offers.chosen,
                refused=bool(offer.refusals),
            )
        menu.aboutToHide.connect(self._take_focus)
        menu.show_under(self.chooser)

    def _typed(self) -> tuple[Key, Answer] | None:
        """What is typed for the pending question but not yet entered, if it will do."""
        box, pending = self.columns.box, self.exchange.run.pending
        if isinstance(box, TypingBox) and pending is not None and box.question.key == pending.key:
            box.question = pending if isinstance(pending, Throw) else box.question
            if (typed := box.typed()) is not None:
                return pending.key, typed
        return None

    def refresh(self) -> None:
        pending, typed = self.exchange.run.pending, self._typed()
        run = self.exchange.trying(*typed) if typed else self.exchange.run
        if run.action.ends_turn and not run.done:  # What is typed would lead to another's turn.
            run = self.exchange.run
        if isinstance(pending, Grid):
            self.grid.show_grid(pending, run.state)
        else:
            self.columns.show_run(run, pending)
        self.columns.odds.show_run(self.exchange.run)
        self.grid.setHidden(not isinstance(pending, Grid))
        self.columns.setHidden(isinstance(pending, Grid))
        self.setWindowTitle(title_of(run))
        self._heading.show_drawing(partial(draw_heading, self.fight.game, run))
        self._show_buttons(run, is_typed=typed is not None)
        if run.action.move is not None and run.action.move.offer == CONDITION.id:
            for field in self.columns.findChildren(CommitField):
                field.passes_enter = True
        if (waiting_on := (pending and pending.key, run.refusal)) != self._focused_on:
            self._focused_on = waiting_on
            order_tabs(self)
            self._take_focus()

    def _show_buttons(self, run: Run, *, is_typed: bool) -> None:
        pending, move = self.exchange.run.pending, run.action.move
        is_filled = isinstance(pending, Grid) and not any(self.grid.blanks())
        is_app_roll = isinstance(pending, Throw) and not pending.by_hand and not is_typed
        label = "Apply" if run.done or is_filled else "Roll" if is_app_roll else "Continue"
        self.primary.set(label=label)
        self.primary.setEnabled(run.done or pending is not None)
        self.back.setEnabled(self.exchange.can_go_back)
        self.roll_rest.setHidden(not isinstance(pending, Grid) or is_filled)
        self.preset.setHidden(not (move and self.fight.game.keeps_presets(run.before, move)))

    def _take_focus(self) -> None:
        if not self.grid.isHidden():
            self.setFocus()
            self.grid.focus_next_blank()
        else:
            (self.columns.box or self).setFocus()

    # Answering

    def _keep_typed(self, unless: Key | None = None) -> None:
        """A change to a later chip or roll rests on what is typed, so that is entered first."""
        typed, passed = self._typed(), {asked.key for asked in self.exchange.run.trail}
        if typed and unless not in (typed[0], *passed):
            self.exchange.answer(*typed)

    def _answer(self, key: Key, answer: Answer | By) -> None:
        self._keep_typed(unless=key)
        self.exchange.answer(key, answer)
        self.refresh()

    def _choose_level(self, answers: dict[Key, Answer | By]) -> None:
        self.exchange.answer_all(answers)
        self.refresh()

    def _modify(self, key: Key, extra: int) -> None:
        self.exchange.modify(key, extra)
        self.refresh()

    def _reroll(self, key: Key) -> None:
        self._keep_typed(unless=key)
        throws = (each for each in self.exchange.run.trail if isinstance(each, Throw))
        if any(each.key == key and each.by_hand for each in throws):
            self.exchange.answer(key, By.APP)
        else:
            self.exchange.reroll(key)
        self.refresh()

    def _roll_rest(self) -> None:
        if isinstance(self.exchange.run.pending, Grid):
            self.exchange.answer_all({throw.key: By.APP for throw in self.grid.blanks()})
            self.grid.drop_typing()
            self.refresh()

    def _overrule(self) -> None:
        self._keep_typed()
        self.exchange.overrule()
        self.refresh()

    def _go_back(self) -> None:
        self.exchange.back()
        self.grid.drop_typing()
        self.refresh()

    def proceed(self, *, straight_on: bool = False) -> None:
        """Enter. It applies only an outcome that was on show, unless told to go `straight_on`."""
        if isinstance(field := self.focusWidget(), CommitField):
            field.commit()
        if self.exchange.run.refusal:
            self._take_remedy()
            return
        pending, box = self.exchange.run.pending, self.columns.box
        was_shown = self.primary.looks.label == "Apply"
        if isinstance(pending, Grid):
            if not self.grid.focus_next_blank():
                self.exchange.answer(pending.key, True)
        elif pending is not None and box is not None:
            try:
                self.exchange.answer(pending.key, box.read())
            except BadInput as error:
                assert isinstance(box, TypingBox)
                box.refuse(error)
                return
        if self.exchange.run.done and (was_shown or straight_on):
            self.accept()
        else:
            self.refresh()

    # Other maneuvers, and steps taken meanwhile

    def switch(self, action: Action) -> None:
        self.exchange.switch(action)
        if action.move is not None:
            self.offers.choose(action.move.offer)
        self.refresh()

    def _switch_to(self, offer_id: str) -> None:
        if self.actor is not None:
            self.switch(maneuver(self.fight.game, self.fight.state, Move(self.actor, offer_id)))

    def rebase(self) -> None:
        old = self.exchange.run
        self.exchange.rebase(self.fight.state)
        self.notice.say(change_of_target(old, self.exchange.run))
        self._list_offers()
        self.refresh()

    def _on_offer_clicked(self, offer_id: str | None, spot: object) -> None:
        if spot is not None:
            self._on_spot(NOBODY, spot)
        elif offer_id is not None:
            self._switch_to(offer_id)

    def _on_spot(self, who: str, spot: object) -> None:
        if isinstance(spot, RuleLink):
            self.rule_wanted.emit(spot.rule)
        elif isinstance(spot, AssumedStat) and who in self.fight.state:
            start = self.action_wanted.emit
            correct_in_place(self, self.fight, start, who, "sheet", spot.field, pointer_in(self))

    def _list_spots(self) -> None:
        spots = (*spots_in(self), *spots_of(self.offers, self.offers.chosen))
        show_spots(self, self.fight.game.id, spots, pointer_in(self))

    def _take_remedy(self) -> None:
        self._keep_typed()
        if (refusal := self.exchange.run.refusal) and refusal.remedy:
            was_up = self.fight.state.active == self.actor
            self.action_wanted.emit(refusal.remedy.move)
            if was_up and self.fight.state.active != self.actor and self.isVisible():
                self.reject()

    def _read_refusal(self) -> None:
        self._keep_typed()
        if refusal := self.exchange.run.refusal:
            self.rule_wanted.emit(refusal.rule)

    def _set_order(self, order: StandingOrder) -> None:
        pending = self.exchange.run.pending
        if isinstance(pending, Choice) and pending.reaction:
            self.action_wanted.emit(edits.set_order(pending.key.who, pending.reaction, order))

    def _name_preset(self) -> None:
        def keep(name: str) -> None:
            self.fight.do(edits.keep_preset(chosen_move(self.exchange.run), name))

        corner = self.preset.mapToGlobal(self.preset.rect().topLeft())
        Prompt(self, "Name these choices", "", keep).show_at(corner)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, letter, held = Qt.Key(event.key()), event.text().upper(), event.modifiers()
        across = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}.get(key, 0)
        down = _UP_AND_DOWN.get(key, 0)
        if key in ENTER_KEYS:
            if not event.isAutoRepeat():
                self.proceed(straight_on=bool(held & _CTRL))
        elif (held & _ALT and key == Qt.Key.Key_Left) or event.matches(
            QKeySequence.StandardKey.Undo
        ):
            self._go_back()
        elif key == Qt.Key.Key_F2:
            self._list_spots()
        elif held & _CTRL and key == Qt.Key.Key_R:
            self._roll_rest()
        elif held & _CTRL and key == Qt.Key.Key_M and self.preset.isVisible():
            self._name_preset()
        elif down and self._is_choosing and (offer := self.offers.neighbour(down)):
            self._switch_to(offer.id)
        elif across and self.grid.isHidden():
            self.columns.step_target(across)
        elif len(letter) != 1 or held & (_CTRL | _ALT) or not self._press(letter):
            super().keyPressEvent(event)

    def _press(self, letter: str) -> bool:
        columns, pending = self.columns, self.exchange.run.pending
        if columns.isHidden():
            return False
        if letter == "O" and not columns.refusal.isHidden():
            self._overrule()
        elif letter == "R" and isinstance(pending, Throw):
            self._answer(pending.key, By.APP)
        elif letter == "]":
            columns.more.click()
        elif letter == "[":
            columns.total.stepper.take_focus()
        else:
            return columns.press(letter)
        return True


_UP_AND_DOWN = {
    Qt.Key.Key_Up: -1,
    Qt.Key.Key_Down: 1,
    Qt.Key.Key_PageUp: -1,
    Qt.Key.Key_PageDown: 1,
}
