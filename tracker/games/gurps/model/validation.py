"""What in a file or an edit would make a rule raise."""

from collections.abc import Iterator

from tracker.engine.abilities.rules import AnyRules
from tracker.engine.abilities.validation import power_errors
from tracker.engine.state.model import cached
from tracker.engine.state.names import repeated
from tracker.engine.text import quoted
from tracker.engine.views.content_forms import repeated_name_errors
from tracker.games.gurps.model.gear import Content
from tracker.games.gurps.model.sheet import Sheet, State


@cached
def _follow_up_errors(owner: Sheet | Content, rules: AnyRules) -> list[str]:
    carried = (weapon.power for weapon in owner.weapons if weapon.power)
    return [error for power in carried for error in power_errors(rules, owner, power)]


def errors(rules: AnyRules, state: State) -> Iterator[str]:
    yield from repeated_name_errors(state.tables)
    yield from (f"In the tables, {error}" for error in _follow_up_errors(state.tables, rules))
    for fighter in state.combatants:
        sheet, now = fighter.sheet, fighter.condition
        yield from (f"On {fighter.name}’s sheet, {e}" for e in _follow_up_errors(sheet, rules))
        for kind, named in (("weapons", sheet.weapons), ("styles", sheet.styles)):
            for name in repeated([each.name for each in named]) if len(named) > 1 else ():
                yield f"{fighter.name} has two {kind} named {quoted(name)}."
        foes = [link.foe for link in now.links] + [opening.foe for opening in now.openings]
        for foe in (*foes, *([now.aim.foe] if now.aim else ())):
            if not state.is_another(foe, fighter.id):
                yield f"{fighter.name}’s hold, opening or Aim names no other combatant."
