"""The dialog's odds. They are worked out between events, so that no keystroke waits for them."""

from collections.abc import Iterator
from functools import partial
from time import perf_counter

from PySide6.QtCore import Signal

from tracker.drawing.odds import draw_odds
from tracker.engine.fight.runner import Run
from tracker.engine.game import AnyGame
from tracker.engine.odds.calculation import Subject, calculate, subject_of
from tracker.engine.odds.figures import Level, Odds
from tracker.storage import preferences
from tracker.ui.idle_work import IdleWork
from tracker.ui.widgets.picture import Picture

_PATIENCE = 0.15
"""Until then the last odds stay up, so that the layout does not jump."""


class OddsPanel(Picture):
    changed = Signal()
    chosen = Signal(object)
    """The answers of a level that was clicked."""

    def __init__(self, game: AnyGame) -> None:
        super().__init__()
        self.odds: Odds | None = None
        self._game = game
        self._is_on: bool | None = None
        """Read from the preferences for each maneuver."""
        self._run: Run | None = None
        self._subject: Subject | None = None
        self._latest: Odds | None = None
        self._began = 0.0
        self._has_shown = False
        self._idle_work = IdleWork(self, self._work, pause_ms=30, slice_ms=3)
        self.clicked.connect(self._on_clicked)
        self.hide()

    @property
    def is_busy(self) -> bool:
        return self._idle_work.is_busy

    def switch(self, on: bool) -> None:
        self._is_on = on
        if self._run is not None:
            self.show_run(self._run)

    def show_run(self, run: Run) -> None:
        if self._is_on is None:
            self._is_on = preferences.read().shows_odds
        self._run, subject = run, subject_of(self._game, run) if self._is_on else None
        if subject == self._subject:
            return
        self._subject, self._latest, self._began = subject, None, perf_counter()
        if subject is None:
            self._idle_work.stop()
            self._publish()
        else:
            self._idle_work.restart()

    def clear(self) -> None:
        self._idle_work.stop()
        self.odds = self._is_on = self._run = self._subject = self._latest = None
        self._has_shown = False
        self.hide()

    def height_at(self, width: int, *, bars: bool) -> float:
        return draw_odds(self.odds, width, bars=bars).height if self.odds else 0

    def draw(self, *, bars: bool) -> None:
        if self.odds is not None:
            self.show_drawing(partial(draw_odds, self.odds, bars=bars))

    def _work(self) -> Iterator[None]:
        if not self._has_shown:  # The pause runs from when the dialog reaches the screen.
            shown = self.window().windowHandle()
            self._has_shown = shown is None or shown.isExposed()
            self._idle_work.restart()
            return
        assert self._subject is not None
        try:
            for odds in calculate(self._game, self._subject):
                self._latest = odds or self._latest
                if perf_counter() - self._began > _PATIENCE:
                    self._publish()
                yield
        except Exception:  # Even a fault must not leave the last maneuver's odds on show.
            self._publish()
            raise
        self._publish()

    def _publish(self) -> None:
        if self._latest != self.odds:
            self.odds = self._latest
            self.changed.emit()

    def _on_clicked(self, spot: object) -> None:
        if isinstance(spot, Level):
            self.chosen.emit(dict(spot.answers))
