"""A weapon as it meets one target: the dice that reach them, and the AP that counts."""

from msgspec.structs import replace

from tracker.engine.state.modifiers import NOT_TICKED, Modifier, nonzero, total
from tracker.games.savage_worlds.attack.plan import Strike
from tracker.games.savage_worlds.model.gear import BULLET
from tracker.games.savage_worlds.model.sheet import Table
from tracker.games.savage_worlds.model.words import Location
from tracker.games.savage_worlds.rules import handling, position, stats


def on_target(table: Table, strike: Strike, target: str, location: Location | None) -> Strike:
    weapon = strike.wielded.weapon
    dice = weapon.dice
    if BULLET in strike.tags and location:
        worn = (each for each in table[target].sheet.armour if each.on(location))
        slowed = nonzero(*(Modifier(-each.stops_damage, each.name, "SW-15") for each in worn))
        strike = replace(strike, to_damage=(*strike.to_damage, *slowed[:1]))
    if weapon.shotgun and strike.ranged:  # SA-29
        band = handling.range_band(weapon, position.gap(table.state, strike.who, target))
        dice = max(dice - band, min(dice, 1))
    ap = weapon.ap if _pierces(table, strike, target, location) else 0
    if stopped := min(handling.ap_stopped(table[target], weapon, location), ap):
        table.note(f"The armour takes {stopped} from the bullet’s AP", "SW-15")
    if (dice, ap - stopped) == (weapon.dice, weapon.ap):
        return strike
    weapon = weapon.change(dice=dice, ap=ap - stopped)
    return replace(strike, wielded=replace(strike.wielded, weapon=weapon))


def _pierces(table: Table, strike: Strike, target: str, location: Location | None) -> bool:
    """Whether it is plate is asked only of a foe in armour, and is remembered for them."""
    weapon = strike.wielded.weapon
    if weapon.ap_when != "plate":
        return weapon.ap_when == "always" or strike.charging
    if not (location and stats.armour(table[target], location)):
        return False
    plate = Modifier(1, weapon.name, "SW-15", off=NOT_TICKED, tick=(strike.who, "Strikes plate"))
    return total(table.ticked([plate], target)) > 0
