"""What the GM does by hand: damage and healing."""

from tracker.engine.state.moves import Refusal
from tracker.games.fading_suns.model.gear import MAX_COUNT
from tracker.games.fading_suns.model.sheet import Table
from tracker.games.fading_suns.rules import injury
from tracker.games.fading_suns.rules.rolls import Points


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
    injury.heal(table, who, amount)
