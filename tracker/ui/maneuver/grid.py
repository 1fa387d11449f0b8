"""Independent rolls in one form: a row for each, filled in any order."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QSizePolicy, QWidget

from tracker.drawing.canvas import Canvas
from tracker.drawing.rolls import draw_dice
from tracker.drawing.theme import Ink
from tracker.drawing.type import ACTION, LABEL, TITLE, font
from tracker.engine.errors import BadInput
from tracker.engine.play.questions import By, Grid, Key, Question, Throw
from tracker.engine.state.encounter import AnyState
from tracker.engine.state.modifiers import Modifier
from tracker.engine.text import counted, dotted, signed
from tracker.ui.maneuver.chip import Chip
from tracker.ui.maneuver.chips import CHIPS
from tracker.ui.maneuver.totals import Total, assumed_by
from tracker.ui.widgets.button import Button
from tracker.ui.widgets.fields import ask_again
from tracker.ui.widgets.layouts import Keyed, order_tabs
from tracker.ui.widgets.picture import Picture
from tracker.ui.widgets.plain import Scroller, Stretch, caption, column, label, row, say
from tracker.ui.widgets.popover import Popover
from tracker.ui.widgets.room import has_narrow_screen

_BATCH = 14
_GAP = 6
_BETWEEN_ROLLS = ";"
_SEVERAL_HINT = "One line can hold several rows’ rolls, with ; between them"
_OPTIONS_HINT = "Tab goes to the next roll, ← to this row’s options"


def _widths(part: QWidget) -> tuple[int, int, int, int]:
    """Of the name, the call, the field and the result."""
    return (100, 96, 72, 96) if has_narrow_screen(part) else (170, 120, 96, 130)


@dataclass
class _Line:
    who: str
    throw: Throw | None = None
    chips: dict[str, Question] = field(default_factory=dict)

    @property
    def is_typed(self) -> bool:
        return self.throw is not None and self.throw.by_hand and not self.throw.follows


class _RowField(QLineEdit):
    backed_out = Signal()
    """Left was pressed with nowhere to go in the text."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_at_start = not self.cursorPosition() and not self.hasSelectedText()
        if is_at_start and event.matches(QKeySequence.StandardKey.MoveToPreviousChar):
            self.backed_out.emit()
        else:
            super().keyPressEvent(event)


class GridRow(QWidget):
    answered = Signal(object, object)
    total_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.throw: Throw | None = None
        self._name, self._result, self._cells = Picture(height=30), Picture(height=30), Keyed(row())
        self.call = Button(then=self.total_wanted.emit, kind="flat")
        self.field = _RowField()
        self.field.backed_out.connect(
            partial(self.call.setFocus, Qt.FocusReason.BacktabFocusReason)
        )
        self.field.setFont(font(TITLE))
        self.field.textEdited.connect(self._on_edited)
        self.field.textChanged.connect(self._fit_field)
        self.problem = label("", LABEL, Ink.ALERT, wrap=True)
        self.problem.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.problem.hide()
        self._rolling = (self.call, self.field, self._result)
        for widget, width in zip((self._name, *self._rolling), _widths(self), strict=True):
            widget.setFixedSize(width, 30)
        cells = row(self._name, self._cells.layout, *self._rolling, gap=_GAP)
        cells.setStretch(1, 1)
        self.setLayout(column(cells, self.problem, gap=0))

    def show_line(self, line: _Line, columns: Iterable[str], state: AnyState) -> None:
        self.throw = throw = line.throw
        known = state.get(line.who)
        name = known.name if known else "Everyone"
        self._name.show_drawing(partial(_name, name, known and state.side_number(known.side)))
        with self._cells.redrawing():
            for id in columns:
                if (question := line.chips.get(id)) is None:
                    cell = self._cells.get(id, QWidget)
                else:
                    cell = chip = self._cells.get(question.key, partial(self._chip, question))
                    chip.show_question(question, "", "", state)
                cell.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        for widget in self._rolling:
            widget.setHidden(throw is None)
        if throw is None:
            return
        self._fit_field()
        self.call.set(
            label=throw.plan.call, tip=dotted(throw.plan.call, _itemised(throw.plan.modifiers))
        )
        self.field.setAccessibleName(f"{name}: {throw.label}")
        self.field.setPlaceholderText("" if throw.by_hand else "rolled")
        if not self.field.isModified():
            self.field.setText(throw.text)
        self._result.show_drawing(partial(_result, throw))

    def _fit_field(self) -> None:
        """A line of several rolls has no result yet, so it takes that room."""
        *_, field, result = _widths(self)
        self.field.setFixedWidth(field + (result + _GAP) * self.holds_several)
        self._result.setHidden(self.holds_several or self.throw is None)

    def _chip(self, question: Question) -> Chip:
        chip = CHIPS[type(question)]()
        chip.answered.connect(partial(self.answered.emit, question.key))
        return chip

    @property
    def holds_several(self) -> bool:
        return _BETWEEN_ROLLS in self.field.text()

    def read_several(self, throws: Sequence[Throw]) -> dict[Key, str] | None:
        """Its line as a roll for each in turn. A part that will not do is selected, to retype."""
        text, start, answers = self.field.text(), 0, {}
        parts = text.rstrip(f"{_BETWEEN_ROLLS} ").split(_BETWEEN_ROLLS)
        for at, part in enumerate(parts):
            try:
                if at == len(throws):
                    raise BadInput(f"There are only {counted(at, 'row')} to type from here down.")
                if part.strip():
                    throws[at].plan.read(part.strip())
                    answers[throws[at].key] = part.strip()
            except BadInput as error:
                self.field.setFocus()
                self.field.setSelection(start, len(part))
                say(self.problem, f"Roll {at + 1}: {error}")
                return None
            start += len(part) + 1
        return answers

    def check(self) -> bool:
        """Whether what is typed will do; if not, say why beside it."""
        if self.holds_several:
            return False
        if self.throw is not None and self.field.text().strip():
            try:
                self.throw.plan.read(self.field.text())
            except BadInput as error:
                ask_again(self.field, error)
                say(self.problem, str(error))
                return False
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A die typed while one of the row's options has the keyboard is still the row's."""
        if self.throw is not None and event.text().isalnum() and not self.field.hasFocus():
            self.field.setFocus()
            self.field.selectAll()
            self.field.insert(event.text())
        else:
            event.ignore()

    def _on_edited(self, text: str) -> None:
        say(self.problem, "")
        is_one_roll = text.strip() and _BETWEEN_ROLLS not in text
        if self.throw is not None:
            self.answered.emit(self.throw.key, text if is_one_roll else By.HAND)


class GridPage(QWidget):
    answered = Signal(object, object)
    answered_several = Signal(object)
    modified = Signal(object, int)
    clicked = Signal(str, object)
    spots_wanted = Signal(QWidget)
    passed = Signal()
    """Tab has left the last roll."""

    def __init__(self) -> None:
        super().__init__()
        self._rows, self._headings, self._built = Keyed(column(gap=4)), Keyed(row()), _BATCH
        self._lines: list[_Line] = []
        self._open: tuple[Key, Total] | None = None
        self._scroller = Scroller(column(self._rows.layout, Stretch, margins=(16, 2, 16, 10)))
        self._scroller.verticalScrollBar().valueChanged.connect(self._on_scrolled)
        self._roll_heading, who = caption("Roll"), caption("Who")
        name_width, *rolling = _widths(self)
        self._roll_heading.setFixedWidth(sum(rolling) + 12)
        self._roll_heading.setIndent(9)
        who.setFixedWidth(name_width)
        heads = row(who, self._headings.layout, self._roll_heading, margins=(16, 10, 16, 0))
        heads.setStretch(1, 1)
        self.hint = label("", LABEL, Ink.LABEL, wrap=True)
        self.hint.setContentsMargins(16, 0, 16, 8)
        self.setLayout(column(heads, self._scroller, self.hint))

    @property
    def rows(self) -> list[GridRow]:
        return [each for each in self._rows.widgets.values() if isinstance(each, GridRow)]

    def clear(self) -> None:
        self._lines = []
        self._rows.clear()
        self._scroller.verticalScrollBar().setValue(0)
        self._built = _BATCH

    def show_grid(self, grid: Grid, state: AnyState) -> None:
        self._grid, self._state, self._lines = grid, state, _lines(grid)
        self._columns = {chip.key.id: chip.label for chip in grid.chips}
        self._roll_heading.setHidden(not grid.throws)
        rollers = {throw.key.who for throw in grid.throws if throw.plan.about}
        roller = state.get(rollers.pop()) if len(rollers) == 1 else None
        self._roll_heading.setText((f"{roller.name} rolls" if roller else "Roll").upper())
        keys = _OPTIONS_HINT if grid.chips else ""
        several = _SEVERAL_HINT * (sum(line.is_typed for line in self._lines) > 1)
        say(self.hint, dotted(grid.throws[0].plan.hint, several, keys) if grid.throws else "")
        with self._headings.redrawing():
            for id, title in self._columns.items():
                heading = self._headings.get(id, partial(caption, title))
                heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._draw_rows()
        for throw in grid.throws:
            if self._open and self._open[0] == throw.key:
                self._open[1].show_throw(throw, assumed_by(self._state, throw))

    def _draw_rows(self) -> None:
        """A crowd's rows are built as they are reached."""
        count = len(self._rows.widgets)
        with self._rows.redrawing():
            for line in self._lines[: self._built]:
                made = self._rows.get(line.throw.key if line.throw else line.who, self._new_row)
                made.show_line(line, self._columns, self._state)
        if count != len(self._rows.widgets):
            order_tabs(self)

    def _new_row(self) -> GridRow:
        made = GridRow()
        made.answered.connect(self.answered)
        made.total_wanted.connect(partial(self._show_total, made))
        return made

    def _show_total(self, asking: GridRow) -> None:
        if (throw := asking.throw) is not None:
            total = Total(TITLE)
            total.show_throw(throw, assumed_by(self._state, throw))
            total.modified.connect(partial(self.modified.emit, throw.key))
            total.clicked.connect(partial(self.clicked.emit, throw.key.who))
            total.destroyed.connect(self._on_total_closed)
            self._open = (throw.key, total)
            popover = Popover(self, column(total), 320)
            QShortcut(Qt.Key.Key_F2, popover, partial(self.spots_wanted.emit, total))
            popover.show_at(asking.call.mapToGlobal(asking.call.rect().bottomLeft()))

    def _on_total_closed(self) -> None:
        self._open = None

    def _on_scrolled(self, value: int) -> None:
        if value > self._scroller.verticalScrollBar().maximum() - 60:
            self._built += _BATCH
            self._draw_rows()

    def drop_typing(self) -> None:
        """Let the fields show the answers again, whatever is typed in them."""
        for each in self.rows:
            each.field.setModified(False)
            say(each.problem, "")

    def share_out(self) -> bool:
        """Give a line of several rolls to its row and those below. False if one is refused."""
        for at, each in enumerate(self.rows):
            if each.holds_several and each.throw:
                below = (line.throw for line in self._lines[at + 1 :] if line.is_typed)
                if (answers := each.read_several([each.throw, *filter(None, below)])) is None:
                    return False
                each.field.clear()
                for filled in self.rows:
                    if filled.throw and filled.throw.key in answers:
                        filled.field.setModified(False)
                        say(filled.problem, "")
                self.answered_several.emit(answers)
        return True

    def blanks(self) -> Iterator[Throw]:
        return (throw for throw in self._grid.throws if throw.record is None)

    def focus_next_blank(self) -> bool:
        """Returns False if every row is filled. A row that is wrongly typed keeps the focus."""
        rows, now = self.rows, self._typing_at()
        blank = [at for at, each in enumerate(self._lines) if each.throw and not each.throw.record]
        if (now < 0 or rows[now].check()) and blank:
            goal = next((at for at in blank if at > now), blank[0])
            self._focus(goal)
            if self.rows[goal].check() and goal == now:
                say(rows[now].problem, "Type this roll, or let the app roll the rest.")
        return bool(blank)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """From a roll, Tab goes to the next that is typed, past options and the app's own dice."""
        if (now := self._typing_at()) < 0:
            return super().focusNextPrevChild(forward)
        if forward and not (self.share_out() and self.rows[now].check()):
            return True
        ahead = range(now + 1, len(self._lines)) if forward else range(now - 1, -1, -1)
        if (goal := next((at for at in ahead if self._lines[at].is_typed), None)) is not None:
            self._focus(goal)
            self.rows[goal].check()
        elif forward:
            self.passed.emit()
        else:
            return super().focusNextPrevChild(forward)
        return True

    def _typing_at(self) -> int:
        """The row whose field has the keyboard, or -1."""
        return next((at for at, each in enumerate(self.rows) if each.field.hasFocus()), -1)

    def _focus(self, at: int) -> None:
        if at >= self._built:
            self._built = at + _BATCH
            self._draw_rows()
        wanted = self.rows[at]
        wanted.field.setFocus()
        wanted.field.selectAll()
        QTimer.singleShot(0, wanted, partial(self._scroller.ensureWidgetVisible, wanted))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        now = self._typing_at()
        by = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key()), 0)
        if by and 0 <= now + by < len(self._lines):
            self._focus(now + by)
            self.rows[now + by].check()
        else:
            event.ignore()


def _lines(grid: Grid) -> list[_Line]:
    lines = [_Line(throw.plan.about or throw.key.who, throw) for throw in grid.throws]
    by_who: dict[str, list[_Line]] = {}
    for line in lines:
        by_who.setdefault(line.who, []).append(line)
    for chip in grid.chips:
        own = by_who.setdefault(chip.key.who, [])
        if not own:
            own.append(_Line(chip.key.who))
            lines.append(own[0])
        # Someone who is hit twice has the chip twice.
        next((each for each in own if chip.key.id not in each.chips), own[0]).chips[chip.key.id] = (
            chip
        )
    return lines


def _itemised(modifiers: tuple[Modifier, ...]) -> str:
    return dotted(*(f"{each.label} {signed(each.value)}" for each in modifiers if not each.off))


def _name(name: str, side: int | None, width: int) -> Canvas:
    canvas = Canvas(width, 30)
    if side is not None:
        canvas.marker(side, 0, 0, 30, size=9)
    canvas.text(name, 15, 0, 30, ACTION, room=width - 16)
    return canvas


def _result(throw: Throw, width: int) -> Canvas:
    canvas = Canvas(width, 30)
    if record := throw.record:
        dice = draw_dice(record.dice[:3], width)
        canvas.place(dice, 2, 4)
        canvas.text(
            record.verdict, width, 0, 30, ACTION, room=width - dice.width - 4, align="right"
        )
    return canvas
