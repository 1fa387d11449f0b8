"""The facts that stand in for a map."""

from typing import Any

from tracker.engine.state.facts import Fact
from tracker.games.fading_suns.model.gear import MAX_METRES

_LIGHTS = (("clear", "Clear"), ("dim", "Dim"), ("dark", "Dark or fog"))
LIGHT = Fact("light", "Light", "fight", "clear", "FS-33", _LIGHTS)
BLIND = Fact("blind", "Blind", "combatant", False, "FS-33")
COVER = Fact("cover", "In cover", "combatant", False, "FS-33")
DISTANCE = Fact("distance", "Distance", "pair", 5, "FS-32", high=MAX_METRES, unit="m")


ALL: tuple[Fact[Any], ...] = (LIGHT, BLIND, COVER, DISTANCE)
