"""A widget for each kind of field. Each shows a value and reports an edit."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from tracker.drawing.canvas import Canvas
from tracker.drawing.theme import Ink
from tracker.drawing.type import BODY, LABEL, STRONG, font, measure
from tracker.engine.errors import BadInput
from tracker.engine.text import dotted, number, read_number
from tracker.engine.views import forms
from tracker.ui.widgets.button import Button
from tracker.ui.widgets.layouts import Flow, Keyed
from tracker.ui.widgets.picture import Picture
from tracker.ui.widgets.plain import Menu, column, label, say, tooltip

CELL = 128
WHOLE_ROW = 99
_DOT = 19


class FieldWidget(QWidget):
    edited = Signal(object)
    refused = Signal()
    """What is typed cannot be read, so the draft is behind the field."""

    def __init__(self, control: QWidget | None) -> None:
        super().__init__()
        self.title, self.problem = (
            label("", LABEL, Ink.LABEL),
            label("", LABEL, Ink.ALERT, wrap=True),
        )
        self._hint = label("", LABEL, Ink.LABEL, wrap=True)
        self.problem.hide()
        self._hint.hide()
        self.body = column(self.title, self._hint, self.problem, gap=2)
        self.setLayout(self.body)
        if control is not None:
            self.body.insertWidget(1, control)
            self.setFocusProxy(control)

    def show_field(self, part: Any, value: Any, *, assumed: bool = False) -> None:
        self.part = part
        text = part.label + (" (assumed)" if assumed else "")
        say(self.title, text)
        self.setToolTip(tooltip(getattr(part, "hint", "")))
        if (control := self.focusProxy()) and not isinstance(control, Button):
            control.setAccessibleName(part.label)
        self.span(measure(text, LABEL))
        self.show_value(value)

    def explain(self) -> None:
        """Show the hint under the field, on a page that has the room."""
        self.span(2 * CELL)
        self.body.setContentsMargins(0, 0, 12, 10)
        say(self._hint, getattr(self.part, "hint", ""))

    def span(self, width: float) -> None:
        """Take enough columns for this width, and never fewer than before."""
        self.setProperty("span", max(int(width // CELL) + 1, self.property("span") or 1))

    def show_value(self, value: Any) -> None:
        raise NotImplementedError

    def refuse(self, why: str) -> None:
        say(self.problem, why)


class LineField(FieldWidget):
    def __init__(self) -> None:
        self.field = QLineEdit()
        super().__init__(self.field)
        self.field.setFixedHeight(28)
        self.field.textEdited.connect(self.edited.emit)
        self.span(CELL)

    def show_value(self, value: Any) -> None:
        if not self.field.hasFocus() and not self.problem.text():
            self.field.setText(value or "")


class NotesField(FieldWidget):
    def __init__(self) -> None:
        self.field = QPlainTextEdit()
        super().__init__(self.field)
        self.field.setFixedHeight(110)
        self.field.setTabChangesFocus(True)
        self.field.textChanged.connect(lambda: self.edited.emit(self.field.toPlainText()))
        self.setProperty("span", WHOLE_ROW)

    def show_value(self, value: Any) -> None:
        if not self.field.hasFocus() and not self.problem.text():
            with QSignalBlocker(self.field):
                self.field.setPlainText(value or "")


class NumberField(FieldWidget):
    part: forms.Number

    def __init__(self) -> None:
        self.field = QLineEdit()
        super().__init__(self.field)
        self.field.setFixedHeight(28)
        self.field.textEdited.connect(self._on_typed)

    def show_value(self, value: Any) -> None:
        self._value = value
        self.field.setPlaceholderText(self.part.blank or "")
        if not self.field.isModified() or not (self.field.hasFocus() or self.problem.text()):
            self.field.setText("" if value is None else number(value, self.part.per))

    def _on_typed(self, text: str) -> None:
        part = self.part
        try:
            is_blank = part.blank is not None and not text.strip()
            self.edited.emit(None if is_blank else read_number(text, part.low, part.high, part.per))
        except BadInput as error:
            self.refuse(str(error))
            self.refused.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        by = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}.get(Qt.Key(event.key()))
        if by is None:
            event.ignore()
            return
        self.field.setModified(False)
        self.edited.emit(min(max((self._value or 0) + by, self.part.low), self.part.high))


class DotsField(FieldWidget):
    """A click sets the dots; a click on the last filled one clears it."""

    part: forms.Dots

    def __init__(self) -> None:
        self.dots = Picture(height=22)
        super().__init__(self.dots)
        self.dots.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.dots.clicked.connect(lambda dot: self._set(dot - (dot == self._value)))

    def show_value(self, value: Any) -> None:
        self._value = int(value or 0)
        self.span(self.part.high * _DOT)
        self.dots.show_drawing(self._draw)

    def _draw(self, width: int) -> Canvas:
        canvas = Canvas(width, 22)
        canvas.words.append(f"{self.part.label} {self._value}")
        for dot in range(1, self.part.high + 1):
            x = (dot - 1) * _DOT
            fill, line = (Ink.TEXT, None) if dot <= self._value else (None, Ink.OUTLINE)
            canvas.box(x + 3, 4, 14, 14, fill, line, 7, 1.5)
            canvas.spot(x, 0, _DOT, 22, dot)
        return canvas

    def _set(self, dots: int) -> None:
        self.edited.emit(min(max(dots, self.part.low), self.part.high))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        by = {Qt.Key.Key_Right: 1, Qt.Key.Key_Left: -1}.get(Qt.Key(event.key()))
        if by is not None:
            self._set(self._value + by)
        elif event.text().isdecimal():
            self._set(int(event.text()))
        else:
            event.ignore()


class FlagField(FieldWidget):
    def __init__(self) -> None:
        self.button = Button(then=lambda: self.edited.emit(not self.button.looks.on), kind="tick")
        super().__init__(self.button)
        self.button.setFixedHeight(28)
        self.setProperty("low", True)  # Level with its neighbours' controls, not their labels.

    def show_value(self, value: Any) -> None:
        self.title.hide()
        self.button.set(label=self.part.label, on=bool(value), tip=self.part.hint)
        self.span(self.button.sizeHint().width())


class PickField(FieldWidget):
    part: forms.Pick

    def __init__(self) -> None:
        self.button = Button(then=self._drop, kind="menu")
        super().__init__(self.button)

    def show_value(self, value: Any) -> None:
        self._value = value
        picked = next((item for item in self.part.items if item.value == value), None)
        self.button.set(
            label=picked.label if picked else "Custom",
            tip=picked.detail if picked else "",
            about=self.part.label,
        )
        longest = max((measure(item.label, STRONG) for item in self.part.items), default=0)
        self.span(min(longest + 36, CELL * 2.5))

    def _drop(self) -> None:
        item_menu(self, self.part.items, self.edited.emit, self._value).show_under(self.button)


def item_menu(
    parent: QWidget, items: Iterable[forms.Item], pick: Callable[[Any], None], now: Any = ...
) -> Menu:
    menu = Menu(parent)
    groups = {"": menu}
    for item in items:
        if item.group not in groups:
            groups[item.group] = menu.submenu(item.group)
        groups[item.group].add(
            item.label,
            partial(pick, item.value),
            item.refusal.reason if item.refusal else item.detail,
            ticked=item.value == now,
            refused=bool(item.refusal),
        )
    return menu


class PicksField(FieldWidget):
    part: forms.Picks

    def __init__(self) -> None:
        super().__init__(None)
        self._flow = Flow(gap=2, cell=CELL)
        self.buttons = Keyed(self._flow)
        self.body.insertLayout(1, self.buttons.layout)
        self.setProperty("span", WHOLE_ROW)

    def show_value(self, value: Any) -> None:
        self._value = tuple(value or ())
        self._flow.cell = (
            int(max((measure(i.label, BODY) for i in self.part.items), default=0)) + 36
        )
        with self.buttons.redrawing():
            for at, item in enumerate(self.part.items):
                why = f"{item.refusal.reason} ({item.refusal.rule})" if item.refusal else ""
                button = self.buttons.get(
                    at, partial(Button, then=partial(self._flip, at), kind="tick")
                )
                button.set(
                    label=item.label,
                    on=item.value in self._value,
                    dim=bool(item.refusal),
                    tip=dotted(item.label, item.detail, why),
                )

    def _flip(self, at: int) -> None:
        value = self.part.items[at].value
        others = tuple(each for each in self._value if each != value)
        self.edited.emit(others if value in self._value else (*others, value))


class DerivedField(FieldWidget):
    part: forms.Derived

    def __init__(self) -> None:
        super().__init__(None)
        self.text = label("", STRONG, wrap=True)
        self.text.setMinimumHeight(24)
        self.body.insertWidget(1, self.text)

    def show_value(self, value: Any) -> None:
        self.text.setFont(font(STRONG if self.part.label else BODY))  # Unlabelled, it is a note.
        self.text.setText(self.part.text)
        self.span(measure(self.part.text, STRONG))


class MeterField(FieldWidget):
    part: forms.Meter

    def __init__(self) -> None:
        super().__init__(None)
        self.meter = Picture(height=28)
        self.body.insertWidget(1, self.meter)
        self.span(CELL)

    def show_value(self, value: Any) -> None:
        self.meter.show_drawing(self._draw)

    def _draw(self, width: int) -> Canvas:
        used, budget = self.part.used, self.part.budget
        canvas, ink = Canvas(width, 28), Ink.ALERT if used > budget else Ink.TEXT
        text = f"{number(used)} of {number(budget)}" + (", over" if used > budget else "")
        length = (
            width - max(canvas.text(text, width - 8, 0, 28, STRONG, ink, align="right"), 70) - 16
        )
        canvas.box(0, 9, length, 10, Ink.DIVIDER, radius=3)
        if used:
            share = min(float(used / budget), 1) if budget else 1
            canvas.box(0, 9, length * share, 10, ink, radius=3)
        return canvas


_WIDGETS: dict[type, Callable[[], FieldWidget]] = {
    forms.Line: LineField,
    forms.Number: NumberField,
    forms.Dots: DotsField,
    forms.Flag: FlagField,
    forms.Pick: PickField,
    forms.Picks: PicksField,
    forms.Derived: DerivedField,
    forms.Meter: MeterField,
}


def widget_for(part: forms.FormPart) -> FieldWidget:
    return NotesField() if isinstance(part, forms.Line) and part.long else _WIDGETS[type(part)]()
