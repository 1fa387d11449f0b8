"""What in a file or an edit would make a rule raise."""

from collections.abc import Iterator

from tracker.engine.abilities.rules import AnyRules
from tracker.engine.abilities.validation import power_errors
from tracker.engine.state.model import cached
from tracker.engine.text import quoted
from tracker.engine.views.content_forms import repeated_name_errors
from tracker.games.savage_worlds.model.sheet import Content, Sheet, State


@cached
def _carried_power_errors(owner: Sheet | Content, rules: AnyRules) -> list[str]:
    return [
        f"the {weapon.name}’s {error}"
        for weapon in owner.weapons
        if weapon.power
        for error in power_errors(rules, owner, weapon.power)
    ]


def errors(rules: AnyRules, state: State) -> Iterator[str]:
    # Menus and imports find gear by its name, in any letter case.
    gear = ((field, getattr(state.tables, field)) for field in ("weapons", "armour", "shields"))
    yield from repeated_name_errors(gear, any_case=True)
    yield from (f"In the tables, {error}" for error in _carried_power_errors(state.tables, rules))
    deal = state.timeline
    strikers = (blow.by for tie in deal.ties for blow in tie.blows if blow.by is not None)
    for who in (*deal.queue, *(tie.who for tie in deal.ties), *strikers):
        if who not in state:
            yield f"The order of turns names {quoted(who)}, who is not in the fight."
    for fighter in state.combatants:
        for error in _carried_power_errors(fighter.sheet, rules):
            yield f"On {fighter.name}’s sheet, {error}"
        holder = fighter.condition.grappled_by
        if holder is not None and not state.is_another(holder, fighter.id):
            yield f"{fighter.name} is grappled by {quoted(holder)}, who is not another fighter."
