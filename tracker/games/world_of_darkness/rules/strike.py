"""One roll against someone, as pure data. Maneuvers and passives are functions of it."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.state.features import with_item
from tracker.engine.state.modifiers import Modifier
from tracker.games.world_of_darkness.model import terms
from tracker.games.world_of_darkness.model.gear import Harm, Weapon
from tracker.games.world_of_darkness.model.sheet import Fighter, Table
from tracker.games.world_of_darkness.rules.wielding import Wielded

REACH = 2
"""Yards within which a close attack lands, and Defense applies to a shot (WD-10)."""
LOCATIONS = {"torso": -1, "limb": -2, "head": -3, "hand": -4, "eye": -5}  # WD-14

Mode = Literal["strike", "grab", "overpower", "escape"]
Consequence = Callable[[Table, "Strike", int], None]
"""What a roll does, given its successes."""


class Strike(Struct, frozen=True):
    attacker: Fighter
    target: Fighter
    item: Wielded
    mode: Mode = "strike"
    rule: str = "WD-9"
    extra: tuple[Modifier, ...] = ()
    skill: str = ""
    """In place of the weapon's usual Skill."""
    power: tuple[Modifier, ...] | None = None
    """A power's own traits, in place of the weapon's. No style helps it, and nothing is fired."""
    physical: bool = True
    """It is a roll of Strength, Dexterity or Stamina, as all but a power's are."""
    single: bool = True
    """It is its action's only roll."""
    rounds: int = 1
    burst: bool = False
    thrown: bool = False
    unrolled: bool = False

    # What it does
    harm: Harm | None = None
    """In place of the weapon's."""
    hit: Consequence | None = None
    """In place of a point of damage for each success."""
    miss: Consequence | None = None
    damages: bool = False
    """It is a grapple roll that armour resists (WD-25)."""

    # Where the two are
    distance: int = REACH
    reach: int = REACH
    location: str = ""
    location_dice: int | None = None
    """For a specified target that is not among the usual ones (WP-10)."""
    uncovered: bool = False
    thrown_band: int = 0
    concealment: int = 0
    own_concealment: int = 0
    avoided: int = 0
    """Dice lost to those near the target."""
    other_holders: tuple[Fighter, ...] = ()

    # What a style can change for the attacker
    aim_cap: int = 3
    bow_strength: int = 0
    range_scale: int = 1
    range_bonus: tuple[int, int, int] = (0, 0, 0)
    weapon_dice: bool = True
    piercing: int = 0
    armour_relief: int = 0
    location_relief: int = 0
    halves_cover: bool = False
    over_cover: bool = False

    # And for the target
    no_defense: str = ""
    """Why Defense is not applied."""
    defense_extra: tuple[Modifier, ...] = ()
    higher_trait: bool = False
    no_decay: bool = False
    natural_armour: int = 0
    armour_extra: tuple[Modifier, ...] = ()
    """What the GM has ticked."""
    resistance: int | None = None
    """In place of the target's Strength in a grapple."""

    def plus(self, *modifiers: Modifier) -> "Strike":
        return replace(self, extra=(*self.extra, *modifiers))

    @property
    def weapon(self) -> Weapon:
        return self.item.weapon

    @property
    def is_attack(self) -> bool:
        """As against a roll made inside a grapple."""
        return self.mode in ("strike", "grab")

    @property
    def is_thrown(self) -> bool:
        return self.mode == "strike" and (self.thrown or self.weapon.kind == "thrown")

    @property
    def fires(self) -> bool:
        return self.weapon.shoots and not self.thrown

    @property
    def is_ranged(self) -> bool:
        return self.is_thrown or (self.mode == "strike" and self.fires)

    @property
    def is_close(self) -> bool:
        return self.is_attack and not self.is_ranged

    @property
    def is_brawl(self) -> bool:
        return self.is_close and self.weapon.is_brawl

    @property
    def circumstances(self) -> tuple[str, ...]:
        """Those in which a bonus to attacks or to damage may hold."""
        brawling = (terms.BRAWLING,) * (self.weapon.is_brawl and not self.is_ranged)
        reach = terms.RANGED if self.is_ranged else terms.CLOSE
        return (reach, *brawling, with_item(self.weapon.name))

    @property
    def armour_met(self) -> str:
        return terms.BALLISTIC if self.fires else terms.GENERAL  # WD-13

    @property
    def aim(self) -> int:
        """The actions of aim behind it, if it is an aimed shot (WD-16)."""
        now = self.attacker.condition
        one_shot = self.is_ranged and self.single and not self.burst
        return now.aim_turns if one_shot and now.aim_at == self.target.id else 0
