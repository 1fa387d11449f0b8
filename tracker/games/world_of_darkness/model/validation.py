"""What in a file or an edit would make a rule raise."""

from collections.abc import Container, Iterator

from tracker.engine.state.names import repeated
from tracker.engine.text import quoted
from tracker.engine.views.content_forms import repeated_name_errors
from tracker.games.world_of_darkness.model.sheet import State, Styles


def errors(stances: Container[str], state: State) -> Iterator[str]:
    yield from repeated_name_errors(state.tables)
    if any(who not in state for who in state.timeline.interrupted):
        yield "Someone waiting to go on is not in the fight."
    for fighter in state.combatants:
        now, turn, foes = fighter.condition, fighter.turn, fighter.partners
        for kind, name, known in (
            ("style", turn.style, Styles.model_fields),
            ("stance", turn.stance, stances),
        ):
            if name and name not in known:
                yield f"{fighter.name} has a {kind}, {quoted(name)}, that this game lacks."
        if now.aim_at and now.aim_at not in state:
            yield f"{fighter.name} is aiming at nobody in the fight."
        if foes and (repeated([fighter.id, *foes]) or any(foe not in state for foe in foes)):
            yield f"{fighter.name} is grappling nobody else in the fight."
        elif any(fighter.id not in state[foe].partners for foe in foes):
            yield f"{fighter.name} is grappling someone who is not grappling back."
