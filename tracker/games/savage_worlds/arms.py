"""What a fighter has to attack with, and where it is."""

from functools import cache
from operator import attrgetter

from msgspec import Struct

from tracker.engine.state.model import cached
from tracker.games.savage_worlds.edges import MARTIAL_ARTIST
from tracker.games.savage_worlds.gear import Carried, Hand, Weapon
from tracker.games.savage_worlds.house.levels import level
from tracker.games.savage_worlds.house.scissors import LUNGE
from tracker.games.savage_worlds.sheet import Fighter, Sheet, Table


class Arm(Struct, frozen=True):
    """A weapon as it is carried, or an empty hand."""

    weapon: Weapon
    hand: Hand
    place: int | None = None
    """On the sheet; None for an empty hand."""
    shots: int | None = None

    @property
    def id(self) -> str:
        return f"{self.hand}-hand" if self.place is None else f"weapon-{self.place}"

    @property
    def in_hand(self) -> bool:
        return self.hand in ("main", "off")


def as_issued(weapon: Weapon) -> Carried:
    return Carried(hand=weapon.hand, shots=weapon.shots)


def carried(fighter: Fighter) -> list[Carried]:
    return _carried(fighter.sheet, fighter.condition.weapons)


def _carried(sheet: Sheet, known: tuple[Carried, ...]) -> list[Carried]:
    """One for each weapon, even in a draft whose sheet has gained some."""
    return [*known[: len(sheet.weapons)], *map(as_issued, sheet.weapons[len(known) :])]


def arms(fighter: Fighter) -> tuple[Arm, ...]:
    return _arms(fighter.sheet, fighter.condition.weapons)


@cached
def _arms(sheet: Sheet, known: tuple[Carried, ...]) -> tuple[Arm, ...]:
    pairs = zip(sheet.weapons, _carried(sheet, known), strict=True)
    return tuple(
        Arm(weapon, now.hand, place, now.shots if weapon.shots else None)
        for place, (weapon, now) in enumerate(pairs)
    )


def held(fighter: Fighter) -> list[Arm]:
    """The main hand's first."""
    return sorted([arm for arm in arms(fighter) if arm.in_hand], key=attrgetter("hand"))


@cache
def _fist(name: str, training: int) -> Weapon:
    """SW-39."""
    return Weapon(name=name, dice=min(training, 1), die=6 if training > 1 else 4)


def melee_arms(fighter: Fighter) -> list[Arm]:
    """What could strike right now, weapons before empty hands. There is always something."""
    in_hand = held(fighter)
    ready = [arm for arm in in_hand if arm.weapon.kind == "melee"]
    if all(arm.hand != "main" for arm in ready):
        ready.append(Arm(_fist("Unarmed", fighter.sheet.edge(MARTIAL_ARTIST)), "main"))
    if fighter.sheet.shield is None and all(arm.hand != "off" for arm in in_hand):
        ready.append(Arm(_fist("Off fist", fighter.sheet.edge(MARTIAL_ARTIST)), "off"))
    return ready


def missiles(fighter: Fighter) -> list[Arm]:
    """Those in hand first, and of those the ones made for shooting."""
    flying = (arm for arm in arms(fighter) if arm.weapon.flies)
    return sorted(flying, key=lambda arm: (not arm.in_hand, arm.weapon.kind != "ranged"))


def is_armed(fighter: Fighter) -> bool:
    """SW-12, SW-39: as a defender."""
    if fighter.sheet.edge(MARTIAL_ARTIST) or fighter.sheet.shield:
        return True
    return any(arm.weapon.kind == "melee" for arm in held(fighter))


def too_heavy(fighter: Fighter, arm: Arm) -> bool:
    """SW-15. Bare hands never are (SW-39)."""
    wielded = arm.place is not None and arm.weapon.kind == "melee" and arm.weapon.dice > 0
    return wielded and arm.weapon.die > fighter.sheet.strength.sides


def reach(fighter: Fighter, arm: Arm) -> int:
    own = 0 if too_heavy(fighter, arm) else arm.weapon.reach
    return own + level(fighter, LUNGE)  # SW-116


def set_carried(table: Table, who: str, arm: Arm, **fields: Hand | int | None) -> None:
    if arm.place is not None:
        weapons = carried(table[who])
        weapons[arm.place] = weapons[arm.place].change(**fields)
        table.set(who, weapons=weapons)


def take_in_hand(table: Table, who: str, arm: Arm, hand: Hand) -> Arm:
    """Whatever that hand held is put away."""
    for other in held(table[who]):
        if other.hand == hand:
            set_carried(table, who, other, hand="stowed")
    set_carried(table, who, arm, hand=hand)
    return Arm(arm.weapon, hand, arm.place, arm.shots)
