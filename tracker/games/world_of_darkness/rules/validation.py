"""What in a file or an edit would make a rule raise."""

from collections.abc import Iterator

from tracker.engine.state.names import repeated
from tracker.engine.text import quoted
from tracker.engine.views.content_forms import name_flaws
from tracker.games.world_of_darkness.house import catalog
from tracker.games.world_of_darkness.model.sheet import State
from tracker.games.world_of_darkness.rules import holds


def errors(state: State) -> Iterator[str]:
    yield from name_flaws(state.tables)
    if any(who not in state for who in state.timeline.interrupted):
        yield "Someone waiting to go on is not in the fight."
    for fighter in state.combatants:
        now, turn, foes = fighter.condition, fighter.turn, holds.partners(fighter)
        for kind, name, known in (
            ("style", turn.style, catalog.STYLES),
            ("stance", turn.stance, catalog.STANCES),
        ):
            if name and name not in known:
                yield f"{fighter.name} has a {kind}, {quoted(name)}, that this game lacks."
        if now.aim_at and now.aim_at not in state:
            yield f"{fighter.name} is aiming at nobody in the fight."
        if foes and (repeated([fighter.id, *foes]) or any(foe not in state for foe in foes)):
            yield f"{fighter.name} is grappling nobody else in the fight."
        elif any(holds.hold_on(state[foe], fighter.id) is None for foe in foes):
            yield f"{fighter.name} is grappling someone who is not grappling back."
