"""Which cards are selected: one, or several for the same damage or condition."""

from collections.abc import Sequence

from tracker.engine.state.crowds import standing_crowd
from tracker.engine.state.encounter import AnyState


class Selection:
    def __init__(self) -> None:
        self.chosen: list[str] = []
        """In the order chosen. The last is the one that the arrows move from."""

    @property
    def last(self) -> str | None:
        return self.chosen[-1] if self.chosen else None

    def set(self, who: str | None) -> None:
        self.chosen = [] if who is None else [who]

    def keep_present(self, state: AnyState) -> None:
        self.chosen = [who for who in self.chosen if who in state]

    def toggle(self, who: str) -> None:
        self.chosen.remove(who) if who in self.chosen else self.chosen.append(who)

    def extend(self, start: str, to: str) -> None:
        """Stepping back the way that it came takes the last one off again."""
        if self.chosen[-2:-1] == [to]:
            self.chosen.pop()
        else:
            self.chosen = [*(who for who in self.chosen or [start] if who != to), to]

    def widen(self, state: AnyState, who: str | None) -> None:
        """Each time further: their crowd, their side, everyone standing."""
        standing = state.standing()
        circles: Sequence[Sequence[str]] = [
            [each.id for each in standing_crowd(state, who)] if who else [],
            [each.id for each in standing if who and each.side == state[who].side],
            [each.id for each in standing],
        ]
        wider = (c for c in circles if len(c) > 1 and not set(c) <= set(self.chosen))
        circle = next(wider, self.chosen)
        self.chosen = sorted(circle, key=lambda each: each == who)
