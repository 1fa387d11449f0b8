"""The words that the GM typed, and how they read for the players."""

from collections.abc import Iterator

from tracker.engine.game import plain_effect_label
from tracker.engine.state.effects import Effect
from tracker.engine.views.free_text import FreeText
from tracker.games.gurps.model.sheet import Fighter, State
from tracker.games.gurps.rules import effects


def free_text(fighter: Fighter) -> Iterator[FreeText]:
    if wait := fighter.turn.wait:
        yield FreeText(wait.trigger, "Wait", {"condition.turn.wait.trigger": "on a trigger"})
    for at, style in enumerate(fighter.sheet.styles):
        if not fighter.player:  # A player knows their own.
            in_use = ["condition.style"] * (fighter.condition.style == style.name)
            paths = (f"sheet.styles.{at}.name", *in_use)
            yield FreeText(style.name, "Style", dict.fromkeys(paths, f"Style {at + 1}"))
        for place, move in enumerate(style.moves):
            neutral = {f"sheet.styles.{at}.moves.{place}.name": f"Signature move {place + 1}"}
            yield FreeText(move.name, "Signature move", neutral)


def effect_label(state: State, bearer: Fighter, effect: Effect) -> str:
    if effect.against and effect.kind in effects.NAMING_A_FOE:
        return effects.label_against(state[effect.against], effect.kind, effect.value)
    return plain_effect_label(state, bearer, effect)
