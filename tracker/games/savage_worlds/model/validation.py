"""What in a file or an edit would make a rule raise."""

from collections.abc import Iterator

from tracker.engine.text import quoted
from tracker.engine.views.content_forms import repeated_name_errors
from tracker.games.savage_worlds.model.sheet import State


def errors(state: State) -> Iterator[str]:
    # Menus and imports find gear by its name, in any letter case.
    gear = ((field, getattr(state.tables, field)) for field in ("weapons", "armour", "shields"))
    yield from repeated_name_errors(gear, any_case=True)
    deal = state.timeline
    strikers = (blow.by for tie in deal.ties for blow in tie.blows if blow.by is not None)
    for who in (*deal.queue, *(tie.who for tie in deal.ties), *strikers):
        if who not in state:
            yield f"The order of turns names {quoted(who)}, who is not in the fight."
    for fighter in state.combatants:
        holder = fighter.condition.grappled_by
        if holder is not None and not state.is_another(holder, fighter.id):
            yield f"{fighter.name} is grappled by {quoted(holder)}, who is not another fighter."
