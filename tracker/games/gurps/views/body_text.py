"""A body's hit locations in one line, for the editor and for paper."""

from itertools import groupby

from tracker.engine.text import dotted, signed
from tracker.games.gurps.house.settings import allows
from tracker.games.gurps.model.sheet import Fighter, Settings
from tracker.games.gurps.rules import locations
from tracker.games.gurps.rules.rolls import TOTALS


def locations_text(settings: Settings, fighter: Fighter) -> str:
    """Such as "Torso +0 (9-11) · Vitals −3": each place, its penalty and its totals of 3d."""
    struck = {roll: [at.id for at in locations.at_random(fighter, roll)] for roll in TOTALS}

    def totals(id: str) -> str:
        runs = [list(run) for hit, run in groupby(TOTALS, lambda n: id in struck[n]) if hit]
        text = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
        return f" ({text})" if text else ""

    places = (at for at in locations.of(fighter).values() if allows(settings, at.id))
    return dotted(*(f"{at.name} {signed(at.to_hit)}{totals(at.id)}" for at in places))
