"""Where a fight was left: who is up, what had just happened, and the GM's note."""

from datetime import date, datetime
from functools import partial
from itertools import islice

from PySide6.QtWidgets import QFrame, QLayout

from tracker.drawing.canvas import Canvas
from tracker.drawing.theme import Ink
from tracker.drawing.type import BODY, LABEL, STRONG, TITLE
from tracker.engine.gm import bench
from tracker.engine.state.encounter import AnyState
from tracker.engine.state.log import Entry
from tracker.engine.text import dotted
from tracker.ui.controller import Controller
from tracker.ui.widgets.button import Button
from tracker.ui.widgets.layouts import Flow, Keyed
from tracker.ui.widgets.picture import Picture
from tracker.ui.widgets.plain import Scroller, Stretch, caption, column, label, row

_LOG_LINES = 4
_MOST_PLAYERS = 8
_HEIGHT = 118


def how_long_ago(then: datetime, today: date) -> str:
    days = (today - then.date()).days
    if days < 2:
        return f"{'yesterday' if days == 1 else 'today'} at {then:%H:%M}"
    return f"{days} days ago" if days < 60 else f"on {then.day} {then:%B %Y}"


class Recap(QFrame):
    """It never takes the keyboard, and goes by itself once play goes on."""

    def __init__(self, controller: Controller, left_at: float) -> None:
        super().__init__()
        self.setProperty("frame", "notice")
        self.setMaximumHeight(_HEIGHT)
        self._controller = controller
        history = controller.fight.history
        self._left_after = history.done
        entries = list(islice(history.newest_first(), _LOG_LINES))
        when = how_long_ago(datetime.fromtimestamp(left_at), date.today())
        self._up, self._players = label("", TITLE, wrap=True), Keyed(Flow())
        self._note = label(wrap=True)
        parts = row(
            _part(f"Played {when}", column(self._up, self._players.layout)),
            _part("Last in the log", column(Picture(partial(_log_lines, entries)))),
            _part("Your note", column(self._note)),
            gap=24,
            margins=(12, 8, 0, 6),
        )
        for at, share in enumerate((4, 5, 3)):
            parts.setStretch(at, share)
        close = Button(then=self.hide, kind="flat", icon="cross", tip="Dismiss the summary")
        self.setLayout(row(Scroller(parts), column(close, Stretch), gap=0, margins=(2, 2, 4, 2)))
        controller.changed.connect(self._on_changed)
        self._show_state()

    def _on_changed(self) -> None:
        if self.isHidden():
            return
        # A note, or a change to the bench, is only settling in; any other step is play.
        was, now = self._shown, self._controller.state
        is_play = (was.note, len(was.bench)) == (now.note, len(now.bench))
        if is_play or self._controller.fight.history.done < self._left_after:
            self.hide()
        else:
            self._show_state()

    def _show_state(self) -> None:
        game, state = self._controller.game, self._controller.state
        self._shown: AnyState = state
        up = f"{state[state.active].name} is up" if state.active else ""
        is_over = state.stage == "over"
        self._up.setText("The fight is over" if is_over else dotted(game.round_title(state), up))
        self._note.setText(state.note or "None yet. Press N to write one.")
        players = [each for each in state.combatants if each.player and not is_over]
        with self._players.redrawing():
            for each in players[:_MOST_PLAYERS]:
                send = partial(self._controller.start, bench.send(each.id))
                tip = f"If {each.name}’s player is away. They can come back as hurt as they are."
                make = partial(Button, f"Bench {each.name}", send, kind="option", tip=tip)
                self._players.get((each.id, each.name), make)


def _part(title: str, body: QLayout) -> QLayout:
    heading = caption(title)
    heading.setMinimumWidth(40)
    return column(heading, body, Stretch, gap=4)


def _log_lines(entries: list[Entry], width: int) -> Canvas:
    canvas = Canvas(width, max(len(entries), 1) * BODY.line)
    if not entries:
        canvas.text("Nothing has happened yet.", 0, 0, BODY.line, BODY, Ink.LABEL, room=width)
    for at, entry in enumerate(entries):
        x, y = 0.0, at * BODY.line
        outcome = f"  {entry.outcome}" if entry.outcome else ""
        for text, style, ink in (
            (entry.name, STRONG, Ink.TEXT),
            (entry.after_name, BODY, Ink.TEXT),
            (outcome, LABEL, Ink.LABEL),
        ):
            if width - x > 30:
                x += canvas.text(text, x, y, BODY.line, style, ink, room=width - x)
        canvas.spot(0, y, width, BODY.line, None, dotted(entry.title, entry.outcome))
    return canvas
