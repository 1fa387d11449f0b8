"""Which of a fighter's words are the GM's own, and the players' wording of an effect."""

from collections.abc import Callable, Iterator

from tracker.engine.game import plain_effect_label
from tracker.engine.state.effects import Effect
from tracker.engine.views.free_text import FreeText
from tracker.games.savage_worlds.actions import contests, readying
from tracker.games.savage_worlds.adventure.states import VULNERABLE
from tracker.games.savage_worlds.house import levels, styles
from tracker.games.savage_worlds.model.sheet import Fighter, State
from tracker.games.savage_worlds.rules import mounts
from tracker.games.savage_worlds.rules.injury import ROLLED
from tracker.games.savage_worlds.rules.stats import AIM, MOUNTED, WILL

_NAMING_A_FOE: dict[str, Callable[[Fighter], str]] = {
    VULNERABLE.kind: lambda _: VULNERABLE.label,
    AIM: readying.aim_label,
    WILL: contests.will_label,
    MOUNTED: mounts.label,
}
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


def effect_label(state: State, bearer: Fighter, effect: Effect) -> str:
    if effect.kind == levels.TECHNIQUE:
        return styles.technique_label(bearer)
    if effect.against and (word := _NAMING_A_FOE.get(effect.kind)):
        return word(state[effect.against])
    return plain_effect_label(state, bearer, effect)
