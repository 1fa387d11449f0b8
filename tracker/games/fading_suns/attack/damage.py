"""From a hit to the points that it does."""

from msgspec.structs import replace

from tracker.engine.abilities.rules import HURTS
from tracker.engine.play.recorded_calls import recorded
from tracker.engine.state.modifiers import Modifier, nonzero, total
from tracker.engine.text import signed
from tracker.games.fading_suns.attack.plan import circumstances_of
from tracker.games.fading_suns.house import vhemtaar
from tracker.games.fading_suns.model import terms
from tracker.games.fading_suns.model.sheet import Fighter, Settings, Table
from tracker.games.fading_suns.rules import harm, rolls
from tracker.games.fading_suns.rules.harm import Nature, Through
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
    plan = damage_plan(table.state.settings, who, dice, hit, vp)
    return with_points(table, plan, added_points(table[who], use))


def added_points(fighter: Fighter, use: Use | None) -> Modifiers:
    return fighter.bonuses(terms.DAMAGE, *circumstances_of(use)) if use else ()


def with_points(table: Table, plan: EffectRoll, added: Modifiers) -> EffectRoll:
    """With what a feature adds to the damage itself, as Smiting Hand does."""
    for each in added:
        table.note(f"{each.label}: damage {signed(each.value)}", each.rule)
    return replace(plan, plus=plan.plus + total(added)) if added else plan


def nature_of(use: Use | None, guard: Modifiers = ()) -> Nature:
    nature = harm.nature_of(use.item.weapon) if use and use.item else Nature()
    if use is not None and use.action.special == "pierce":  # FS-38
        nature = replace(nature, meets_armour=False)
    return replace(nature, guard=guard) if guard else nature


def deal(
    table: Table,
    who: str,
    target: str,
    dice: Modifiers,
    hit: Victory,
    use: Use | None,
    guard: Modifiers = (),
) -> None:
    """The shield, then armour, then Vitality (FS-27). Without a `use` it is a grip's."""
    points = table.roll(pulled_plan(table, who, dice, hit, use))
    table.use_up(who, added_points(table[who], use))
    through = harm.meet_shield(table, target, points, nature_of(use))
    apply_damage(table, who, target, through, use, guard)


@recorded
def grip_damage(table: Table, who: str, target: str, dice: Modifiers, hit: Victory) -> None:
    deal(table, who, target, dice, hit, None)


def apply_damage(
    table: Table, who: str, target: str, through: Through, use: Use | None, guard: Modifiers
) -> None:
    """Take what the shield has let through past the armour, and off Vitality."""
    left = harm.meet_body(table, target, through, nature_of(use, guard))
    if left and (use is None or use.action.close):
        vhemtaar.lock_out_if_lethal(table, who, target)
    if left:
        table.set_off(HURTS, who, target)
