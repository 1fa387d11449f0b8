"""Where the tokens or lanes of the order of play go."""

from collections.abc import Sequence
from functools import cached_property

from PySide6.QtCore import QRect, QSize

from tracker.drawing.lanes import LANE_HEIGHT, Scale, draw_lane
from tracker.drawing.strip import (
    CARD_TOKEN_HEIGHT,
    SLIM_TOKEN_HEIGHT,
    TOKEN_HEIGHT,
    draw_slim_token,
    draw_token,
)
from tracker.engine.display.fallen_order import Fallen, thinned
from tracker.engine.state.encounter import AnyState
from tracker.engine.state.moves import NOBODY
from tracker.engine.views.timeline import Lane, Lanes, Strip, Token
from tracker.ui.widgets.painted import Arrangement, Placed

_MOST_LANES = 8
_BESIDE_LANES = 310
_GAP = 6
_MARGIN = 11


class Lineup:
    def __init__(self, state: AnyState, body: Strip | Lanes, window: int, is_slim: bool) -> None:
        """`window` is its height."""
        self.state, self.body, self._is_slim = state, body, is_slim
        self._as_cards = isinstance(body, Strip) and any(each.card for each in body.tokens[:12])
        self._least_pitch = 128 if is_slim else 160 if self._as_cards else 118
        self._most_lanes = min(max((window - _BESIDE_LANES) // (2 * LANE_HEIGHT), 2), _MOST_LANES)

    @cached_property
    def _thinned(self) -> Sequence[int | Fallen]:
        return thinned(self.state, self.body)

    def _places(self, width: int) -> Sequence[int | Fallen]:
        if isinstance(self.body, Lanes):
            count, room = len(self.body.lanes), self._most_lanes
        else:
            count, room = len(self.body.tokens), _inside(width) // self._least_pitch
        return self._thinned if count > room and self.state.stage == "fighting" else range(count)

    @property
    def height(self) -> int:
        if isinstance(self.body, Lanes):
            return min(len(self._places(0)), self._most_lanes) * LANE_HEIGHT
        if self._is_slim:
            return SLIM_TOKEN_HEIGHT + 10
        return (CARD_TOKEN_HEIGHT if self._as_cards else TOKEN_HEIGHT) + 10

    def focus(self, view: QRect) -> QRect:
        """Whoever is acting, with the one before and the next two."""
        places, focus = self._places(view.width()), self.body.focus
        at = places.index(focus) if focus in places else 0
        if isinstance(self.body, Lanes):
            top = at - (view.height() >= 4 * LANE_HEIGHT)
            return QRect(0, top * LANE_HEIGHT, 1, 4 * LANE_HEIGHT)
        pitch = self._pitch(len(places), view)
        return QRect((at - 1) * pitch, 0, 4 * pitch + _MARGIN, 1)

    def scale(self, view: QRect) -> Scale | None:
        return _scale(self.body, view) if isinstance(self.body, Lanes) else None

    def arrange(self, view: QRect) -> Arrangement:
        body = self.body
        return self._lanes(body, view) if isinstance(body, Lanes) else self._strip(body, view)

    def _lanes(self, body: Lanes, view: QRect) -> Arrangement:
        state, scale, placed = self.state, _scale(body, view), []
        places, first = self._places(view.width()), view.top() // LANE_HEIGHT
        for at, place in enumerate(places[first : view.bottom() // LANE_HEIGHT + 1], first):
            if isinstance(place, Fallen):
                lane = Lane(NOBODY, "", (), text=place.text)
                name, side, is_out = place.name, place.side, True
            else:
                lane = body.lanes[place]
                who = state[lane.who]
                name, side, is_out = who.name, state.side_number(who.side), who.out
            canvas = draw_lane(lane, name, side, is_out, scale, at % 2 == 0)
            placed.append(Placed(0, at * LANE_HEIGHT, canvas, lane.who or None))
        return QSize(0, len(places) * LANE_HEIGHT), placed

    def _pitch(self, count: int, view: QRect) -> int:
        return min(max(_inside(view.width()) // max(count, 1), self._least_pitch), 190)

    def _strip(self, body: Strip, view: QRect) -> Arrangement:
        state, places, placed = self.state, self._places(view.width()), []
        pitch = self._pitch(len(places), view)
        first = max((view.left() - _MARGIN) // pitch, 0)
        for at, place in enumerate(places[first : view.right() // pitch + 1], first):
            if isinstance(place, Fallen):
                token, name, side = Token(NOBODY, "–", "lost", place.text), place.name, place.side
            else:
                token = body.tokens[place]
                who = state[token.who]
                name, side = token.name or who.name, state.side_number(who.side)
            canvas = (
                draw_slim_token(token, name, side, pitch - _GAP)
                if self._is_slim
                else draw_token(token, name, side, pitch - _GAP, self._as_cards)
            )
            placed.append(Placed(_MARGIN + at * pitch, 0, canvas, token.who or None))
        return QSize(len(places) * pitch - _GAP + 2 * _MARGIN, 0), placed


def _inside(width: int) -> int:
    return width - 2 * _MARGIN + _GAP


def _scale(body: Lanes, view: QRect) -> Scale:
    return Scale(view.width(), body.first, body.last, body.now)
