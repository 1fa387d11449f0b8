"""Draws a form over a draft, and draws it again after every edit."""

from collections.abc import Callable, Collection
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtWidgets import QFrame, QLineEdit, QWidget

from tracker.drawing.theme import Ink
from tracker.drawing.type import CAPTION, LABEL, STRONG
from tracker.engine.errors import BadInput
from tracker.engine.text import dotted
from tracker.engine.views import forms
from tracker.ui.editors.fields import CELL, WHOLE_ROW, FieldWidget, item_menu, widget_for
from tracker.ui.popups.matching import Entry
from tracker.ui.popups.palette import Palette
from tracker.ui.widgets.button import Button
from tracker.ui.widgets.layouts import Flow, Keyed, order_tabs
from tracker.ui.widgets.plain import Stretch, column, holder, label, row, say

_FEW_ROWS, _FEW_FIELDS = 12, 2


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
        self,
        binding: Binding,
        *,
        folded: bool,
        remove: Callable[[], None] | None = None,
        is_new: bool = False,
    ) -> None:
        """With `remove`, it is one row of a repeating group. A new row starts open."""
        super().__init__()
        self._binding, self._is_folded = binding, folded and not is_new
        self.cells = Keyed(Flow(gap=8, cell=CELL))
        self._title = label("", STRONG if remove else CAPTION)
        self.opener = Button(then=self._toggle, kind="flat")
        self.remover = Button(then=remove, kind="flat", icon="cross", tip="Remove")
        self._summary = label("", LABEL, Ink.LABEL, wrap=True)
        self._summary.setContentsMargins(9 * folded, 0, 0, 0)
        self.more, self._shows_rare = Button(then=self._toggle_rare, kind="flat"), False
        self._can_fold, self._is_row = folded, remove is not None
        if remove:
            self.setProperty("frame", "card")
        head = row(self._title, self.opener, Stretch, self.remover)
        self._body = holder(column(self.cells.layout, row(self.more, Stretch), gap=4))
        margins = (10, 4, 6, 8) if remove else 0
        self.setLayout(column(head, self._summary, self._body, gap=4, margins=margins))
        self.opener.setHidden(not folded)
        self.remover.setHidden(remove is None)

    def show_group(self, group: forms.Group) -> None:
        self._group = group
        say(
            self._title,
            "" if self._can_fold else group.title if self._is_row else group.title.upper(),
        )
        self.opener.set(label=group.title, icon="right" if self._is_folded else "down")
        say(self._summary, group.summary)
        self._body.setHidden(self._is_folded)
        if self._is_folded:
            return
        tucked = [part for part in group.parts if self._is_tucked(part)]
        tucked *= len(tucked) > _FEW_FIELDS  # So few take less room than the button for them.
        self.more.setHidden(not (tucked or self._shows_rare))
        self.more.set(
            label="Fewer fields" if self._shows_rare else f"More fields ({len(tucked)})",
            icon="down" if self._shows_rare else "right",
            tip=", ".join(part.label for part in tucked if isinstance(part, forms.Field)),
        )
        with self.cells.redrawing():
            for at, part in enumerate(group.parts):
                if part in tucked:
                    continue
                if isinstance(part, forms.Rows):
                    make = partial(RowsView, self._binding, searched=part.searched)
                    self.cells.get((type(part), part.id), make).show_rows(part)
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

    def _is_tucked(self, part: forms.FormPart) -> bool:
        """A rare field that is on show stays, or clearing it would snatch it away in mid-edit."""
        if not (isinstance(part, forms.Field) and part.rare) or self._shows_rare:
            return False
        return (type(part), part.id) not in self.cells.widgets

    def _toggle(self) -> None:
        self._is_folded = not self._is_folded
        self.show_group(self._group)
        order_tabs(self.window())

    def _toggle_rare(self) -> None:
        self._shows_rare = not self._shows_rare
        if not self._shows_rare:
            self.cells.clear()
            self._binding.stalled()
        self.show_group(self._group)
        order_tabs(self.window())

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
    def __init__(self, binding: Binding, *, searched: bool) -> None:
        super().__init__()
        self._binding, self.rows = binding, Keyed(column(gap=6))
        self._generation, self._added = 0, -1
        self.adder = Button(then=self._offer, icon="plus")
        self.setProperty("span", WHOLE_ROW)
        self.finder = QLineEdit()
        self.finder.setFixedHeight(28)
        self.finder.textChanged.connect(self._sift)
        adding = row(self.adder, self.finder, Stretch)
        # Above a list that may be long, so that nobody scrolls past it all to add to it.
        parts = (adding, self.rows.layout) if searched else (self.rows.layout, adding)
        self.setLayout(column(*parts))

    def show_rows(self, part: forms.Rows) -> None:
        self.part = part
        only = part.add[0].label if len(part.add) == 1 else ""
        self.adder.set(label=only or f"Add to {part.label}")
        self.adder.setHidden(not part.add)
        self.finder.setHidden(
            not part.searched or (len(part.rows) <= _FEW_ROWS and not self.finder.text())
        )
        self.finder.setPlaceholderText(f"Find among the {len(part.rows)}")
        self.finder.setAccessibleName(f"Find among {part.label}")
        with self.rows.redrawing():
            for at, group in enumerate(part.rows):
                remove, is_new = partial(self._remove, at), at == self._added
                make = partial(
                    GroupView, self._binding, folded=group.folded, remove=remove, is_new=is_new
                )
                self.rows.get((self._generation, at), make).show_group(group)

    def _sift(self, typed: str) -> None:
        for group, view in zip(self.part.rows, self.rows.widgets.values(), strict=True):
            view.setHidden(typed.strip().casefold() not in group.title.casefold())

    def _entries(self, _: QWidget) -> list[Entry]:
        """The blank row, which a form lists last, comes first."""
        *rest, blank = self.part.add
        return [
            Entry("", item.label, partial(self.append, item.value), dotted(item.group, item.detail))
            for item in (replace(blank, detail="Start from a few fields"), *rest)
        ]

    def _offer(self) -> None:
        if len(self.part.add) == 1:
            self.append(self.part.add[0].value)
        elif self.part.searched:
            Palette(self.window(), self._entries, "Type to find the nearest to start from").open()
        else:
            item_menu(self, self.part.add, self.append).show_under(self.adder)

    def append(self, value: Any) -> None:
        rows = self._binding.read(self.part.id) or ()
        self._added = len(rows)
        self.finder.clear()
        if self._write((*rows, value)) and (added := [*self.rows.widgets.values()][len(rows) :]):
            self._binding.reveal(added[0])

    def _remove(self, at: int) -> None:
        rows = self._binding.read(self.part.id)
        self._generation, self._added = self._generation + 1, -1  # Later rows change their paths.
        self._write((*rows[:at], *rows[at + 1 :]))
        self._sift(self.finder.text())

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
