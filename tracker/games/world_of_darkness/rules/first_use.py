"""The traits that are assumed until a roll first needs them."""

from tracker.engine.state.modifiers import Modifier
from tracker.games.world_of_darkness.model.sheet import Table
from tracker.games.world_of_darkness.model.traits import ASSUMED, LATER_ATTRIBUTES
from tracker.games.world_of_darkness.rules import stats


def traits(table: Table, who: str, rule: str, *names: str) -> tuple[Modifier, ...]:
    """As `stats.traits`, with a chip for each that is still assumed. The sheet keeps the answer."""
    for name in names:
        fighter = table[who]
        if name in ASSUMED and getattr(fighter.sheet, name) is None and not table.automatic:
            low, high = (1, 10) if name in LATER_ATTRIBUTES else (0, 5)
            label = f"{stats.name_of(name)} (assumed)"
            dots = table.amount(who, f"dots:{name}", label, low, high, ASSUMED[name], once=True)
            others = [each for each in fighter.assumed if each != name]
            table.put(fighter.with_sheet(**{name: dots}).change(assumed=others))
            table.note(f"{fighter.name}’s sheet now has {stats.name_of(name)} {dots}")
    return stats.traits(table[who], rule, *names)
