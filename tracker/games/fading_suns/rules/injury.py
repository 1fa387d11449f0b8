"""Shields, armour, Vitality and dying."""

from tracker.engine.state.modifiers import Modifier, nonzero
from tracker.games.fading_suns.house import jox_kai_von
from tracker.games.fading_suns.model import terms
from tracker.games.fading_suns.model.gear import Shield
from tracker.games.fading_suns.model.sheet import Fighter, Health, State, Table
from tracker.games.fading_suns.rules import grips, rolls, simultaneity
from tracker.games.fading_suns.rules.rolls import FUMBLE, EffectRoll, GoalRoll, Points
from tracker.games.fading_suns.rules.stats import pair

LEAKING_FACES = (1, 2)
"""A blaster's dice that show these cannot be stopped by a shield (FS-29)."""


def shield_is_off(fighter: Fighter) -> bool:
    """The armour is too heavy for the shield (FS-29)."""
    shield, armour = fighter.sheet.shield, fighter.sheet.armour
    return shield is not None and armour is not None and armour.heavier_than(shield.heaviest)


def working_shield(fighter: Fighter) -> Shield | None:
    works = fighter.condition.shield_hits and not shield_is_off(fighter)
    return fighter.sheet.shield if works else None


def _leak(table: Table, who: str, damage: Points) -> int:
    if damage.faces is None:
        return table.amount(
            who,
            "blaster-dice-showing-1-2",
            "Blaster dice showing 1-2",
            0,
            damage.total,
            rule="FS-29",
        )
    return sum(face in LEAKING_FACES for face in damage.faces)


def past_shield(table: Table, who: str, damage: Points, *, blaster: bool = False) -> int:
    """The damage that an energy shield lets through (FS-29). VP count as damage (FS-39)."""
    shield, hits = working_shield(table[who]), table[who].condition.shield_hits
    if shield is None or not damage.total:
        return damage.total
    if damage.total < shield.minimum:
        table.note(f"{damage.total} is below the shield’s minimum of {shield.minimum}", "FS-29")
        return damage.total
    leak = _leak(table, who, damage) if blaster else 0
    stopped = min(damage.total - leak, shield.maximum)
    table.set(who, shield_hits=hits - 1)
    leaked = f"; {leak} from the blaster cannot be stopped" if leak else ""
    table.note(f"The shield goes from {hits} hits to {hits - 1}{leaked}", "FS-29")
    table.result(f"shield stops {stopped}")
    return damage.total - stopped


def armour_plan(fighter: Fighter) -> EffectRoll | None:
    armour = fighter.sheet.armour
    worn = nonzero(Modifier(armour.dice, armour.name, "FS-27")) if armour else ()
    if not (dice := worn + fighter.bonuses(terms.ARMOUR_DICE)):
        return None
    return EffectRoll(who=fighter.id, id=rolls.ARMOUR, what="Armour", rule="FS-27", modifiers=dice)


def past_armour(table: Table, who: str, damage: int) -> int:
    plan = armour_plan(table[who])
    stopped = min(table.roll(plan).total, damage) if plan and damage else 0
    if stopped and stopped == damage:
        table.result(f"armour stops {stopped}")
    return damage - stopped


def wound(table: Table, who: str, damage: int) -> None:
    """Take Vitality. At 0 they roll to survive, and a further wound kills (FS-30, FS-31)."""
    before = table[who].condition
    if not damage:
        table.result("no damage")
        return
    vitality = max(before.vitality - damage, 0)
    table.set(who, vitality=vitality)
    table.result(f"{damage} damage")
    if before.vitality:
        table.result(f"Vitality {before.vitality} → {vitality}")
    if vitality == 0 and before.health != "dead":
        fall(table, who, _survival_roll(table, who) if before.vitality else "dead")


def heal(table: Table, who: str, amount: int) -> None:
    """Any healing brings round someone who is down, but for the dead (FS-30, FS-31)."""
    fighter = table[who]
    vitality = min(fighter.condition.vitality + amount, fighter.sheet.vitality)
    table.set(who, vitality=vitality, health="up", dies_after=0)
    table.result(f"Vitality {fighter.condition.vitality} → {vitality}")


def _survival_roll(table: Table, who: str) -> Health:
    """Stable, dying or dead at 0 Vitality. It is the one roll that takes no penalty (FS-31)."""
    own = pair(table[who], "endurance", "vigor")
    result = table.roll(
        GoalRoll(who=who, id=rolls.SURVIVAL, what="Survival", rule="FS-31", modifiers=own)
    )
    if result.successes:
        return "stable"
    return "dead" if result.die == FUMBLE else "dying"


def last_round(state: State, fighter: Fighter) -> int:
    return max(state.round, 1) + fighter.sheet.endurance  # FS-31


def collapse(table: Table, who: str) -> None:
    """The fallen lose slots, grips and contact (FS-31), but no simultaneous action (FS-07)."""
    simultaneity.lose_actions(table, who)
    grips.end_grips(table, who)
    jox_kai_von.end_contacts(table, who)


def fall(table: Table, who: str, health: Health) -> None:
    dies_after = last_round(table.state, table[who]) if health == "dying" else 0
    table.set(who, health=health, dies_after=dies_after)
    collapse(table, who)
    table.result(health_text(table[who]).lower())


def health_text(fighter: Fighter) -> str:
    now = fighter.condition
    if now.health == "dying":
        return f"Dying, dead after round {now.dies_after}"
    return {"up": "Standing", "stable": "Down, stable", "dead": "Dead"}[now.health]


def bleed(table: Table, who: str) -> None:
    """At the end of a round, someone dying whose time is up is dead (FS-31)."""
    now = table[who].condition
    if now.health == "dying" and now.dies_after <= table.state.round:
        table.set(who, health="dead", dies_after=0)
        with table.aside(who, "dies"):
            table.note("No first aid came in time", "FS-31")
