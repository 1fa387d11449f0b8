"""What in a file or an edit would make a rule raise."""

from collections.abc import Iterator

from tracker.engine.state.names import repeated
from tracker.engine.text import quoted
from tracker.engine.views.content_forms import name_flaws
from tracker.games.stances.sheet import State


def flaws(state: State) -> Iterator[str]:
    known = [stance.id for stance in state.tables.stances]
    for stance in repeated(known):
        yield f"Two stances have the id {quoted(stance)}."
    yield from name_flaws(state.tables)
    for fighter in state.combatants:
        for stance in (fighter.sheet.stance, fighter.condition.stance):
            if stance not in known:
                yield f"{fighter.name} needs the stance {quoted(stance)}, which is missing."
    named = [w for who, e in state.timeline.lapsed for w in (who, e.source, e.ends.who) if w]
    if any(who not in state for who in (*state.timeline.taken, *named)):
        yield "The order of turns names someone who is not in the fight."
