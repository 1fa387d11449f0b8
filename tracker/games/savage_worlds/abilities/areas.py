"""The areas that a row may name, and who is ticked as caught to begin with (SP-8)."""

from collections.abc import Sequence

from tracker.engine.abilities.rules import Term
from tracker.engine.play.targets import likely_targets
from tracker.engine.state.abilities import Power
from tracker.games.savage_worlds.abilities import leadership, reach
from tracker.games.savage_worlds.model.sheet import State
from tracker.games.savage_worlds.rules import position

_SIGHT, _COMMAND = "sight", "command"
AREAS = (
    Term("small", "Small area"),
    Term("medium", "Medium area"),
    Term("large", "Large area"),
    Term(reach.CONE, "Cone"),
    Term(_SIGHT, "all who see it"),
    Term(_COMMAND, "allied Extras within 5″"),
)


def likely_caught(state: State, who: str, power: Power) -> Sequence[str]:
    if power.area == _COMMAND:
        return [each.id for each in state.allies(who) if leadership.follows(state[who], each)]
    foes = [each.id for each in state.foes(who)]
    if power.targets == "area" and power.range_kind == reach.TOUCH:
        near = [each.id for each in position.adjacent_foes(state, who)]
        return near or likely_targets(state, who, foes)[:1]
    return foes if power.area == _SIGHT else ()
