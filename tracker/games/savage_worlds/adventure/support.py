"""The help that Support leaves on an ally, until their next roll of that Trait (SA-15)."""

from tracker.engine.state.effects import Effect
from tracker.engine.state.modifiers import Modifier
from tracker.engine.text import signed
from tracker.games.savage_worlds.model.sheet import Fighter, Table
from tracker.games.savage_worlds.rules.rolls import TraitRoll

RULE = "SA-15"
KIND = "support"
MOST = 4


def _effects(fighter: Fighter, trait: str) -> list[Effect]:
    return [each for each in fighter.effects_of(KIND) if each.item == trait.casefold()]


def give(table: Table, ally: str, trait: str, value: int) -> None:
    """`trait` is its name as a sheet shows it."""
    label, ends = f"Support: {trait} {signed(value)}", table.state.until_round_ends()
    effect = Effect(kind=KIND, label=label, rule=RULE, value=value, ends=ends, use="used")
    table.add_effect(ally, effect.change(item=trait.casefold()))


def bonus(fighter: Fighter, trait: str) -> tuple[Modifier, ...]:
    if not fighter.effects or not (given := _effects(fighter, trait)):
        return ()
    value = min(sum(each.value for each in given), MOST)
    return (Modifier(value, "Support", RULE, id=f"{KIND}:{trait}"),)


def spend(table: Table, plan: TraitRoll) -> None:
    """Once the roll is made. Its rerolls keep the bonus."""
    for modifier in plan.modifiers if table[plan.who].effects else ():
        kind, _, trait = modifier.id.partition(":")
        for effect in _effects(table[plan.who], trait) if kind == KIND else ():
            table.end_effect(plan.who, effect)
