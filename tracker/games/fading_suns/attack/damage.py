"""From a hit to the points that it does."""

from tracker.engine.abilities.rules import HURTS
from tracker.engine.play.recorded_calls import recorded
from tracker.engine.state.modifiers import Modifier, nonzero
from tracker.games.fading_suns.house import vhemtaar
from tracker.games.fading_suns.model.sheet import Settings, Table
from tracker.games.fading_suns.rules import injury, rolls
from tracker.games.fading_suns.rules.rolls import EffectRoll, Victory
from tracker.games.fading_suns.rules.stats import Modifiers
from tracker.games.fading_suns.rules.wielding import Use


def damage_plan(settings: Settings, who: str, dice: Modifiers, hit: Victory, vp: int) -> EffectRoll:
    """The damage roll, with the `vp` that are left after pulling the blow (FS-39, FS-40)."""
    if settings.vp_damage == "flat":
        return EffectRoll(
            who=who, id=rolls.DAMAGE, what="Damage", rule="FS-39", modifiers=dice, vp=vp
        )
    extra = nonzero(Modifier(min(vp, hit.vp - hit.grazed), "Victory dice", "FS-39"))
    return EffectRoll(who=who, id=rolls.DAMAGE, what="Damage", rule="FS-27", modifiers=dice + extra)


def _pulled(table: Table, who: str, vp: int) -> int:
    """The VP that the attacker chooses to keep (FS-28)."""
    if vp < 2:
        return vp
    kept = table.amount(
        who,
        "pull-the-blow-to",
        "Pull the blow to",
        1,
        vp,
        vp,
        unit="VP",
        rule="FS-28",
        advanced=True,
    )
    if kept < vp:
        table.note(f"The blow is pulled from {vp} VP to {kept}", "FS-28")
    return kept


def pulled_plan(
    table: Table, who: str, dice: Modifiers, hit: Victory, use: Use | None
) -> EffectRoll:
    is_flat = use is not None and use.action.special == "flat"  # FS-38
    vp = 0 if is_flat else _pulled(table, who, hit.vp)
    return damage_plan(table.state.settings, who, dice, hit, vp)


def meets_armour(use: Use | None) -> bool:
    return use is None or use.action.special != "pierce"  # FS-38


def is_blaster(use: Use | None) -> bool:
    return use is not None and use.item is not None and use.item.weapon.blaster


def deal(
    table: Table, who: str, target: str, dice: Modifiers, hit: Victory, use: Use | None
) -> None:
    """The shield, then armour, then Vitality (FS-27). Without a `use` it is a grip's."""
    points = table.roll(pulled_plan(table, who, dice, hit, use))
    left = injury.past_shield(table, target, points, blaster=is_blaster(use))
    apply_damage(table, who, target, left, use)


@recorded
def grip_damage(table: Table, who: str, target: str, dice: Modifiers, hit: Victory) -> None:
    deal(table, who, target, dice, hit, None)


def apply_damage(table: Table, who: str, target: str, left: int, use: Use | None) -> None:
    """Take what the shield has let through past the armour, and off Vitality."""
    if meets_armour(use):
        left = injury.past_armour(table, target, left)
    injury.wound(table, target, left)
    if left and (use is None or use.action.close):
        vhemtaar.lock_out_if_lethal(table, who, target)
    if left:
        table.set_off(HURTS, who, target)
