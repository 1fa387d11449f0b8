"""The next maneuver dialog. Building one is half the time to open it, so that is done ahead."""

from contextlib import suppress
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from tracker.engine.fight.actions import next_action, quick_offers
from tracker.engine.fight.fight import Fight

if TYPE_CHECKING:
    from tracker.ui.maneuver.dialog import ManeuverDialog

QUIET_MS = 250
"""It cannot be built in slices, so it waits for a longer pause than a run of keys has."""


class SpareDialog(QObject):
    def __init__(self, fight: Fight, window: QWidget, parent: QObject) -> None:
        super().__init__(parent)
        self._fight, self._window = fight, window
        self._dialog: ManeuverDialog | None = None
        self._quiet = QTimer(self, singleShot=True, interval=QUIET_MS)
        self._quiet.timeout.connect(self.prepare)

    def await_quiet(self) -> None:
        self._quiet.start()

    def take(self) -> "ManeuverDialog":
        self._quiet.stop()
        dialog, self._dialog = self._dialog or self._build(), None
        return dialog

    def discard(self) -> None:
        self._quiet.stop()
        if self._dialog is not None:
            self._dialog.deleteLater()

    def prepare(self) -> None:
        fight, self._dialog = self._fight, self._dialog or self._build()
        with suppress(Exception):  # Opening it will meet the same fault, and report it.
            if (who := fight.state.active) and (offers := quick_offers(fight.state, fight.game)):
                self._dialog.rehearse(fight.start(offers[0].move(who), pause=True))
            if (onward := fight.start(next_action(fight.state))).run.pending:
                self._dialog.rehearse(onward)

    def _build(self) -> "ManeuverDialog":
        # Imported in the first pause, with the game's odds, rather than at launch.
        from tracker.ui.maneuver.dialog import ManeuverDialog

        self._fight.game.calculators()
        return ManeuverDialog(self._fight, self._window)
