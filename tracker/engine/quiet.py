"""A table for play that nobody will read: the same rules and dice, but no log."""

from typing import Any

from tracker.engine.encounter import E, F
from tracker.engine.questions import Throw
from tracker.engine.table import Table


class QuietTable(Table[E, F]):
    def entry(self, who: str, headline: str) -> None:
        pass

    def retitle(self, headline: str) -> None:
        pass

    def note(self, text: str, rule: str = "") -> None:
        pass

    def result(self, text: str) -> None:
        pass

    def _with_record(self, throw: Throw, outcome: Any) -> Throw:
        return throw
