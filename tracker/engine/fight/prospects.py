"""Where the fight is likely to go next, so that the window can draw it before it is asked to.

A prospect is never applied. The step itself is worked out afresh, and gains from the prospect
only if it arrives at an equal state.
"""

from collections.abc import Iterator

from msgspec import Struct

from tracker.engine.fight.actions import next_action
from tracker.engine.fight.fight import Fight
from tracker.engine.fight.runner import Run, move_on, run
from tracker.engine.state.encounter import AnyState
from tracker.engine.state.log import Entry


class Prospect(Struct, frozen=True):
    state: AnyState
    log: tuple[Entry, ...] = ()
    """What the step would add."""


def prospects(fight: Fight, on_show: Run | None) -> Iterator[Prospect]:
    """The likeliest first: applying the maneuver on show or, with none, Next and then Undo."""
    game, state = fight.game, fight.state
    step = on_show or (run(game, state, next_action(state)) if state.stage != "over" else None)
    if step is not None and step.done:
        step = move_on(game, step)
        yield Prospect(fight.expect(step.state), step.log)
    if on_show is None and (earlier := fight.undone()) is not None:
        yield Prospect(fight.expect(earlier))
