"""The offers that every game has, for whatever its rules did not foresee."""

from collections.abc import Iterator

from tracker.engine.play.offers import Offer
from tracker.engine.play.questions import Option
from tracker.engine.play.table import AnyTable
from tracker.engine.state.effects import GM_CONDITION, Effect, Ending
from tracker.engine.state.encounter import AnyState
from tracker.engine.state.moves import Move
from tracker.engine.text import signed

GROUP = "The GM’s call"
_OWN = "own"


def _something_else(table: AnyTable, who: str) -> None:
    what = table.words(who, "What happens", "Something else")
    table.entry(who, what)
    in_turn = table.state.acting == who
    spends = table.state.stage == "fighting" and table.toggle(who, "Spend the action", in_turn)
    rolls = table.toggle(who, "Roll a trait")
    results = {"Damage": table.game.harm, "Healing": table.game.heal, "Condition": _inflict}
    options = [Option(name, name) for name in ("Nothing", *results)]
    result = table.option(who, "Result", options)
    if result in results:
        anyone = [combatant.id for combatant in (*table.state.foes(who), table[who])]
        target = table.target(who, "On", among=anyone)
        table.retitle(f"{what} on {table[target].name}")
    # Rolled before it is paid for, so that the roll takes this action's own penalties.
    roll = table.game.roll_as_action if spends else table.game.roll_trait
    succeeds = not rolls or roll(table, who)
    if spends:
        table.game.spend_action(table, who)
    if result in results and (succeeds or _overrules_failure(table, who)):
        results[result](table, target)


def _overrules_failure(table: AnyTable, who: str) -> bool:
    anyway = table.toggle(who, "It works anyway")
    table.result("failed roll overruled" if anyway else "no effect")
    return anyway


def _damage(table: AnyTable, who: str) -> None:
    table.entry(who, "takes damage")
    table.game.harm(table, who)


def _healing(table: AnyTable, who: str) -> None:
    table.entry(who, "is healed")
    table.game.heal(table, who)


def _condition(table: AnyTable, who: str) -> None:
    table.entry(who, "gains a condition")
    _inflict(table, who)


def _inflict(table: AnyTable, who: str) -> None:
    known = table.game.conditions
    name = table.words(who, "Name", "Marked")
    named = next((each for each in known if each.casefold() == name.casefold()), _OWN)
    options = [Option(_OWN, "Your own"), *(Option(each, each) for each in known)]
    if known and (chosen := table.option(who, "Condition", options, named)) != _OWN:
        known[chosen](table, who)
        table.result(f"{table[who].name}: {chosen}")
        return
    ends, use = _ending(table, who)
    value = table.amount(who, "To their rolls", -20, 20, 0)
    label = f"{name} {signed(value)}" if value else name
    effect = Effect(kind=GM_CONDITION, label=label, item=name, value=value, ends=ends, use=use)
    table.add_effect(who, effect)
    is_told = name in table.state.told
    if table.toggle(who, "Players may read it", is_told) != is_told:
        table.state = table.state.with_told([name], kept_back=[name] * is_told)
    table.result(f"{table[who].name}: {label}")


def _ending(table: AnyTable, who: str) -> tuple[Ending, str | None]:
    """When it ends, and what uses it up sooner."""
    state: AnyState = table.state
    rounds = f"{table.game.round_word.capitalize()}s"
    options = [
        Option("rounds", f"Some {rounds.lower()}"),
        Option("start", "Until a turn starts"),
        Option("end", "Until a turn ends"),
        Option("roll", "For one roll"),
        Option("fight", "The fight"),
    ]
    lasts = table.option(who, "Lasts", options)
    if lasts in ("roll", "fight"):
        return Ending(), "their next roll" if lasts == "roll" else None
    if lasts == "rounds":
        return state.until_round_ends(table.amount(who, rounds, 1, 999, 1) - 1), None
    everyone = [Option(combatant.id, combatant.name) for combatant in state.combatants]
    whose = table.option(who, "Whose next turn", everyone, state.active or who)
    return (state.until_turn_starts if lasts == "start" else state.until_turn_ends)(whose), None


SOMETHING_ELSE = Offer(
    "something-else",
    "Something else",
    _something_else,
    GROUP,
    summary="Spend the action, roll any trait, harm or mark anyone",
    anytime=True,
)
DAMAGE = Offer("gm-damage", "Damage", _damage, GROUP, anytime=True, listed=False)
HEALING = Offer("gm-healing", "Healing", _healing, GROUP, anytime=True, listed=False)
CONDITION = Offer("gm-condition", "Condition", _condition, GROUP, anytime=True, listed=False)


def is_correction(move: Move) -> bool:
    """Whether it is done to the combatant rather than by them."""
    return move.offer in (DAMAGE.id, HEALING.id, CONDITION.id)


def offers() -> Iterator[Offer]:
    yield from (SOMETHING_ELSE, DAMAGE, HEALING, CONDITION)
