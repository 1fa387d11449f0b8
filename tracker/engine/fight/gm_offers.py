"""The offers that every game has, for whatever its rules did not foresee."""

from collections.abc import Iterator

from tracker.engine.fight.game_table import GameTable
from tracker.engine.play.offers import Offer
from tracker.engine.play.questions import Option
from tracker.engine.state.effects import GM_CONDITION, Effect, Ending
from tracker.engine.state.encounter import AnyState
from tracker.engine.state.moves import Move
from tracker.engine.text import signed

GROUP = "The GM’s call"
_OWN = "own"


def _something_else(table: GameTable, who: str) -> None:
    what = table.words(who, "what-happens", "What happens", "Something else")
    table.entry(who, what)
    in_turn = table.state.acting == who
    spends = table.state.stage == "fighting" and table.toggle(
        who, "spend-the-action", "Spend the action", in_turn
    )
    rolls = table.toggle(who, "roll-a-trait", "Roll a trait")
    results = {"Damage": table.game.gm.harm, "Healing": table.game.gm.heal, "Condition": _inflict}
    options = [Option(name, name) for name in ("Nothing", *results)]
    result = table.option(who, "result", "Result", options)
    if result in results:
        anyone = [combatant.id for combatant in (*table.state.foes(who), table[who])]
        target = table.target(who, "on", "On", among=anyone)
        table.retitle(f"{what} on {table[target].name}")
    # Rolled before it is paid for, so that the roll takes this action's own penalties.
    roll = (spends and table.game.gm.roll_as_action) or table.game.gm.roll_trait
    succeeds = not rolls or roll(table, who)
    if spends:
        table.game.gm.spend_action(table, who)
    if result in results and (succeeds or _overrules_failure(table, who)):
        results[result](table, target)


def _overrules_failure(table: GameTable, who: str) -> bool:
    anyway = table.toggle(who, "it-works-anyway", "It works anyway")
    table.result("failed roll overruled" if anyway else "no effect")
    return anyway


def _damage(table: GameTable, who: str) -> None:
    table.entry(who, "takes damage")
    table.game.gm.harm(table, who)


def _healing(table: GameTable, who: str) -> None:
    table.entry(who, "is healed")
    table.game.gm.heal(table, who)


def _condition(table: GameTable, who: str) -> None:
    table.entry(who, "gains a condition")
    _inflict(table, who)


def _inflict(table: GameTable, who: str) -> None:
    known = {each.id: each for each in table.game.conditions if each.inflict}
    name = table.words(who, "name", "Name", "Marked")
    named = next(
        (id for id, each in known.items() if each.name.casefold() == name.casefold()), _OWN
    )
    options = [Option(_OWN, "Your own"), *(Option(id, each.name) for id, each in known.items())]
    if known and (chosen := table.option(who, "condition", "Condition", options, named)) != _OWN:
        if inflict := known[chosen].inflict:
            inflict(table, who)
        table.result(f"{table[who].name}: {known[chosen].name}")
        return
    ends, use = _ending(table, who)
    value = table.amount(who, "to-their-rolls", "To their rolls", -20, 20, 0)
    label = f"{name} {signed(value)}" if value else name
    effect = Effect(kind=GM_CONDITION, label=label, item=name, value=value, ends=ends, use=use)
    table.add_effect(who, effect)
    is_told = name in table.state.told
    if table.toggle(who, "players-may-read-it", "Players may read it", is_told) != is_told:
        table.state = table.state.with_told([name], kept_back=[name] * is_told)
    table.result(f"{table[who].name}: {label}")


def _ending(table: GameTable, who: str) -> tuple[Ending, str | None]:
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
    lasts = table.option(who, "lasts", "Lasts", options)
    if lasts in ("roll", "fight"):
        return Ending(), "their next roll" if lasts == "roll" else None
    if lasts == "rounds":
        return state.until_round_ends(table.amount(who, "rounds", rounds, 1, 999, 1) - 1), None
    everyone = [Option(combatant.id, combatant.name) for combatant in state.combatants]
    whose = table.option(who, "whose-next-turn", "Whose next turn", everyone, state.active or who)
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
