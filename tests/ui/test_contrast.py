"""Every word that is painted is set against whatever is painted under it."""

from PySide6.QtCore import QPointF, QRectF

from tracker.drawing.canvas import Canvas
from tracker.drawing.shapes import Box, Words
from tracker.drawing.theme import DARK, LIGHT, Ink, SideInk
from tracker.drawing.type import measure
from tracker.forecast.automatic import play
from tracker.ui.widgets.button import Button
from tracker.ui.widgets.painted import PaintedList
from tracker.ui.widgets.picture import Picture

BARE = (Ink.WINDOW, Ink.PANEL, Ink.CARD)


def contrast(one, other):
    def light(colour):
        channels = (colour.redF(), colour.greenF(), colour.blueF())
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05

    return max(light(one), light(other)) / min(light(one), light(other))


def too_faint(pairs, least=4.5):
    return [
        (theme.name, ink, ground)
        for theme in (DARK, LIGHT)
        for ink, ground in pairs
        if contrast(theme[ink], theme[ground]) < least
    ]


def inks_on_grounds(canvas, origin, fills):
    for shape, x, y in canvas.strokes:
        at = origin + QPointF(x, y)
        if isinstance(shape, Canvas):
            yield from inks_on_grounds(shape, at, fills)
        elif isinstance(shape, Box) and shape.fill:
            fills.append((QRectF(at.x(), at.y(), shape.w, shape.h), shape.fill))
        elif isinstance(shape, Words):
            text, style, ink = shape.text, shape.style, shape.ink
            middle = at + QPointF(measure(text, style) / 2, -style.px / 3)
            under = [fill for area, fill in fills if area.contains(middle)]
            yield from ((ink, ground) for ground in under[-1:] or BARE)


def painted_pairs(window):
    canvases = [each.draw() for each in window.findChildren(Button) if each.isVisible()]
    canvases += [each.canvas for each in window.findChildren(Picture) if each.isVisible()]
    canvases += [p.canvas for each in window.findChildren(PaintedList) for p in each.placed]
    return {pair for canvas in canvases for pair in inks_on_grounds(canvas, QPointF(), [])}


def test_every_painted_word_stands_out_in_both_themes(gm, example):
    play(example, steps=5)
    gm.sit_down_to(example)
    gm.press("F6", "Return", "Esc", "0", "Ctrl+K")
    pairs = painted_pairs(gm.window)
    assert len(pairs) > 15
    assert too_faint(pairs) == []


def test_every_ink_for_text_suits_every_plain_ground():
    inks, grounds = (Ink.TEXT, Ink.LABEL, Ink.DIM, Ink.ALERT, Ink.RIM), (*BARE, Ink.TILE, Ink.WASH)
    pairs = [(ink, ground) for ink in inks for ground in grounds]
    for side in map(SideInk, range(len(DARK.sides))):
        pairs += [(side, ground) for ground in (*BARE, SideInk(side.side, tint=True))]
        pairs.append((Ink.ON_CHIP, side))
    assert too_faint([*pairs, (Ink.ON_ACCENT, Ink.ACCENT)]) == []


def test_the_edge_of_a_field_and_the_focus_ring_can_be_seen():
    edges = [(ink, ground) for ink in (Ink.OUTLINE, Ink.RIM) for ground in (*BARE, Ink.TILE)]
    assert too_faint(edges, least=3) == []
