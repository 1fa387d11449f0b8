"""Where the app opens: fights to resume, recent files, and each game's new fight and examples."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QWidget

from tracker.drawing.theme import Ink
from tracker.drawing.type import BODY, FIGURE, LABEL, TITLE
from tracker.engine.gm.examples import examples_of
from tracker.engine.text import dotted
from tracker.games import Listing, listings
from tracker.storage.journal import Kept
from tracker.storage.saving import is_on_disk
from tracker.ui.widgets import look
from tracker.ui.widgets.button import Button
from tracker.ui.widgets.focus import follow_arrows
from tracker.ui.widgets.layouts import Flow, Keyed, order_tabs
from tracker.ui.widgets.picture import Picture
from tracker.ui.widgets.plain import (
    Scroller,
    Stretch,
    caption,
    column,
    frame,
    holder,
    label,
    row,
)
from tracker.ui.widgets.room import is_narrow, is_short


class StartPage(QWidget):
    new_wanted = Signal(str)
    example_wanted = Signal(str, str)
    resume_wanted = Signal(object)
    discard_wanted = Signal(object)
    file_wanted = Signal(object)
    browse_wanted = Signal()
    import_wanted = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.kept, self.recent = Keyed(column(gap=6)), Keyed(column(gap=6))
        mark = Picture(lambda _: look.logo(44), width=44, height=44)
        motto = label("A combat tracker for fights run at a real table.", BODY, Ink.LABEL)
        title = row(mark, column(label("Riposte", FIGURE), motto, gap=0), Stretch, gap=14)
        games = column(caption("Start a fight"), *map(self._game, listings()), Stretch, gap=8)
        self._no_kept = label(
            "Every fight is kept here as you play, saved or not.", BODY, Ink.LABEL, wrap=True
        )
        browse = Button("Open a file…", self.browse_wanted.emit, icon="folder")
        bring = Button("Import…", self.import_wanted.emit, tip="Or drop or paste it here")
        files = row(caption("Recent files"), Stretch, bring, browse, margins=(0, 12, 0, 0))
        earlier = column(
            caption("Resume"),
            self._no_kept,
            self.kept.layout,
            files,
            self.recent.layout,
            Stretch,
            gap=8,
        )
        self._halves = halves = row(games, earlier, gap=32)
        halves.setStretch(0, 6)
        halves.setStretch(1, 5)
        self._page = column(title, halves, gap=16)
        middle = holder(self._page)
        middle.setMaximumWidth(1120)
        centred = row(Stretch, middle, Stretch)
        centred.setStretch(1, 100)
        self.setLayout(column(Scroller(centred)))
        follow_arrows(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Stacked, the fights to resume come first, if there are any."""
        ways = QBoxLayout.Direction
        stacked = ways.BottomToTop if self.kept.widgets else ways.TopToBottom
        self._halves.setDirection(stacked if is_narrow(self) else ways.LeftToRight)
        for at, share in enumerate((6, 5)):
            self._halves.setStretch(at, 0 if is_narrow(self) else share)
        self._page.setContentsMargins(24, 10 if is_short(self) else 18, 24, 12)

    def _game(self, listing: Listing) -> QFrame:
        new = Button("New fight", partial(self.new_wanted.emit, listing.id), icon="plus")
        first, *others = examples_of(listing.id)
        open_example = partial(self.example_wanted.emit, listing.id)
        example = Button("Example", partial(open_example, first), tip=first)
        more = [Button(f"Example: {title}", partial(open_example, title)) for title in others]
        for button in (new, example, *more):
            button.setAccessibleName(f"{listing.name}: {button.looks.label}")
        words = column(
            label(listing.name, TITLE), label(listing.blurb, LABEL, Ink.LABEL, wrap=True), gap=2
        )
        line = row(words, example, new, gap=8)
        line.setStretch(0, 1)
        lines = column(line, gap=6, margins=(14, 9, 14, 9))
        if more:
            lines.addLayout(flow := Flow(gap=8))
            for button in more:
                flow.addWidget(button)
        card = frame("card")
        card.setLayout(lines)
        return card

    def show_fights(self, kept: Sequence[Kept], recent: Sequence[str]) -> None:
        shown = sorted(
            (k for k in kept if not (k.over and is_on_disk(k.file))), key=lambda k: k.over
        )
        self._no_kept.setHidden(bool(shown))
        with self.kept.redrawing():
            for each in shown:
                self.kept.get(each, partial(self._kept_row, each))
        with self.recent.redrawing():
            for path in map(Path, recent):
                choose = partial(self.file_wanted.emit, path)
                self.recent.get(
                    path, partial(Button, path.stem, choose, detail=str(path.parent), tip=str(path))
                )
        self.setFocusProxy(next(iter(self.kept.widgets.values()), self.findChildren(Button)[0]))
        order_tabs(self)

    def _kept_row(self, kept: Kept) -> QWidget:
        game = next((each.name for each in listings() if each.id == kept.game), kept.game)
        when = f"{datetime.fromtimestamp(kept.updated):%d %b, %H:%M}".lstrip("0")
        detail = dotted(game, kept.status, kept.file.path.name if kept.file else "")
        resume = Button(
            kept.title,
            partial(self.resume_wanted.emit, kept),
            detail=detail,
            aside=when,
            tip=detail,
        )
        discard = Button(
            then=partial(self.discard_wanted.emit, kept),
            kind="flat",
            icon="cross",
            tip=f"Discard {kept.title}",
        )
        line = row(resume, discard, gap=2)
        line.setStretch(0, 1)
        made = holder(line)
        made.setFocusProxy(resume)
        return made
