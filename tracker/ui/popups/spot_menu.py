"""F2: whatever could be clicked in a drawing, as a menu for the keyboard."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QWidget

from tracker.drawing.canvas import RuleLink, Spot
from tracker.ui.popups.rule_index import rules_of
from tracker.ui.widgets.painted import PaintedList
from tracker.ui.widgets.picture import Picture
from tracker.ui.widgets.plain import Menu

Clickable = tuple[Spot, Callable[[], object]]


def spots_in(root: QWidget) -> Iterator[Clickable]:
    for picture in filter(QWidget.isVisible, root.findChildren(Picture)):
        for spot in picture.canvas.spots:
            yield spot, partial(picture.clicked.emit, spot.target)


def spots_of(area: PaintedList, owner: object) -> Iterator[Clickable]:
    for placed in area.placed:
        for spot in placed.canvas.spots if placed.owner == owner else ():
            yield spot, partial(area.clicked.emit, owner, spot.target)


def show_spots(parent: QWidget, game_id: str, spots: Iterable[Clickable], point: QPoint) -> None:
    """A spot without a tooltip is left out: it does what some key or button does already."""
    menu, rules = Menu(parent), rules_of(game_id)
    named = {spot.tip: (spot, click) for spot, click in spots if spot.target and spot.tip}
    for spot, click in named.values():
        if isinstance(link := spot.target, RuleLink):
            title = rules[link.rule].title if link.rule in rules else ""
            menu.add(f"Read {link.rule}", click, title, numbered=True)
        else:
            menu.add(spot.tip, click, numbered=True)
    if not named:
        menu.addAction("No rule is cited here").setEnabled(False)
    menu.show_at(point)
