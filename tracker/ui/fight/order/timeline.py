"""The order of play: a strip of tokens, or phase lanes."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QFrame

from tracker.drawing.canvas import Canvas
from tracker.drawing.lanes import (
    SCALE_HEIGHT,
    Scale,
    draw_legend,
    draw_scale,
)
from tracker.drawing.theme import Ink
from tracker.drawing.type import BODY, LABEL, TITLE, measure
from tracker.engine.game import AnyGame
from tracker.engine.state.encounter import AnyState
from tracker.engine.state.facts import Fact
from tracker.engine.state.moves import NOBODY
from tracker.engine.views.timeline import Lanes, Strip, Timeline
from tracker.ui.fight.order.lineup import Lineup
from tracker.ui.widgets.button import Button
from tracker.ui.widgets.layouts import Keyed
from tracker.ui.widgets.painted import Arrangement, PaintedList
from tracker.ui.widgets.picture import Picture
from tracker.ui.widgets.plain import column, row
from tracker.ui.widgets.room import is_short

_HEADER = 30


class Order(PaintedList):
    scaled = Signal(object)

    def __init__(self, state: AnyState) -> None:
        super().__init__("Order of play")
        self._line = self._line_up(state, Strip(()))
        self._scale: Scale | None = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)

    def _line_up(self, state: AnyState, body: Strip | Lanes) -> Lineup:
        """In a short window the cards come first."""
        return Lineup(state, body, self.window().height(), is_short(self))

    def show_body(self, state: AnyState, body: Strip | Lanes) -> None:
        self._line = self._line_up(state, body)
        self.setFixedHeight(self._line.height)
        self.refresh(lambda: self._line.focus(self.view))

    def make_room(self) -> None:
        self.show_body(self._line.state, self._line.body)

    def is_clickable(self, owner: Hashable) -> bool:
        return owner is not None

    def arrange(self, view: QRect) -> Arrangement:
        if (scale := self._line.scale(view)) not in (None, self._scale):
            self._scale = scale
            self.scaled.emit(scale)
        return self._line.arrange(view)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if isinstance(self._line.body, Strip):
            bar, turned = self.horizontalScrollBar(), event.angleDelta()
            bar.setValue(bar.value() - turned.y() - turned.x())
        else:
            super().wheelEvent(event)


class TimelinePanel(QFrame):
    control_pressed = Signal(object)
    fact_pressed = Signal(object, QPoint)

    def __init__(self, game: AnyGame, state: AnyState) -> None:
        super().__init__()
        self.setProperty("frame", "panel")
        self._game = game
        self.header, self._scale = Picture(height=_HEADER), Picture(height=SCALE_HEIGHT)
        self.order = Order(state)
        self.buttons = Keyed(row(gap=4))
        self.order.scaled.connect(self._show_scale)
        top = row(self.header, self.buttons.layout, margins=(0, 2, 8, 0))
        self._body = column(top, self._scale, self.order, gap=0)
        self.setLayout(self._body)

    def show_timeline(self, state: AnyState, timeline: Timeline) -> None:
        is_lanes = isinstance(timeline.body, Lanes)
        self.order.show_body(state, timeline.body)
        self._scale.setHidden(not is_lanes)
        self._body.setContentsMargins(0, 0, 0, 4 * is_lanes)
        self.header.show_drawing(partial(_header, timeline))
        self._show_buttons(state)

    def _show_scale(self, scale: Scale) -> None:
        self._scale.show_drawing(lambda _: draw_scale(scale))

    def _on_fact_pressed(self, fact: Fact[Any]) -> None:
        button = self.buttons.widgets[fact.id]
        self.fact_pressed.emit(fact, button.mapToGlobal(button.rect().bottomLeft()))

    def _show_buttons(self, state: AnyState) -> None:
        with self.buttons.redrawing():
            for fact in self._game.facts:
                if fact.about == "fight":
                    press = partial(self._on_fact_pressed, fact)
                    button = self.buttons.get(fact.id, partial(_small, press, "menu"))
                    button.set(label=fact.describe(state.fact(fact), state), tip=fact.rule)
            for offer in self._game.actions.controls(state):
                if offer.quick:
                    press = partial(self.control_pressed.emit, offer.move(NOBODY))
                    button = self.buttons.get(offer.id, partial(_small, press, "plain"))
                    button.set(label=offer.label, tip=offer.summary_text, dim=bool(offer.refusals))


def _small(then: Callable[[], None], kind: str) -> Button:
    button = Button(then=then, kind=kind)
    button.setFixedHeight(24)
    return button


def _header(timeline: Timeline, width: int) -> Canvas:
    note, has_legend = timeline.note, isinstance(timeline.body, Lanes)
    canvas = Canvas(width, _HEADER)
    x = 20 + canvas.text(timeline.title, 11, 0, _HEADER, TITLE, room=width - 11)
    x += 16 + canvas.text(timeline.subtitle, x, 1, _HEADER, BODY, Ink.LABEL, room=width - x)
    right = width - 4.0
    if has_legend and x + measure(note, LABEL) + draw_legend().width < right:
        right -= draw_legend().width
        canvas.place(draw_legend(), round(right), 6)
        right -= 16
    if right - x > 40:
        canvas.text(note, right, 1, _HEADER, LABEL, Ink.LABEL, room=right - x, align="right")
    return canvas
