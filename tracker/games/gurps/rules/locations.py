"""Hit locations, armour and the arithmetic of a wound. All pure."""

from collections.abc import Mapping
from fractions import Fraction

from msgspec import Struct, convert

from tracker.engine.resources import read_toml
from tracker.engine.state.moves import Refusal
from tracker.games.gurps.model.gear import REGIONS, Region
from tracker.games.gurps.model.sheet import Fighter, Sheet
from tracker.games.gurps.rules import bonuses
from tracker.games.gurps.rules.armor import Layer

RANDOM = "random"
_SKULL_DR = 2
_POINTED = ("imp", "pi-", "pi", "pi+", "pi++")
_TABLES = read_toml("gurps", "locations")


class Location(Struct, frozen=True):
    """A place that can be hit, and what a wound there does (GU-21)."""

    id: str
    region: Region
    to_hit: int
    near_miss: bool = False
    """A miss by 1 hits the torso."""
    wounding: Mapping[str, float] = {}
    knockdown: int = 0
    """On a major wound."""
    sensitive: bool = False
    """Any wound that could shock calls for a knockdown roll."""
    crippled_by: int = 0
    """It is crippled by more than HP divided by this."""
    rule: str = "GU-21"

    @property
    def name(self) -> str:
        return self.id.capitalize()

    @property
    def is_limb(self) -> bool:
        return self.region in ("arms", "legs", "hands", "feet")


LOCATIONS = {place.id: place for place in convert(_TABLES["places"], list[Location])}
TORSO = LOCATIONS["torso"]
NAMES = {**{place.id: place.name for place in LOCATIONS.values()}, RANDOM: "At random"}


def at_random(roll: int) -> str:
    """A location's id, or "hand" or "foot", which need a side."""
    return str(next((part for most, part in _TABLES["at_random"] if roll <= most), "neck"))


def barred(location: Location, damage_type: str, tight_beam: bool) -> Refusal | None:
    pointed = damage_type in _POINTED or (damage_type == "burn" and tight_beam)
    if location.id == "vitals" and not (pointed or damage_type == "cr"):  # GU-86
        return Refusal("GU-21", "The vitals need a point, a tight beam or a crushing blow")
    if location.id == "eye" and not pointed:
        return Refusal("GU-21", "The eye needs a point or a tight beam")
    return None


def out_of_sight(location: Location, arc: str) -> Refusal | None:
    if location.id == "eye" and arc == "rear":
        return Refusal("GU-21", "The eye cannot be hit from the rear")
    if location.id == "jaw" and arc != "front":
        return Refusal("GU-85", "The jaw is hit only from the front")
    return None


def dr(sheet: Sheet, region: Region, damage_type: str = "") -> int:
    layers = (layer for layer in sheet.armor if region in layer.covers)
    worn = sum(a.other_dr if damage_type in a.other_types else a.dr for a in layers)
    return worn + _SKULL_DR * (region == "skull")


def whole_dr(fighter: Fighter, region: Region, damage_type: str = "") -> int:
    """With what features add, less any about which the GM must be asked."""
    own = bonuses.added(fighter, bonuses.DR, damage_type)
    return max(dr(fighter.sheet, region, damage_type) + own, 0)


def layers(fighter: Fighter, place: Location, damage_type: str) -> list[Layer]:
    """The armor over a place, and last what the body and its features add."""
    worn = [
        Layer(a.other_dr if damage_type in a.other_types else a.dr, a.flexible, a.hardened)
        for a in fighter.sheet.armor
        if place.region in a.covers
    ]
    own = bonuses.added(fighter, bonuses.DR, damage_type) + _SKULL_DR * (place.region == "skull")
    return [*worn, Layer(own)]


def large_area_dr(fighter: Fighter, damage_type: str) -> int:
    """The mean, rounded up, of the torso's and the least that is exposed (GP-18)."""
    exposed = (region for region in REGIONS if region not in ("eye", "vitals"))
    least = min(whole_dr(fighter, region, damage_type) for region in exposed)
    return -(-(whole_dr(fighter, "torso", damage_type) + least) // 2)


def wounding(location: Location, damage_type: str) -> Fraction:
    usual = _TABLES["wounding"].get(damage_type, 1)
    return Fraction(location.wounding.get(damage_type, usual))


def injury_from(penetrating: int, location: Location, damage_type: str) -> int:
    """Damage that gets through armor, times the wounding modifier: at least 1 (GU-20)."""
    return max(int(penetrating * wounding(location, damage_type)), 1) if penetrating > 0 else 0
