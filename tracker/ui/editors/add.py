"""Adding combatants: starters, or anyone of whom only the name is known."""

import re
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from tracker.drawing.theme import Ink
from tracker.drawing.type import BODY, LABEL, TITLE, font
from tracker.engine import roster
from tracker.engine.encounter import Combatant
from tracker.engine.limits import MAX_COMBATANTS, MAX_NAME
from tracker.engine.runner import run
from tracker.engine.text import one_line
from tracker.ui.conductor import Conductor
from tracker.ui.editors.combatant import CombatantEditor
from tracker.ui.widgets.button import ENTER_KEYS, Button
from tracker.ui.widgets.fields import Stepper
from tracker.ui.widgets.layouts import Flow, Keyed
from tracker.ui.widgets.plain import Scroller, Stretch, column, divider, fit_screen, label, row

_COUNTED = re.compile(r"([0-9]{1,4}) +(.*)")


class AddDialog(QDialog):
    """While setting up it stays open for more; mid-fight it closes, so that play goes on."""

    def __init__(self, conductor: Conductor, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Add combatants")
        self._conductor, self._parent = conductor, parent
        state = conductor.state
        foes = [side.name for side in state.sides if not side.players] if state.combatants else []
        self._side, self._count, self._chosen = (*foes, state.sides[0].name)[0], 1, 0
        self._count_is_typed = False
        self.search, self.count = QLineEdit(), Stepper("How many")
        self.search.setFont(font(TITLE._replace(weight=400)))
        self.search.setMaxLength(MAX_NAME)
        self.search.setPlaceholderText("Find a starter or type a new name; “3 thug” adds three")
        self.search.setAccessibleName("Name")
        self.search.textChanged.connect(self._on_typed)
        self.count.changed.connect(self._on_counted)
        self.count.field.finished.connect(self.search.setFocus)
        self.choices, self.sides = Keyed(column(gap=4)), Keyed(Flow(2))
        self.status = label("", LABEL, Ink.LABEL, wrap=True)
        self._scroller = Scroller(column(self.choices.layout, Stretch, margins=(16, 0, 16, 8)))
        self.sheet = Button("Fill in the sheet…", self._open_sheet)
        self.add = Button("Add", self._add, kind="primary", key="Enter")
        done = Button("Done", self.reject, key="Esc")
        for button in (self.sheet, done):
            button.setFixedHeight(38)
        where = row(
            label("Side", BODY, Ink.LABEL),
            self.sides.layout,
            label("How many", BODY, Ink.LABEL),
            self.count,
            gap=8,
        )
        where.setStretch(1, 1)
        foot = column(
            where,
            self.status,
            row(done, Stretch, self.sheet, self.add, gap=8),
            margins=(16, 10, 16, 8),
        )
        self.setLayout(
            column(
                column(self.search, margins=(16, 14, 16, 10)),
                self._scroller,
                divider(),
                foot,
                gap=0,
            )
        )
        self._refresh()
        fit_screen(self, 620, 640)
        self.search.setFocus()

    def _wanted(self) -> str:
        text = one_line(self.search.text())
        counted = _COUNTED.fullmatch(text + " " * self.search.text().endswith(" "))
        return counted[2].strip() if counted else text

    def _candidates(self) -> list[Combatant]:
        game, wanted = self._conductor.game, self._wanted()
        found = [
            each for each in game.starters if f" {wanted}".casefold() in f" {each.name}".casefold()
        ]
        found.sort(key=lambda each: not each.name.casefold().startswith(wanted.casefold()))
        return [*found, roster.blank_combatant(game, self._conductor.state, wanted or "Newcomer")]

    def _refresh(self) -> None:
        game, state, candidates = self._conductor.game, self._conductor.state, self._candidates()
        self._chosen = min(max(self._chosen, 0), len(candidates) - 1)
        with self.choices.redrawing():
            for at, each in enumerate(candidates):
                make = partial(Button, then=partial(self._choose, at), kind="option")
                is_new = at == len(candidates) - 1
                detail = "Someone new, with assumed stats" if is_new else game.describe(state, each)
                button = self.choices.get(at, make)
                button.set(label=each.name, detail=detail, on=at == self._chosen, tip=detail)
                button.set(key="Shift+Enter" * is_new)
                button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        with self.sides.redrawing():
            for side in state.sides:
                make = partial(
                    Button, side.name, partial(self._take_side, side.name), kind="segment"
                )
                self.sides.get(side.name, make).set(on=side.name == self._side)
        self.count.show_value(self._count, 1, MAX_COMBATANTS)
        self._scroller.ensureWidgetVisible(self.choices.widgets[self._chosen], 0, 8)

    def _on_typed(self, text: str) -> None:
        counted = _COUNTED.fullmatch(text.lstrip())
        if counted or self._count_is_typed:
            self._count = min(max(int(counted[1]), 1), MAX_COMBATANTS) if counted else 1
        self._count_is_typed = counted is not None
        self._choose(0)

    def _on_counted(self, count: int) -> None:
        self._count = count
        self._refresh()

    def _choose(self, at: int) -> None:
        self._chosen = at
        self._refresh()

    def _take_side(self, name: str) -> None:
        self._side = name
        self.search.setFocus()
        self._refresh()

    def _template(self) -> Combatant:
        self.count.field.commit()
        return roster.on_side(self._conductor.state, self._candidates()[self._chosen], self._side)

    def _add(self) -> None:
        conductor, before = self._conductor, len(self._conductor.state.combatants)
        action = roster.add([self._template()] * self._count)
        if problem := run(conductor.game, conductor.state, action).problem:
            self.status.setText(problem)
            return
        if conductor.state.stage != "setup":
            self.accept()
        conductor.start(action)
        added = [combatant.name for combatant in conductor.state.combatants[before:]]
        self.status.setText(
            f"Added {', '.join(added[:6])}{'…' * (len(added) > 6)} to {self._side}."
        )
        self._count = 1
        self.search.clear()
        self._refresh()

    def _open_sheet(self) -> None:
        template = self._template()
        self.accept()
        CombatantEditor(self._conductor, template, self._parent, copies=self._count).open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            if event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
                self._choose(len(self.choices.widgets) - 1)
            self._add()
        elif event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._choose(self._chosen + (1 if event.key() == Qt.Key.Key_Down else -1))
        else:
            super().keyPressEvent(event)
