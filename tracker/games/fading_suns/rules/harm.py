"""Points of damage on their way to Vitality, as blasters, fire and stunners differ."""

from typing import NamedTuple

from msgspec import Struct

from tracker.engine.state.effects import Effect
from tracker.engine.state.model import derived
from tracker.engine.state.modifiers import Modifier, total
from tracker.games.fading_suns.model.gear import Weapon
from tracker.games.fading_suns.model.sheet import STUNNED, Table
from tracker.games.fading_suns.rules import grips, injury, rolls, simultaneity
from tracker.games.fading_suns.rules.rolls import FUMBLE, EffectRoll, Points
from tracker.games.fading_suns.rules.stats import Modifiers, goal_roll, pair, trait

FLAME_FACE = 1  # FP-10
_BURNING_DICE = 3


class Nature(Struct, frozen=True):
    """What sort of damage it is."""

    blaster: bool = False
    fire: bool = False
    stun: bool = False
    meets_shield: bool = True
    meets_armour: bool = True
    halves_armour: bool = False
    guard: Modifiers = ()
    """The dice of a carried shield that it has met (FP-9)."""


class Through(NamedTuple):
    """What an energy shield has let through."""

    points: int
    flames: int = 0
    """Those of them that armour cannot stop either."""


@derived
def nature_of(weapon: Weapon) -> Nature:
    return Nature(
        blaster=weapon.blaster,
        fire=weapon.fire,
        stun=weapon.stun,
        meets_armour=not weapon.ignores_armour,
        halves_armour=weapon.halves_armour,
    )


def _flames(table: Table, who: str, damage: Points) -> int:
    """A fire's dice that show 1 (FP-10). They are asked for if only a total was typed."""
    if damage.faces is not None:
        return min(damage.faces.count(FLAME_FACE), damage.total)
    if not (damage.total and (injury.working_shield(table[who]) or injury.armour_plan(table[who]))):
        return 0
    return table.amount(who, "flames", "Fire dice showing 1", 0, damage.total, rule="FP-10")


def meet_shield(table: Table, who: str, damage: Points, nature: Nature) -> Through:
    flames = _flames(table, who, damage) if nature.fire else 0
    if flames:
        table.note(f"{flames} from the fire cannot be stopped", "FP-10")
    if not nature.meets_shield:
        return Through(damage.total, flames)
    left = injury.past_shield(table, who, damage, blaster=nature.blaster, flames=flames)
    return Through(left, flames)


def meet_body(table: Table, who: str, through: Through, nature: Nature) -> int:
    """Armour, then Vitality, then burning or stun. Returns the damage that was done."""
    left, flames = through
    if nature.meets_armour:
        halved = nature.halves_armour
        left = flames + injury.past_armour(table, who, left - flames, nature.guard, halved=halved)
    injury.wound(table, who, left)
    if left and nature.fire and catch_fire(table, who):
        table.result("burning")
    if left and nature.stun and not table[who].down:
        _stun_roll(table, who, left)
    return left


def suffer(table: Table, who: str, damage: Points, nature: Nature) -> int:
    """The shield, then armour, then Vitality (FS-27). Returns the damage that was done."""
    return meet_body(table, who, meet_shield(table, who, damage, nature), nature)


def catch_fire(table: Table, who: str) -> bool:
    """Returns whether they were not yet burning (FP-10)."""
    now = table[who].condition
    is_new = now.burning_since is None and now.health != "dead"
    if is_new:
        table.set(who, burning_since=table.state.round)
    return is_new


def burn(table: Table, who: str) -> None:
    """At the end of each later round, until the dice score nothing (FP-10)."""
    now = table[who].condition
    if now.burning_since is None or now.burning_since >= table.state.round:
        return
    if now.health == "dead":
        table.set(who, burning_since=None)
        return
    dice = (Modifier(_BURNING_DICE, "Burning", "FP-10"),)
    plan = EffectRoll(who=who, id=rolls.BURNING, what="Burning", rule="FP-10", modifiers=dice)
    with table.aside(who, "burns"):
        if (points := table.roll(plan)).total:
            suffer(table, who, points, Nature(fire=True))
        else:
            table.set(who, burning_since=None)
            table.result("the flames go out")


def _stun_roll(table: Table, who: str, damage: int) -> None:
    """A free roll, forced by a stunner's damage (FP-14)."""
    fighter = table[who]
    own = pair(fighter, "endurance", "vigor")
    result = table.roll(goal_roll(fighter, rolls.STUN, "Stun", "FP-14", own))
    if result.successes:
        table.result("not stunned")
    elif result.die == FUMBLE or damage > total(trait(fighter, "endurance")):
        injury.fall(table, who, "stable")
    else:
        stun(table, who)
        table.result("stunned")


def stun(table: Table, who: str) -> None:
    """No actions this round or next, but for one that is simultaneous (FP-14, FS-07)."""
    ends = table.state.until_round_ends(1)
    table.end_effects(who, STUNNED)
    table.add_effect(who, Effect(kind=STUNNED, label="Stunned", rule="FP-14", ends=ends))
    simultaneity.lose_actions(table, who)
    grips.release(table, who)
