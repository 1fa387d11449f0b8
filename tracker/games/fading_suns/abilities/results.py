"""What an outcome can do that is this game's own: damage and healing, in effect dice."""

from typing import Any

from msgspec.structs import replace

from tracker.engine.abilities.outcomes import sum_roll
from tracker.engine.abilities.rules import HURTS, Result, Term
from tracker.engine.abilities.use import Hit
from tracker.engine.dice.rolls import Roll
from tracker.engine.state.abilities import Quantity
from tracker.engine.state.modifiers import Modifier
from tracker.engine.text import capital
from tracker.games.fading_suns.abilities import casting
from tracker.games.fading_suns.abilities.traits import Standing
from tracker.games.fading_suns.attack import damage
from tracker.games.fading_suns.attack.plan import circumstances
from tracker.games.fading_suns.model import terms
from tracker.games.fading_suns.model.sheet import Table
from tracker.games.fading_suns.rules import injury
from tracker.games.fading_suns.rules.rolls import EffectRoll, Points
from tracker.games.fading_suns.rules.simultaneity import at_snapshot

_EFFECT_DIE = 6  # FS-27
_NO_SHIELD, _NO_ARMOUR, BLASTER, _NO_VP = "ignores-shield", "ignores-armour", "blaster", "no-vp"


def _is_blow(hit: Hit) -> bool:
    return casting.is_attack(hit.use) and not hit.outcome.to_user


def _plan(table: Table, hit: Hit) -> Roll[Any] | None:
    """Six-sided dice are effect dice (FS-27). Any others are added up."""
    quantity, power, who = hit.quantity, hit.use.power, hit.use.who or hit.target
    what = capital(hit.outcome.kind) + f" for {table[hit.target].name}" * (len(hit.use.targets) > 1)
    if not quantity.dice:
        return None
    if quantity.sides != _EFFECT_DIE:
        return sum_roll(who, what, quantity, hit.use)
    dice = (Modifier(quantity.dice, power.name, power.rule),)
    return EffectRoll(
        who=who, id=hit.outcome.kind, what=what, rule="FS-27", modifiers=dice, plus=quantity.plus
    )


def _damage_plan(table: Table, hit: Hit) -> Roll[Any] | None:
    """The VP of the user's roll are added as for any blow (FS-39), unless they multiply it."""
    plan, who, standing = _plan(table, hit), hit.use.who, hit.degree.own
    if not isinstance(plan, EffectRoll):
        return plan
    dice = plan.modifiers
    if _is_blow(hit):
        way = circumstances(casting.action_of(hit.use.power), hit.use.power.name)
        dice += at_snapshot(table[who]).bonuses(terms.DAMAGE_DICE, *way)
    won = standing.victory if isinstance(standing, Standing) else None
    outcome = hit.outcome
    if won is None or _NO_VP in outcome.tags or outcome.amount.per == "success" or outcome.to_user:
        return replace(plan, modifiers=dice)
    return replace(damage.pulled_plan(table, who, dice, won, None), what=plan.what, plus=plan.plus)


def _damage(table: Table, hit: Hit) -> None:
    """The shield, then armour, then Vitality (FS-27)."""
    who, tags, left = hit.target, hit.outcome.tags, hit.amount
    if len(hit.use.targets) > 1 or hit.outcome.to_user:
        table.result(table[who].name)
    if _NO_SHIELD not in tags:
        has_faces = isinstance(hit.rolled, Points)
        points = Points(left, hit.rolled.faces if has_faces else ())
        left = injury.past_shield(table, who, points, blaster=BLASTER in tags)
    if _NO_ARMOUR not in tags:
        left = injury.past_armour(table, who, left)
    injury.wound(table, who, left)
    if left and _is_blow(hit):
        table.set_off(HURTS, hit.use.who, who)


def _heal(table: Table, hit: Hit) -> None:
    fighter = table[hit.target]
    if fighter.condition.health == "dead":  # FS-31
        table.result(f"{fighter.name} is dead")
    elif not hit.amount:
        table.result(f"{fighter.name} heals nothing")
    else:
        if len(hit.use.targets) > 1 or hit.outcome.to_user:
            table.result(fighter.name)
        injury.heal(table, hit.target, hit.amount)


RESULTS = (
    Result(
        "damage",
        "damage",
        apply=_damage,
        plan=_damage_plan,
        sense="harm",
        blank=Quantity(dice=3),
        counted_die=_EFFECT_DIE,
        tags=(
            Term(_NO_SHIELD, "past shields"),
            Term(_NO_ARMOUR, "past armour"),
            Term(BLASTER, "as a blaster"),
            Term(_NO_VP, "without VP"),
        ),
    ),
    Result(
        "healing",
        "healing",
        apply=_heal,
        plan=_plan,
        wording="heals {amount}",
        sense="heal",
        blank=Quantity(plus=1, per="success"),
        counted_die=_EFFECT_DIE,
    ),
)
