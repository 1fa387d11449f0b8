"""Called shots, a Disarm among them."""

from msgspec import Struct

from tracker.engine.play.questions import Option
from tracker.engine.text import signed
from tracker.games.savage_worlds.model.sheet import Table
from tracker.games.savage_worlds.model.words import Location

CALLED_SHOT = "called-shot"


class CalledShot(Struct, frozen=True):
    label: str
    penalty: int
    location: Location | None
    damage: int = 0
    rule: str = "SW-29"


DISARM = CalledShot("Disarm", -2, "arms", rule="SW-30")
CALLED_SHOTS = {
    "arm": CalledShot("Arm", -2, "arms"),
    "leg": CalledShot("Leg", -2, "legs"),
    "head": CalledShot("Head", -4, "head", 4),
    "vitals": CalledShot("Vitals", -4, "torso", 4),
    "gap": CalledShot("Armour gap", -4, None),
    "tiny-gap": CalledShot("Tiny armour gap", -6, None),
    "disarm": DISARM,
}
_SHOTS = (
    Option("none", "None"),
    *(Option(key, shot.label, signed(shot.penalty)) for key, shot in CALLED_SHOTS.items()),
)


def ask_called_shot(table: Table, who: str, id: str, label: str) -> CalledShot | None:
    return CALLED_SHOTS.get(table.option(who, id, label, _SHOTS, rule="SW-29", advanced=True))
