"""Work that is done between keys, in slices so short that no key waits for it."""

from collections.abc import Callable, Iterator
from time import perf_counter

from PySide6.QtCore import QObject, QTimer


class IdleWork(QObject):
    def __init__(
        self, parent: QObject, work: Callable[[], Iterator[object]], pause_ms: int, slice_ms: int
    ) -> None:
        """`work` yields wherever it can be interrupted or dropped.

        It starts after a pause, so that a change is painted first and a held key starts no work.
        """
        super().__init__(parent)
        self._work, self._pause_ms, self._slice = work, pause_ms, slice_ms / 1000
        self._steps: Iterator[object] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._go_on)

    @property
    def is_busy(self) -> bool:
        return self._timer.isActive()

    def restart(self) -> None:
        self._steps = None
        self._timer.start(self._pause_ms)

    def stop(self) -> None:
        self._steps = None
        self._timer.stop()

    def _go_on(self) -> None:
        self._steps = self._steps or self._work()
        until = perf_counter() + self._slice
        for _ in self._steps:
            if perf_counter() > until:
                self._timer.start(0)
                return
        self._steps = None
