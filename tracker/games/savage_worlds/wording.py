"""Which of a fighter's words are the GM's own."""

from collections.abc import Iterator

from tracker.engine.views.free_text import FreeText
from tracker.games.savage_worlds.injury import ROLLED
from tracker.games.savage_worlds.sheet import Fighter

_BUILDS = {
    "styles": "Style",
    "stances": "Stance",
    "disciplines": "Discipline",
    "techniques": "Technique",
}


def free_text(fighter: Fighter) -> Iterator[FreeText]:
    for at, injury in enumerate(fighter.condition.injuries):
        if injury not in ROLLED:
            yield FreeText(injury, "Injury", {f"condition.injuries.{at}": "Injury"})
    if not fighter.player:  # A player knows their own.
        for field, what in _BUILDS.items():
            for at, build in enumerate(getattr(fighter.sheet, field)):
                yield FreeText(build.name, what, {f"sheet.{field}.{at}.name": f"{what} {at + 1}"})
