"""Odds: how the roll falls, a tile for each figure, and the levels of an option side by side."""

from collections.abc import Mapping, Sequence

from tracker.drawing.canvas import Canvas
from tracker.drawing.theme import Ink
from tracker.drawing.type import CAPTION, LABEL, SMALL, STRONG, VALUE, fitting, measure
from tracker.engine.odds.figures import Bar, Ladder, Level, Odds, percent
from tracker.engine.text import dotted

_GAP = 4
_LINE = 17
_TALLEST_BAR = 30
_NARROWEST_TILE = 56


def draw_odds(odds: Odds, width: float, *, bars: bool = True) -> Canvas:
    canvas = Canvas(width, 16)
    canvas.text(f"Odds {odds.subject}".upper(), 0, 0, 16, CAPTION, Ink.LABEL, room=width)
    if bars and odds.bars:
        canvas.append(_draw_bars(odds.bars, width), gap=2)
    canvas.append(_draw_figures(odds.figures, width), gap=_GAP)
    for ladder in odds.ladders:
        canvas.append(_draw_ladder(ladder, width), gap=_GAP + 2)
    if assumes := " ".join(odds.assumes):
        top = canvas.height + _GAP
        canvas.height = top + canvas.paragraph(assumes, 0, top, width, SMALL, Ink.LABEL)
    return canvas


def _draw_bars(bars: Sequence[Bar], width: float) -> Canvas:
    floor = _LINE - 2 + _TALLEST_BAR
    canvas, step = Canvas(width, floor + _LINE - 1), (width + _GAP) / len(bars)
    most = max(bar.chance for bar in bars)
    for at, bar in enumerate(bars):
        x, w = at * step, step - _GAP
        h = max(round(_TALLEST_BAR * bar.chance / most), 1)
        canvas.box(x, floor - h, w, h, Ink.LABEL if bar.succeeds else Ink.DIVIDER, radius=2)
        canvas.text(bar.label, x + w / 2, floor, _LINE, SMALL.bold, align="centre")
        top = floor - h - 15
        canvas.text(percent(bar.chance), x + w / 2, top, 15, SMALL, Ink.LABEL, align="centre")
    return canvas


def _draw_figures(figures: Mapping[str, float], width: float) -> Canvas:
    """Each label beside its figure if they all fit on a line, or else above it."""
    beside = [measure(label, LABEL) + measure("100%", VALUE) + 22 for label in figures]
    is_beside = sum(beside) + _GAP * (len(figures) - 1) <= width
    above = [max(measure(label, SMALL) + 14, _NARROWEST_TILE) for label in figures]
    needs = beside if is_beside else above
    spare = (width - sum(needs) - _GAP * (len(needs) - 1)) / len(needs)
    canvas, x = Canvas(width, 30 if is_beside else 42), 0.0
    for (label, chance), need in zip(figures.items(), needs, strict=True):
        w, shown = need + spare, percent(chance)
        canvas.box(x, 0, w, canvas.height, Ink.TILE, radius=5)
        canvas.spot(x, 0, w, canvas.height, None, f"{label}: {chance:.2%}")
        if is_beside:
            canvas.text(label, x + 8, 0, 30, LABEL, Ink.LABEL)
            canvas.text(shown, x + w - 8, 0, 30, VALUE, align="right")
        else:
            canvas.text(label, x + w / 2, 3, 15, SMALL, Ink.LABEL, room=w - 2, align="centre")
            style = fitting(shown, w - 4, VALUE, STRONG, SMALL)
            canvas.text(shown, x + w / 2, 17, 22, style, align="centre")
        x += w + _GAP
    return canvas


def _draw_ladder(ladder: Ladder, width: float) -> Canvas:
    canvas = Canvas(width, 7 + _LINE * (1 + len(ladder.rows)))
    names = max(measure(ladder.title, LABEL.bold), *(measure(row, LABEL) for row in ladder.rows))
    left = min(names + 8, width / 3)
    canvas.text(ladder.title, 0, 3, _LINE, LABEL.bold, room=left - 4)
    for at, row in enumerate(ladder.rows, 1):
        canvas.text(row, 0, 3 + at * _LINE, _LINE, LABEL, Ink.LABEL, room=left - 4)
    step = (width - left + _GAP) / len(ladder.levels)
    for at, level in enumerate(ladder.levels):
        canvas.place(_draw_level(ladder, level, step - _GAP, canvas.height), left + at * step, 0)
    return canvas


def _draw_level(ladder: Ladder, level: Level, width: float, height: float) -> Canvas:
    canvas, middle = Canvas(width, height), width / 2
    fill, line = (Ink.WASH, Ink.RIM) if level.chosen else (Ink.TILE, None)
    canvas.box(0, 0, width, height, fill, line, radius=5, weight=1.5)
    own = measure(level.label, STRONG)
    if level.best:
        badge = measure("best", SMALL.bold) + 8
        left = middle - (own + 3 + badge) / 2
        canvas.text(level.label, left, 3, _LINE, STRONG)
        canvas.box(left + own + 3, 4, badge, _LINE - 2, Ink.TEXT, radius=4)
        canvas.text("best", left + own + 7, 3, _LINE, SMALL.bold, Ink.PANEL)
    else:
        canvas.text(level.label, middle, 3, _LINE, STRONG, align="centre")
    for at, row in enumerate(ladder.rows, 1):
        decides = row == ladder.rows[-1]
        style, ink = (STRONG, Ink.TEXT) if decides else (LABEL, Ink.LABEL)
        shown = percent(level.figures[row])
        canvas.text(shown, middle, 3 + at * _LINE, _LINE, style, ink, align="centre")
    exact = (f"{row} {level.figures[row]:.2%}" for row in ladder.rows)
    tip = dotted(f"{ladder.title} {level.label}", *exact, "the best" * level.best)
    canvas.spot(0, 0, width, height, level, tip)
    return canvas
