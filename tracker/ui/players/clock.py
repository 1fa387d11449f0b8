"""The turn timer. It only shows the time: no rule knows of it, and nothing is saved."""

from time import monotonic

from PySide6.QtCore import QObject, QTimer, Signal

from tracker.engine.fight.fight import Fight
from tracker.storage import preferences

LIMITS = {0: "Count Up", 30: "30 Seconds", 60: "1 Minute", 120: "2 Minutes"}
_LOOK_EVERY_MS = 200


class TurnClock(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        saved = preferences.read()
        self.is_on = saved.turn_timer
        self.limit: int = saved.turn_seconds
        self.text, self.is_late = "", False
        self._fight: Fight | None = None
        self._turn: object = None
        self._started = monotonic()
        self._ticker = QTimer(self, interval=_LOOK_EVERY_MS)
        self._ticker.timeout.connect(self.tick)

    def choose(self, *, on: bool, limit: int | None = None) -> None:
        self.is_on, self.limit = on, self.limit if limit is None else limit
        preferences.update(turn_timer=self.is_on, turn_seconds=self.limit)
        self._turn = None
        self.follow(self._fight)

    def follow(self, fight: Fight | None) -> None:
        """A new turn starts it again; a correction during one does not."""
        self._fight, turn = fight, None
        if self.is_on and fight and (who := fight.state.acting):
            state = fight.state
            turn = (fight, state.round, who, state[who].turns, fight.game.views.moment(state, who))
        if turn != self._turn:
            self._turn, self._started = turn, monotonic()
        self._ticker.start() if turn else self._ticker.stop()
        self.tick()

    def tick(self) -> None:
        taken = int(monotonic() - self._started)
        is_late = self._turn is not None and 0 < self.limit <= taken
        minutes, seconds = divmod(abs(self.limit - taken), 60)
        text = "Time’s up" if is_late else f"{minutes}:{seconds:02}" if self._turn else ""
        if text != self.text:
            self.text, self.is_late = text, is_late
            self.changed.emit()
