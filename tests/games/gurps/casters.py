"""Short ways to give a fighter bundled powers, and to use them."""

from tests.games.gurps.helpers import act, fighter, now
from tracker.games.gurps.game import GAME


def row(name, skill=15, figures=None, **changes):
    found = next(each for each in GAME.blank.tables.powers if each.name == name)
    return found.change(figures={**found.figures, "skill": skill, **(figures or {})}, **changes)


def trait(name, level=1):
    return next(e for e in GAME.blank.tables.features if e.name == name).change(level=level)


def oda(*powers, **sheet):
    """She goes first, with her own spells unless she is given others."""
    if powers:
        sheet["powers"] = [row(each) if isinstance(each, str) else each for each in powers]
    return fighter("Oda", **{"speed": 39, **sheet})


def power_id(play, name, who="Oda"):
    return f"power:{[each.name for each in play[who].sheet.powers].index(name)}"


def cast(play, name, chips=None, *, who="Oda", on=None):
    return act(play, who, power_id(play, name, who), chips, on=on)


def energy(play):
    """Oda's reserve and FP."""
    return now(play, "Oda").pools.get("magic-reserve", 3), now(play, "Oda").fp
