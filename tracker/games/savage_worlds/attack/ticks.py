"""Asking, before an attack is rolled, about each tick that it or its damage depends on."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine.state.modifiers import Modifier
from tracker.engine.state.moves import NOBODY
from tracker.games.savage_worlds.attack.plan import Strike, damage_roll
from tracker.games.savage_worlds.model.sheet import Table
from tracker.games.savage_worlds.rules import protection, stats
from tracker.games.savage_worlds.rules.rolls import Mark, TraitRoll
from tracker.games.savage_worlds.rules.stats import Modifiers


def settled(table: Table, strike: Strike, plan: TraitRoll, targets: Sequence[str]) -> TraitRoll:
    if not any(table[each].has_ticks for each in (strike.who, *targets)):
        return plan
    marks = tuple(
        Mark(mark.number, _asked(table, strike.who, target, mark.modifiers))
        for mark, target in zip(plan.marks, targets, strict=True)
    )
    modifiers = _asked(table, strike.who, targets[0], plan.modifiers)
    tick = protection.asking(table, strike.who)
    for foe in (table[target] for target in dict.fromkeys(targets)):
        damage_roll(table[strike.who], strike, foe, raised=True, tick=table.ticked)
        stats.toughness(foe, tags=strike.tags, tick=tick)
        protection.of(foe, strike.tags, tick)
    return replace(plan, modifiers=modifiers, marks=marks)


def _asked(table: Table, who: str, target: str, modifiers: Modifiers) -> Modifiers:
    """What is true of one foe is remembered for them: their weapon, or that they are warm."""
    senses = {each.tick for each in table[who].bonuses("half-darkness")}

    def asked(each: Modifier) -> Modifier:
        if each.tick is None:
            return each
        other = who if each.tick[0] != who else target if each.tick in senses else NOBODY
        return replace(table.ticked([each], other)[0], tick=None)

    return tuple(map(asked, modifiers))
