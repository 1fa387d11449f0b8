"""Draws a form over a draft, and draws it again after every edit."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from msgspec import Struct
from PySide6.QtWidgets import QFrame, QWidget

from tracker.drawing.type import CAPTION, STRONG
from tracker.engine.errors import BadInput
from tracker.engine.views import forms
from tracker.ui.editors.fields import CELL, WHOLE_ROW, FieldWidget, item_menu, widget_for
from tracker.ui.widgets.button import Button
from tracker.ui.widgets.layouts import Flow, Keyed
from tracker.ui.widgets.plain import Stretch, column, holder, label, row, say


class Binding(Struct, frozen=True):
    """How a form's field ids reach the draft."""

    read: Callable[[str], Any]
    write: Callable[[str, Any], None]
    """Raises BadInput."""
    stalled: Callable[[], None]
    """A field has been refused, or has stopped being so."""
    complain: Callable[[str], None]
    """Say why a row cannot be added or removed, somewhere that is in sight."""
    reveal: Callable[[QWidget], None]
    """Go to a row that has just been added."""
    assumed: Callable[[], Collection[str]]
    explains: bool
    """Hints are written out, rather than left to tooltips."""


class GroupView(QFrame):
    def __init__(
        self, binding: Binding, *, folded: bool, remove: Callable[[], None] | None = None
    ) -> None:
        """With `remove`, it is one row of a repeating group."""
        super().__init__()
        self._binding, self._is_folded = binding, folded
        self.cells = Keyed(Flow(gap=8, cell=CELL))
        self._body = holder(self.cells.layout)
        self._title = label("", STRONG if remove else CAPTION)
        self.opener = Button(then=self._toggle, kind="flat")
        self.remover = Button(then=remove, kind="flat", icon="cross", tip="Remove")
        self._can_fold, self._is_row = folded, remove is not None
        if remove:
            self.setProperty("frame", "card")
        head = row(self._title, self.opener, Stretch, self.remover)
        self.setLayout(column(head, self._body, gap=4, margins=(10, 4, 6, 8) if remove else 0))
        self.opener.setHidden(not folded)
        self.remover.setHidden(remove is None)

    def show_group(self, group: forms.Group) -> None:
        self._group = group
        say(
            self._title,
            "" if self._can_fold else group.title if self._is_row else group.title.upper(),
        )
        self.opener.set(label=group.title, icon="right" if self._is_folded else "down")
        self._body.setHidden(self._is_folded)
        if self._is_folded:
            return
        with self.cells.redrawing():
            for at, part in enumerate(group.parts):
                if isinstance(part, forms.Rows):
                    self.cells.get(part.id, partial(RowsView, self._binding)).show_rows(part)
                elif isinstance(part, forms.Field):
                    widget = self.cells.get((type(part), part.id), partial(self._new_field, part))
                    is_assumed = part.id in self._binding.assumed()
                    widget.show_field(part, self._binding.read(part.id), assumed=is_assumed)
                    if self._binding.explains:
                        widget.explain()
                else:
                    self.cells.get((type(part), at), partial(widget_for, part)).show_field(
                        part, None
                    )
        self.cells.layout.invalidate()

    def _toggle(self) -> None:
        self._is_folded = not self._is_folded
        self.show_group(self._group)

    def _new_field(self, part: forms.FormPart) -> FieldWidget:
        widget = widget_for(part)
        widget.edited.connect(partial(self._write, widget))
        widget.refused.connect(self._binding.stalled)
        return widget

    def _write(self, widget: FieldWidget, value: Any) -> None:
        widget.refuse("")
        try:
            self._binding.write(widget.part.id, value)
        except BadInput as error:
            widget.refuse(str(error))
            self._binding.stalled()


class RowsView(QWidget):
    def __init__(self, binding: Binding) -> None:
        super().__init__()
        self._binding, self.rows = binding, Keyed(column(gap=6))
        self._generation, self._added = 0, -1
        self.adder = Button(then=self._offer, icon="plus")
        self.setProperty("span", WHOLE_ROW)
        self.setLayout(column(self.rows.layout, row(self.adder, Stretch)))

    def show_rows(self, part: forms.Rows) -> None:
        self.part = part
        only = part.add[0].label if len(part.add) == 1 else ""
        self.adder.set(label=only or f"Add to {part.label}")
        self.adder.setHidden(not part.add)
        with self.rows.redrawing():
            for at, group in enumerate(part.rows):
                folded, remove = group.folded and at != self._added, partial(self._remove, at)
                make = partial(GroupView, self._binding, folded=folded, remove=remove)
                self.rows.get((self._generation, at), make).show_group(group)

    def _offer(self) -> None:
        if len(self.part.add) == 1:
            self.append(self.part.add[0].value)
        else:
            item_menu(self, self.part.add, self.append).show_under(self.adder)

    def append(self, value: Any) -> None:
        rows = self._binding.read(self.part.id) or ()
        self._added = len(rows)
        if self._write((*rows, value)) and (added := [*self.rows.widgets.values()][len(rows) :]):
            self._binding.reveal(added[0])

    def _remove(self, at: int) -> None:
        rows = self._binding.read(self.part.id)
        self._generation, self._added = self._generation + 1, -1  # Later rows change their paths.
        self._write((*rows[:at], *rows[at + 1 :]))

    def _write(self, rows: tuple[Any, ...]) -> bool:
        try:
            self._binding.write(self.part.id, rows)
        except BadInput as error:
            self._binding.complain(str(error))
            return False
        return True


class FormView(QWidget):
    def __init__(self, binding: Binding) -> None:
        super().__init__()
        self._binding, self.groups = binding, Keyed(column(gap=14))
        self.setLayout(self.groups.layout)

    def show_form(self, form: forms.Form) -> None:
        with self.groups.redrawing():
            for at, group in enumerate(form.groups):
                make = partial(GroupView, self._binding, folded=group.folded)
                self.groups.get(at, make).show_group(group)
