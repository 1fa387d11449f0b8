"""Shields, armour, Vitality and dying."""

from tracker.engine.state.effects import Effect
from tracker.engine.state.modifiers import NOT_TICKED, Modifier, nonzero, total
from tracker.engine.text import counted
from tracker.games.fading_suns.house import jox_kai_von
from tracker.games.fading_suns.model import terms
from tracker.games.fading_suns.model.gear import Shield
from tracker.games.fading_suns.model.sheet import VIS_SHIELD, Fighter, Health, State, Table
from tracker.games.fading_suns.rules import grips, rolls, simultaneity
from tracker.games.fading_suns.rules.rolls import FUMBLE, EffectRoll, GoalRoll, Points
from tracker.games.fading_suns.rules.stats import Modifiers, pair

LEAKING_FACES = (1, 2)
"""A blaster's dice that show these cannot be stopped by a shield (FS-29)."""
VIS = Shield(name="Vis Shield", minimum=5, maximum=10, heaviest="plate")


def shield_is_off(fighter: Fighter) -> bool:
    """The armour is too heavy for the shield (FS-29)."""
    shield, armour = fighter.sheet.shield, fighter.sheet.armour
    return shield is not None and armour is not None and armour.heavier_than(shield.heaviest)


def working_shield(fighter: Fighter) -> Shield | None:
    """A Vis Shield works over any armour, and stands in for a worn one while it lasts."""
    if fighter.effect(VIS_SHIELD):
        return VIS
    works = fighter.condition.shield_hits and not shield_is_off(fighter)
    return fighter.sheet.shield if works else None


def set_vis_shield(table: Table, who: str, hits: int) -> None:
    table.end_effects(who, VIS_SHIELD)  # FP-5
    if hits:
        label = f"{VIS.name} {VIS.minimum}/{VIS.maximum}, {counted(hits, 'hit')}"
        table.add_effect(who, Effect(kind=VIS_SHIELD, label=label, value=hits, rule="FP-1"))


def _spend_hit(table: Table, who: str) -> int:
    """Returns the hits that the shield had."""
    if vis := table[who].effect(VIS_SHIELD):
        set_vis_shield(table, who, max(vis.value - 1, 0))
        return vis.value
    hits = table[who].condition.shield_hits
    table.set(who, shield_hits=hits - 1)
    return hits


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
    return min(sum(face in LEAKING_FACES for face in damage.faces), damage.total)


def past_shield(
    table: Table, who: str, damage: Points, *, blaster: bool = False, flames: int = 0
) -> int:
    """The damage that an energy shield lets through (FS-29). VP count as damage (FS-39).

    `flames` are the points of it that nothing stops (FP-10).
    """
    shield = working_shield(table[who])
    if shield is None or not damage.total:
        return damage.total
    if damage.total < shield.minimum:
        table.note(f"{damage.total} is below the shield’s minimum of {shield.minimum}", "FS-29")
        return damage.total
    leak = _leak(table, who, damage) if blaster else 0
    stopped = min(damage.total - max(leak, flames), shield.maximum)
    hits = _spend_hit(table, who)
    leaked = f"; {leak} from the blaster cannot be stopped" if leak else ""
    table.note(f"The shield goes from {hits} hits to {hits - 1}{leaked}", "FS-29")
    table.result(f"shield stops {stopped}")
    return damage.total - stopped


def armour_plan(fighter: Fighter, added: Modifiers = ()) -> EffectRoll | None:
    armour = fighter.sheet.armour
    worn = nonzero(Modifier(armour.dice, armour.name, "FS-27")) if armour else ()
    if armour and armour.against_slugs:
        label, tick = f"{armour.name} against slugs", (fighter.id, "Hit by slugs")
        worn += (Modifier(armour.against_slugs, label, "FS-27", off=NOT_TICKED, tick=tick),)
    if not (dice := worn + added + fighter.bonuses(terms.ARMOUR_DICE)):
        return None
    return EffectRoll(who=fighter.id, id=rolls.ARMOUR, what="Armour", rule="FS-27", modifiers=dice)


def past_armour(
    table: Table, who: str, damage: int, added: Modifiers = (), *, halved: bool = False
) -> int:
    plan = armour_plan(table[who], added)
    if plan and damage and halved:
        dice = max(total(table.ticked(plan.modifiers)), 0)
        plan = armour_plan(table[who], (*added, Modifier(dice // 2 - dice, "Halved", "FP-7")))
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


def treat(table: Table, who: str, amount: int) -> None:
    """Healing in play: someone who was down wakes prone (FP-13)."""
    was_down = table[who].down
    heal(table, who, amount)
    if was_down:
        table.set(who, prone=True)
        table.result("wakes, prone")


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
