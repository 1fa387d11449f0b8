"""What the GM does by hand: spending an action, any roll, damage and healing."""

from tracker.engine.state.moves import Refusal
from tracker.games.fading_suns.model.gear import MAX_COUNT
from tracker.games.fading_suns.model.sheet import Table
from tracker.games.fading_suns.rules import feats, injury, paying, simultaneity, slots
from tracker.games.fading_suns.rules.rolls import Points


def _cost(table: Table, who: str) -> slots.Cost:
    cost = slots.action_cost(table.state, simultaneity.at_snapshot(table[who]))
    table.require(*cost.refusals)
    return cost


def spend_action(table: Table, who: str) -> None:
    cost = _cost(table, who)
    with paying.acting(table, who, cost):
        if cost.how == "jump":
            table.note("The slot is used early", "FS-11")


def roll_trait(table: Table, who: str) -> bool:
    """A roll that spends no slot, and so takes none of a slot's penalties (FS-16)."""
    return feats.roll_feat(table, who, ()) is not None


def roll_as_action(table: Table, who: str) -> bool:
    """A roll with the penalties of the next slot. With none to spend, it is refused (FS-21)."""
    return feats.roll_feat(table, who, _cost(table, who).penalties) is not None


def harm(table: Table, who: str) -> None:
    """Damage that the GM types goes through the shield and the armour, unless told not to."""
    damage = table.amount(who, "damage", "Damage", 1, MAX_COUNT)
    shield, armour = injury.working_shield(table[who]), injury.armour_plan(table[who])
    if shield and table.toggle(who, "shield-counts", "Shield counts", True, rule="FS-29"):
        damage = injury.past_shield(table, who, Points(damage))
    is_hit = damage and armour
    if is_hit and table.toggle(who, "armour-counts", "Armour counts", True, rule="FS-27"):
        damage = injury.past_armour(table, who, damage)
    injury.wound(table, who, damage)


def heal(table: Table, who: str) -> None:
    fighter, amount = table[who], table.amount(who, "healing", "Healing", 1, MAX_COUNT)
    if fighter.condition.health == "dead":
        table.require(Refusal("FS-31", f"{fighter.name} is dead"))
    vitality = min(fighter.condition.vitality + amount, fighter.sheet.vitality)
    table.set(who, vitality=vitality, health="up", dies_after=0)
    table.result(f"Vitality {fighter.condition.vitality} → {vitality}")
