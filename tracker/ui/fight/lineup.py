"""Where the tokens or lanes of the order of play go."""

from PySide6.QtCore import QRect, QSize

from tracker.drawing.lanes import LANE_HEIGHT, Scale, draw_lane
from tracker.drawing.strip import (
    CARD_TOKEN_HEIGHT,
    SLIM_TOKEN_HEIGHT,
    TOKEN_HEIGHT,
    draw_slim_token,
    draw_token,
)
from tracker.engine.encounter import AnyState
from tracker.engine.views import Lanes, Strip
from tracker.ui.widgets.painted import Arrangement, Placed

_MOST_LANES = 8
_BESIDE_LANES = 310
_GAP = 6
_MARGIN = 11


class Lineup:
    def __init__(self, state: AnyState, body: Strip | Lanes, is_slim: bool) -> None:
        self.state, self.body, self._is_slim = state, body, is_slim
        self._as_cards = isinstance(body, Strip) and any(each.card for each in body.tokens[:12])

    def height_in(self, window: int) -> int:
        if isinstance(self.body, Lanes):
            room = (window - _BESIDE_LANES) // (2 * LANE_HEIGHT)
            return min(len(self.body.lanes), max(room, 2), _MOST_LANES) * LANE_HEIGHT
        if self._is_slim:
            return SLIM_TOKEN_HEIGHT + 10
        return (CARD_TOKEN_HEIGHT if self._as_cards else TOKEN_HEIGHT) + 10

    def focus(self, view: QRect) -> QRect:
        """Whoever is acting, with the one before and the next two."""
        body = self.body
        if isinstance(body, Lanes):
            top = body.focus - (view.height() >= 4 * LANE_HEIGHT)
            return QRect(0, top * LANE_HEIGHT, 1, 4 * LANE_HEIGHT)
        pitch = self._pitch(body, view)
        return QRect((body.focus - 1) * pitch, 0, 4 * pitch + _MARGIN, 1)

    def scale(self, view: QRect) -> Scale | None:
        return _scale(self.body, view) if isinstance(self.body, Lanes) else None

    def arrange(self, view: QRect) -> Arrangement:
        body = self.body
        return self._lanes(body, view) if isinstance(body, Lanes) else self._strip(body, view)

    def _lanes(self, body: Lanes, view: QRect) -> Arrangement:
        state, scale, placed = self.state, _scale(body, view), []
        first = view.top() // LANE_HEIGHT
        for at, lane in enumerate(body.lanes[first : view.bottom() // LANE_HEIGHT + 1], first):
            who = state[lane.who]
            canvas = draw_lane(
                lane, who.name, state.side_number(who.side), who.out, scale, at % 2 == 0
            )
            placed.append(Placed(0, at * LANE_HEIGHT, canvas, lane.who))
        return QSize(0, len(body.lanes) * LANE_HEIGHT), placed

    def _pitch(self, body: Strip, view: QRect) -> int:
        share = (view.width() - 2 * _MARGIN + _GAP) // max(len(body.tokens), 1)
        return min(max(share, 128 if self._is_slim else 160 if self._as_cards else 118), 190)

    def _strip(self, body: Strip, view: QRect) -> Arrangement:
        state, pitch, placed = self.state, self._pitch(body, view), []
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
        return QSize(len(body.tokens) * pitch - _GAP + 2 * _MARGIN, 0), placed


def _scale(body: Lanes, view: QRect) -> Scale:
    return Scale(view.width(), body.first, body.last, body.now)
