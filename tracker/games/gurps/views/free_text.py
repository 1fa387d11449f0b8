"""Which of a fighter's words are the GM's own."""

from collections.abc import Iterator

from tracker.engine.views.free_text import FreeText
from tracker.games.gurps.model.sheet import Fighter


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
