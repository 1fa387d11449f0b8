"""Paper, and flowing blocks on to it. A page is a canvas at 96 units to the inch."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QLocale
from PySide6.QtGui import QPageSize

from tracker.drawing.canvas import Canvas
from tracker.drawing.type import SMALL

MARGIN = 48
_FOOTER = 26


@dataclass(frozen=True, slots=True)
class Paper:
    name: str
    size_id: QPageSize.PageSizeId
    width: int
    height: int

    @property
    def size(self) -> QPageSize:
        return QPageSize(self.size_id)

    @property
    def inner_width(self) -> int:
        return self.width - 2 * MARGIN

    @property
    def inner_height(self) -> int:
        return self.height - 2 * MARGIN - _FOOTER


PAPERS = {
    "a4": Paper("A4", QPageSize.PageSizeId.A4, 793, 1122),
    "letter": Paper("Letter", QPageSize.PageSizeId.Letter, 816, 1056),
}
_USE_LETTER = {"US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "PA", "PR", "DO", "SV", "NI"}


def local_paper() -> str:
    return "letter" if QLocale.system().name().rpartition("_")[2] in _USE_LETTER else "a4"


@dataclass(frozen=True, slots=True)
class Block:
    """It is never split."""

    canvas: Canvas
    gap: float = 0
    """Above it, unless it starts a page."""
    keeps_next: bool = False


def flow_tightest(
    tries: Iterable[Iterable[Block]], width: float, height: float, again: Callable[[], Canvas]
) -> list[Canvas]:
    """The roomiest setting among those that take the fewest areas."""
    best: list[Canvas] = []
    for blocks in tries:
        areas = _flow(blocks, width, height, again)
        best = areas if not best or len(areas) < len(best) else best
        if len(best) == 1:
            break
    return best


def _flow(
    blocks: Iterable[Block], width: float, height: float, again: Callable[[], Canvas]
) -> list[Canvas]:
    """Fill areas of this size. Each after the first starts with what `again` draws."""
    areas = [Canvas(width)]
    run: list[Block] = []
    for block in blocks:
        run.append(block)
        if block.keeps_next:
            continue
        needed = sum(each.gap + each.canvas.height for each in run)
        if areas[-1].height and areas[-1].height + needed > height:
            areas.append(Canvas(width))
            areas[-1].append(again())
        for each in run:
            areas[-1].append(each.canvas, gap=each.gap if areas[-1].height else 0)
        run = []
    return areas


def on_paper(areas: Sequence[Canvas], paper: Paper, footer: str) -> list[Canvas]:
    pages = []
    for number, area in enumerate(areas, 1):
        page, y = Canvas(paper.width, paper.height), paper.height - MARGIN - 14
        page.place(area, MARGIN, MARGIN)
        count = f"Page {number} of {len(areas)}"
        taken = page.text(count, paper.width - MARGIN, y, 14, SMALL, align="right")
        page.text(footer, MARGIN, y, 14, SMALL, room=paper.inner_width - taken - 20)
        pages.append(page)
    return pages
