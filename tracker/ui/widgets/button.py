"""The one button: a real, focusable Qt button painted in the theme, showing its key."""

from collections.abc import Callable
from math import ceil
from typing import Any, Literal

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from tracker.drawing.canvas import Canvas
from tracker.drawing.shapes import Dash
from tracker.drawing.stamps import stamp
from tracker.drawing.theme import Colour, Ink
from tracker.drawing.type import ACTION, BODY, LABEL, STRONG, TITLE, Type, measure
from tracker.engine.text import dotted
from tracker.engine.values import record, replace
from tracker.ui import look
from tracker.ui.widgets.plain import no_mnemonic, tooltip

ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_KEY = Type(11, 600)


@record()
class Looks:
    label: str = ""
    kind: Literal["plain", "flat", "primary", "option", "segment", "tick", "menu", "label"] = (
        "plain"
    )
    detail: str = ""
    """Under the label."""
    aside: str = ""
    """At the right."""
    key: str = ""
    key_first: bool = False
    icon: str = ""
    side: int | None = None
    on: bool = False
    dim: bool = False
    """Refused, but it can still be pressed and overruled."""
    tip: str = ""
    about: str = ""
    """What it sets, for a screen reader, where a label beside it says so to the eye."""


class Button(QAbstractButton):
    def __init__(
        self, label: str = "", then: Callable[[], object] | None = None, **looks: Any
    ) -> None:
        super().__init__()
        self.looks = Looks()
        self.then = then
        # A click must not take the focus from the field in which dice are being typed.
        # Nor may Cancel inherit the focus from a widget that goes, and with it Enter.
        is_cancel = looks.get("key") == "Esc"
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus if is_cancel else Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.clicked.connect(self._on_clicked)
        self.set(label=label, **looks)

    def set(self, **changes: Any) -> None:
        if changes.items() <= vars(self.looks).items():
            return
        self.looks = looks = replace(self.looks, **changes)
        self.setText(no_mnemonic(looks.label))
        name = dotted(looks.label, looks.detail.strip(), looks.aside) or looks.tip
        self.setAccessibleName(f"{looks.about}: {name}" if looks.about else name)
        key, tip = looks.key and f"Key {looks.key}", "" if looks.tip == name else looks.tip
        self.setAccessibleDescription(dotted("Refused" if looks.dim else "", tip, key))
        self.setCheckable(looks.kind in ("tick", "segment", "option"))
        self.setChecked(looks.on)
        self.setToolTip(tooltip(looks.tip))
        self.updateGeometry()
        self.update()

    def nextCheckState(self) -> None:
        """Only `set` ticks it, once the click has had its effect."""

    def _on_clicked(self) -> None:
        if self.then is not None:
            self.then()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (
            event.key() in ENTER_KEYS
            and not event.modifiers() & Qt.KeyboardModifier.ControlModifier
        ):
            self.click()
        else:
            super().keyPressEvent(event)

    @property
    def _style(self) -> Type:
        looks = self.looks
        if looks.kind == "primary":
            return TITLE
        if looks.kind in ("tick", "menu", "label") or (looks.kind == "segment" and not looks.on):
            return BODY
        return ACTION if looks.detail else STRONG

    @property
    def _pad(self) -> int:
        return {"tick": 2, "label": 2, "primary": 14}.get(
            self.looks.kind, 9 if self.looks.label else 7
        )

    def sizeHint(self) -> QSize:
        looks = self.looks
        style = STRONG if looks.kind == "segment" else self._style
        text = measure(looks.label, style) + 14 * (looks.side is not None)
        key = (key_width(looks.key) + 8) * bool(looks.key)
        width = max(text + key, measure(looks.detail, LABEL) + key * looks.key_first)
        width += 2 * self._pad + 1
        width += (20 if looks.label else 14) * bool(looks.icon) + 23 * (looks.kind == "tick")
        width += 18 * (looks.kind == "menu")
        width += (measure(looks.aside, LABEL) + 10) * bool(looks.aside)
        height = 44 if looks.detail else {"primary": 38, "tick": 26}.get(looks.kind, 28)
        return QSize(ceil(width), height)

    def minimumSizeHint(self) -> QSize:
        wanted = self.sizeHint()
        shrinks = self.looks.kind in ("option", "menu", "tick", "label") or bool(self.looks.detail)
        return QSize(min(wanted.width(), 70) if shrinks else wanted.width(), wanted.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            stamp(self.draw(), painter, look.theme())

    def draw(self) -> Canvas:
        looks, w, h = self.looks, self.width(), self.height()
        canvas = Canvas(w, h)
        ink, soft = self._ground(canvas)
        x, right = float(self._pad), float(w - self._pad)
        if looks.kind == "tick":
            top = (h - 16) // 2
            canvas.box(
                x, top, 16, 16, ink if looks.on else None, ink if looks.on else Ink.OUTLINE, 4
            )
            if looks.on:
                canvas.icon("check", x + 2, 0, h, Ink.ON_CHIP, 12)
            elif looks.dim:
                canvas.icon("cross", x + 3, 0, h, ink, 10)
            x += 23
        if looks.key and looks.key_first:
            x += draw_key(canvas, looks.key, x, h, soft) + 8
        elif looks.key:  # Beside the label alone, so that the detail has the whole width.
            left, level = right - key_width(looks.key), h - 18 if looks.detail else h
            right -= draw_key(canvas, looks.key, left + 3 * bool(looks.detail), level, soft) + 3
        if looks.kind == "menu":
            canvas.icon("down", right - 12, 0, h, soft, 12)
            right -= 16
        if looks.icon:
            canvas.icon(looks.icon, x if looks.label else (w - 14) / 2, 0, h, ink)
            x += 20
        top, line = ((h - 36) // 2, 19) if looks.detail else (0, h)
        if looks.aside:
            room = max((right - x) / 2, right - x - measure(looks.label, self._style) - 9)
            right -= 8 + canvas.text(
                looks.aside, right, top, line, LABEL, soft, room=room, align="right"
            )
        canvas.text(looks.detail, x, top + line, 16, LABEL, soft, room=w - x - 5)
        if looks.side is not None:
            canvas.marker(looks.side, x, top, line, size=9)
            x += 14
        if looks.kind == "segment":
            canvas.text(looks.label, w / 2, top, line, self._style, ink, room=w - 4, align="centre")
        else:
            canvas.text(looks.label, x, top, line, self._style, ink, room=right - x + 3)
        return canvas

    def _ground(self, canvas: Canvas) -> tuple[Ink, Ink]:
        """Paint the background. Returns the inks for the label and for lesser text."""
        looks, is_live = self.looks, self.isEnabled()
        fill: Colour | None = None if looks.kind in ("flat", "tick", "label") else Ink.TILE
        line: Colour | None = Ink.OUTLINE if self.underMouse() and is_live else None
        ink, soft = (Ink.TEXT, Ink.LABEL) if is_live and not looks.dim else (Ink.DIM, Ink.DIM)
        if looks.kind == "primary" and is_live:
            fill, line, ink, soft = Ink.ACCENT, Ink.RIM, Ink.ON_ACCENT, Ink.ON_ACCENT
        elif looks.kind == "segment" and looks.on:
            fill, ink = Ink.TEXT, Ink.ON_CHIP
        elif looks.kind == "option" and looks.on:
            fill, line = Ink.WASH, Ink.RIM
        elif looks.kind in ("tick", "label"):
            line = None
        weight = 1.5 if looks.kind == "option" and looks.on else 1
        dash: Dash = "solid"
        if self.hasFocus():
            line, weight = Ink.TEXT if looks.kind == "primary" else Ink.RIM, 2
        elif looks.dim and fill is Ink.TILE:  # So that a refusal is more than a shade of grey.
            line, dash = Ink.OUTLINE, "dashed"
        canvas.box(0, 0, canvas.width, canvas.height, fill, line, 6, weight, dash)
        if self.hasFocus() and fill is Ink.TEXT:  # The rim alone is lost against this fill.
            canvas.box(2, 2, canvas.width - 4, canvas.height - 4, None, Ink.ON_CHIP, 4, 2)
        return ink, soft


def key_width(key: str) -> float:
    return max(round(measure(key, _KEY)) + 10, 18)


def draw_key(canvas: Canvas, key: str, x: float, h: float, ink: Ink) -> float:
    width, top = key_width(key), (h - 18) // 2
    canvas.box(x, top, width, 18, line=ink if ink is Ink.ON_ACCENT else Ink.OUTLINE, radius=4)
    canvas.text(key, x + width / 2, top, 18, _KEY, ink, align="centre")
    return width
