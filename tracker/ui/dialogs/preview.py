"""Pages as they will print."""

from collections.abc import Sequence
from math import ceil

from PySide6.QtCore import QRect, QSize

from tracker.drawing.canvas import Canvas
from tracker.drawing.theme import PAPER, Ink
from tracker.ui.widgets.painted import Arrangement, PaintedList, Placed

_GAP = 16


class Preview(PaintedList):
    def __init__(self) -> None:
        super().__init__("Preview", Ink.WINDOW)
        self._pages: Sequence[Canvas] = ()
        self._shrunk: dict[tuple[int, int], Canvas] = {}

    def show_pages(self, pages: Sequence[Canvas]) -> None:
        self._pages, self._shrunk = pages, {}
        self.refresh()

    def arrange(self, view: QRect) -> Arrangement:
        if not self._pages:
            return QSize(), []
        across = 2 if view.width() > 700 and len(self._pages) > 1 else 1
        width = min(max((view.width() - _GAP) // across - _GAP, 60), 620)
        pitch = round(width * self._pages[0].height / self._pages[0].width) + _GAP
        left = (view.width() - across * (width + _GAP) + _GAP) // 2
        first, last = view.top() // pitch * across, (view.bottom() // pitch + 1) * across
        wanted = [(at, width) for at in range(first, min(last, len(self._pages)))]
        self._shrunk = {key: self._shrunk.get(key) or self._shrink(*key) for key in wanted}
        placed = [
            Placed(left + at % across * (width + _GAP), _GAP + at // across * pitch, page)
            for (at, _), page in self._shrunk.items()
        ]
        return QSize(0, ceil(len(self._pages) / across) * pitch + _GAP), placed

    def _shrink(self, at: int, width: int) -> Canvas:
        page = self._pages[at]
        canvas = Canvas(width, round(width * page.height / page.width))
        canvas.box(0, 0, width, canvas.height, Ink.PASTEBOARD, Ink.OUTLINE)
        canvas.inset(page, width / page.width, PAPER)
        return canvas
