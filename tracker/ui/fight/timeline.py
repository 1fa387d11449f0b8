"""The order of play: a strip of tokens, or phase lanes."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QFrame

from tracker.drawing.canvas import Canvas
from tracker.drawing.lanes import (
    LANE_HEIGHT,
    SCALE_HEIGHT,
    Scale,
    draw_lane,
    draw_legend,
    draw_scale,
)
from tracker.drawing.strip import (
    CARD_TOKEN_HEIGHT,
    SLIM_TOKEN_HEIGHT,
    TOKEN_HEIGHT,
    draw_slim_token,
    draw_token,
)
from tracker.drawing.theme import Ink
from tracker.drawing.type import BODY, LABEL, TITLE, measure
from tracker.engine.encounter import AnyState
from tracker.engine.facts import Fact
from tracker.engine.game import AnyGame
from tracker.engine.moves import NOBODY
from tracker.engine.views import Lanes, Strip, Timeline
from tracker.ui.widgets.button import Button
from tracker.ui.widgets.layouts import Keyed
from tracker.ui.widgets.painted import PaintedList, Picture, Placed
from tracker.ui.widgets.plain import column, row
from tracker.ui.widgets.room import is_short

_MOST_LANES = 8
_BESIDE_LANES = 310
_GAP = 6
_MARGIN = 11
_HEADER = 30


class Order(PaintedList):
    scaled = Signal(object)

    def __init__(self, state: AnyState) -> None:
        super().__init__("Order of play")
        self._state = state
        self._body: Strip | Lanes = Strip(())
        self._as_cards = self._is_slim = False
        self._scale: Scale | None = None
        self._focus: QRect | None = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAsNeeded)

    def show_body(self, state: AnyState, body: Strip | Lanes) -> None:
        self._state, self._body = state, body
        self.make_room()

    def make_room(self) -> None:
        """In a short window the cards come first."""
        body, self._is_slim = self._body, is_short(self)
        if isinstance(body, Lanes):
            room = (self.window().height() - _BESIDE_LANES) // (2 * LANE_HEIGHT)
            self.setFixedHeight(min(len(body.lanes), max(room, 2), _MOST_LANES) * LANE_HEIGHT)
        elif self._is_slim:
            self.setFixedHeight(SLIM_TOKEN_HEIGHT + 10)
        else:
            self._as_cards = any(token.card for token in body.tokens[:12])
            self.setFixedHeight((CARD_TOKEN_HEIGHT if self._as_cards else TOKEN_HEIGHT) + 10)
        self.refresh(lambda: self._focus)

    def is_clickable(self, owner: Hashable) -> bool:
        return owner is not None

    def arrange(self, view: QRect) -> tuple[QSize, Sequence[Placed]]:
        body = self._body
        return self._lanes(body, view) if isinstance(body, Lanes) else self._strip(body, view)

    def _lanes(self, body: Lanes, view: QRect) -> tuple[QSize, Sequence[Placed]]:
        state, placed = self._state, []
        scale = Scale(view.width(), body.first, body.last, body.now)
        if scale != self._scale:
            self._scale = scale
            self.scaled.emit(scale)
        first = view.top() // LANE_HEIGHT
        for at, lane in enumerate(body.lanes[first : view.bottom() // LANE_HEIGHT + 1], first):
            who = state[lane.who]
            canvas = draw_lane(
                lane, who.name, state.side_number(who.side), who.out, scale, at % 2 == 0
            )
            placed.append(Placed(0, at * LANE_HEIGHT, canvas, lane.who))
        top = body.focus - (view.height() >= 4 * LANE_HEIGHT)
        self._focus = QRect(0, top * LANE_HEIGHT, 1, 4 * LANE_HEIGHT)
        return QSize(0, len(body.lanes) * LANE_HEIGHT), placed

    def _strip(self, body: Strip, view: QRect) -> tuple[QSize, Sequence[Placed]]:
        state, count, placed = self._state, len(body.tokens), []
        share = (view.width() - 2 * _MARGIN + _GAP) // max(count, 1)
        pitch = min(max(share, 128 if self._is_slim else 160 if self._as_cards else 118), 190)
        first = max((view.left() - _MARGIN) // pitch, 0)
        for at, token in enumerate(body.tokens[first : view.right() // pitch + 1], first):
            who = state[token.who]
            name, side = token.name or who.name, state.side_number(who.side)
            canvas = (
                draw_slim_token(token, name, side, pitch - _GAP)
                if self._is_slim
                else draw_token(token, name, side, pitch - _GAP, self._as_cards)
            )
            placed.append(Placed(_MARGIN + at * pitch, 0, canvas, token.who))
        self._focus = QRect((body.focus - 1) * pitch, 0, 4 * pitch + _MARGIN, 1)
        return QSize(count * pitch - _GAP + 2 * _MARGIN, 0), placed

    def wheelEvent(self, event: QWheelEvent) -> None:
        if isinstance(self._body, Strip):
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
        self.header, self._scale, self.order = Picture(), Picture(), Order(state)
        self.header.setFixedHeight(_HEADER)
        self._scale.setFixedHeight(SCALE_HEIGHT)
        self.buttons = Keyed(row(gap=4))
        self._words: object = None
        self.order.scaled.connect(self._show_scale)
        top = row(self.header, self.buttons.layout, margins=(0, 2, 8, 0))
        self.setLayout(column(top, self._scale, self.order, gap=0, margins=0))

    def show_timeline(self, state: AnyState, timeline: Timeline) -> None:
        is_lanes = isinstance(timeline.body, Lanes)
        self.order.show_body(state, timeline.body)
        self._scale.setHidden(not is_lanes)
        self.setContentsMargins(1, 1, 1, 5 if is_lanes else 1)
        words = (timeline.title, timeline.subtitle, timeline.note, is_lanes)
        if words != self._words:
            self._words = words
            self.header.show_drawing(partial(_header, *words))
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
                    button.set(label=fact.describe(state.fact(fact)), tip=fact.rule)
            for offer in self._game.controls(state):
                if offer.quick:
                    press = partial(self.control_pressed.emit, offer.move(NOBODY))
                    button = self.buttons.get(offer.id, partial(_small, press, "plain"))
                    button.set(label=offer.label, tip=offer.summary, dim=bool(offer.refusals))


def _small(then: Callable[[], None], kind: str) -> Button:
    button = Button(then=then, kind=kind)
    button.setFixedHeight(24)
    return button


def _header(title: str, subtitle: str, note: str, has_legend: bool, width: int) -> Canvas:
    canvas = Canvas(width, _HEADER)
    x = 20 + canvas.text(title, 11, 0, _HEADER, TITLE, room=width - 11)
    x += 16 + canvas.text(subtitle, x, 1, _HEADER, BODY, Ink.LABEL, room=width - x)
    right = width - 4.0
    if has_legend and x + measure(note, LABEL) + draw_legend().width < right:
        right -= draw_legend().width
        canvas.place(draw_legend(), round(right), 6)
        right -= 16
    if right - x > 40:
        canvas.text(note, right, 1, _HEADER, LABEL, Ink.LABEL, room=right - x, align="right")
    return canvas
