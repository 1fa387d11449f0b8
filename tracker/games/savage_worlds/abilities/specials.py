"""The code behind single rows: regeneration, a stomp, leading, and a Tactician's cards."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from tracker.engine.abilities.rules import Result, Term
from tracker.engine.abilities.use import Hit
from tracker.engine.dice.rolls import Roll
from tracker.engine.play.targets import likely_targets
from tracker.engine.state.abilities import Power, Quantity
from tracker.engine.state.moves import Refusal
from tracker.games.savage_worlds.abilities import reach, results
from tracker.games.savage_worlds.model.sheet import MAX_WOUNDS, Fighter, State, Table
from tracker.games.savage_worlds.rules import injury, position
from tracker.games.savage_worlds.turns import tactics, timeline

_RULE = "SP-22"
_DAMAGE, _REGENERATION = results.RESULTS[0], "regeneration"
_SIGHT, _COMMAND = "sight", "command"
AREAS = (Term(_SIGHT, "all who see it"), Term(_COMMAND, "allied Extras within 5″"))
TRIGGERS = (
    Term(timeline.FIGHT_BEGINS, "as the fight begins"),
    Term(injury.WOUNDED, "on being wounded"),
)


def likely_caught(state: State, who: str, power: Power) -> Sequence[str]:
    if power.area == _COMMAND:
        return [each.id for each in state.allies(who) if _follows(state[who], each)]
    foes = [each.id for each in state.foes(who)]
    if power.targets == "area" and power.range_kind == reach.TOUCH:
        near = [each.id for each in position.adjacent_foes(state, who)]
        return near or likely_targets(state, who, foes)[:1]
    return foes if power.area == _SIGHT else ()


def refusal(state: State, who: str, power: Power) -> Refusal | None:
    """Nobody rolls to go berserk twice, or to regenerate with no wound."""
    fighter = state[who]
    if power.trigger == injury.WOUNDED and any(e.item == power.name for e in fighter.effects):
        return Refusal(_RULE, f"{power.name} is already in force")
    is_wounded = fighter.condition.wounds or (fighter.out and not fighter.sheet.wild_card)
    if not is_wounded and any(outcome.kind == _REGENERATION for outcome in power.outcomes):
        return Refusal(_RULE, f"{fighter.name} has no wound")
    return None


def _follows(leader: Fighter, other: Fighter) -> bool:
    return other.side == leader.side and other.id != leader.id and not other.sheet.wild_card


def _lead(table: Table, hit: Hit) -> None:
    """Whoever had this Edge's trait loses it, and those ticked now are then given it."""
    leader, name = hit.use.who, hit.use.power.name
    if leader in table.state and not _follows(table[leader], table[hit.target]):
        table.require(Refusal(_RULE, f"{table[hit.target].name} is not an allied Extra"))
    for follower in table.state.combatants if hit.target == hit.use.targets[0] else ():
        for effect in follower.effects:
            if (effect.source, effect.item) == (leader, name):
                table.end_effect(follower.id, effect)


def _regenerate(table: Table, hit: Hit) -> None:
    """The wound that Incapacitated them counts as one more than the card shows."""
    fighter = table[hit.target]
    wounds = fighter.condition.wounds
    lasting = sum(effect.value for effect in fighter.effects_of(injury.UNHEALING))
    if lasting and lasting >= wounds + fighter.out:
        table.result("the wounds from its weakness stay")
    else:
        results.heal(table, hit.target, min(hit.amount, wounds - lasting))


def _plan_stomp(table: Table, hit: Hit) -> Roll[Any] | None:
    sheet = table[hit.use.who or hit.target].sheet
    amount = Quantity(dice=1, sides=sheet.strength.sides, plus=sheet.strength.modifier + sheet.size)
    return _DAMAGE.plan and _DAMAGE.plan(table, replace(hit, quantity=amount))


_special = partial(Result, special=True)
RESULTS = (
    _special(
        _REGENERATION,
        "regeneration",
        apply=_regenerate,
        sense="heal",
        wording="heals {amount}",
        low=1,
        high=MAX_WOUNDS,
    ),
    replace(
        _DAMAGE,
        id="stomp",
        special=True,
        plan=_plan_stomp,
        wording="Strength + Size damage",
        blank=None,
    ),
    _special("lead", "leading", apply=_lead, wording="", blank=None),
    _special(
        "cards-to-give",
        "cards to give",
        apply=tactics.draw_cards,
        wording="action cards to give, {amount}",
        low=1,
        high=tactics.MOST_CARDS,
    ),
)
