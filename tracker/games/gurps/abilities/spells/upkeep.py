"""Keeping a spell up, and ending it early (GP-3)."""

from tracker.engine.abilities.triggers import RENEW
from tracker.engine.play.questions import DECLINE, Option, Reaction
from tracker.engine.state.effects import Effect
from tracker.games.gurps.model.sheet import Table
from tracker.games.gurps.rules.magic import energy, skill


def _of_one_casting(table: Table, effect: Effect) -> list[tuple[str, Effect]]:
    running = skill.kept_up(table.state, effect.source or "")
    return [(on, e) for on, e in running if (e.item, e.ends) == (effect.item, effect.ends)]


def renew(table: Table, who: str, effect: Effect) -> bool | None:
    """For its whole span again, with no roll, and once for all whom it is on."""
    if not (effect.lasting and effect.lasting.kept_up):
        return None
    caster, cost = table.state.get(effect.source), effect.lasting.upkeep
    if caster is None or caster.out or effect.ends.at == "fight-end":
        return False
    shared = _of_one_casting(table, effect)
    is_of_use = not all(table[bearer].out for bearer, _ in shared)
    short = energy.beyond(caster, effect.pool, cost)
    whose = f" on {table[who].name}" * (who != caster.id and len(shared) == 1)
    if not table.react(
        caster.id,
        Reaction(RENEW.id, f"Keep up {effect.label}{whose}", "GP-3"),
        [Option("renew", "Renew it", f"{cost} energy", short)],
        "renew" if is_of_use and energy.can_spare(caster, effect.pool, cost) else DECLINE,
        prompt=f"{effect.label}{whose} is running out.",
        decline="Let it lapse",
    ):
        for bearer, each in (pair for pair in shared if pair[0] != who):
            table.end_effect(bearer, each)
        return False
    ends = effect.ends.change(count=effect.ends.count + max(effect.lasting.count.plus, 1))
    for bearer, each in shared:
        table.add_effect(bearer, each.change(ends=ends, renewed=True))
        table.end_effect(bearer, each)
    with table.aside(caster.id, f"renews {effect.label}{whose}"):
        energy.pay(table, caster.id, effect.pool, cost)
    return True


def ended_early(table: Table, effect: Effect) -> None:
    if effect.source and effect.lasting and effect.lasting.kept_up:
        for bearer, each in _of_one_casting(table, effect):
            table.end_effect(bearer, each)
        energy.pay(table, effect.source, effect.pool, 1)
