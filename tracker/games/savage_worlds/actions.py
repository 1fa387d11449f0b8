"""The actions of a turn, and the one routine that declares and resolves any set of them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from tracker.engine.effects import Effect
from tracker.engine.modifiers import Modifier, total
from tracker.engine.moves import Refusal
from tracker.engine.questions import Option
from tracker.engine.text import signed
from tracker.games.savage_worlds import (
    arms,
    bennies,
    contests,
    free_attacks,
    injury,
    melee,
    movement,
    ranged,
    stats,
    timeline,
)
from tracker.games.savage_worlds.declaration import Declaration, Resolve, shift_parry
from tracker.games.savage_worlds.injury import Opening
from tracker.games.savage_worlds.sheet import Fighter, State, Table

ALSO = "Also"
KEEP_TURN = "Keep the turn"


@dataclass(frozen=True, slots=True)
class Action:
    id: str
    label: str
    rule: str
    summary: str
    declare: Callable[[Declaration], Resolve]
    group: str = "Actions"
    possible: Callable[[State, Fighter], object] = lambda *_: True
    """Whether it is worth listing at all."""
    refusal: Callable[[Fighter], Refusal | None] = lambda _: None
    sole: bool = False


def _declare_run(turn: Declaration) -> Resolve:
    def resolve() -> list[Opening]:
        turn.table.retitle("runs")
        movement.run(turn.table, turn.who)
        return []

    return resolve


def _declare_defend(turn: Declaration) -> Resolve:
    def resolve() -> list[Opening]:
        turn.table.retitle("defends")
        shift_parry(turn.table, turn.who, 2, "Defend", "SW-27")
        turn.table.result(f"Parry {total(stats.parry(turn.fighter))}")
        return []

    return resolve


def _declare_full_defense(turn: Declaration) -> Resolve:
    table, who = turn.table, turn.who

    def resolve() -> list[Opening]:
        # Prone is left to the Parry, so that it does not count twice.
        modifiers = (*turn.penalty(), Modifier(2, "Full Defense", "SW-28"))
        usual = total(stats.sheet_parry(turn.fighter))
        plan = stats.trait_roll(turn.fighter, "fighting", "Full Defense", "SW-28", modifiers, usual)
        score = bennies.roll(table, plan)
        value, ends = score.total if score.success else 0, table.state.until_turn_starts(who)
        effect = Effect(kind=stats.FULL_DEFENSE, label="Full Defense", rule="SW-28")
        table.add_effect(who, effect.change(value=value, ends=ends))
        table.result(f"Parry {total(stats.parry(turn.fighter))}")
        return []

    return resolve


def _bleeding(state: State, fighter: Fighter) -> list[str]:
    return [c.id for c in state.combatants if c.condition.bleeding_out and c.id != fighter.id]


def _declare_stabilise(turn: Declaration) -> Resolve:
    table, who = turn.table, turn.who
    side = turn.fighter.side
    dying = sorted(_bleeding(table.state, turn.fighter), key=lambda each: table[each].side != side)
    patient = table.target(who, "Patient", among=dying, default=next(iter(dying), None))

    def resolve() -> list[Opening]:
        table.retitle(f"tends {table[patient].name}")
        plan = stats.trait_roll(turn.fighter, "healing", "Healing", "SW-21", turn.penalty())
        if bennies.roll(table, plan).success:
            injury.stabilise(table, patient)
        else:
            table.result("fails")
        return []

    return resolve


def _unmoved(rule: str, fighter: Fighter) -> Refusal | None:
    return Refusal(rule, "Has moved this turn") if fighter.condition.moved else None


def _holds_someone(state: State, fighter: Fighter) -> bool:
    return any(other.condition.grappled_by == fighter.id for other in state.combatants)


def _has_missile(_: State, fighter: Fighter) -> bool:
    return any(weapon.flies for weapon in fighter.sheet.weapons)


_ATTACKS, _TRICKS, _DEFENCE = "Attacks", "Tricks and tests", "Defence"

ACTIONS = (
    Action(
        "draw",
        "Draw",
        "SW-11",
        "Ready a stowed or dropped weapon",
        ranged.declare_draw,
        possible=lambda _, fighter: ranged.drawable(fighter),
    ),
    Action(
        "reload",
        "Reload",
        "SW-11",
        "Fill a weapon",
        ranged.declare_reload,
        possible=lambda _, fighter: ranged.reloadable(fighter),
    ),
    Action(
        "run", "Run", "SW-11", "Add the running die to Pace", _declare_run, refusal=movement.refusal
    ),
    Action(
        "agility-trick",
        "Agility Trick",
        "SW-33",
        "Foe’s Parry −2; a raise Shakes",
        partial(contests.declare_trick, "agility", "agility-trick"),
        _TRICKS,
    ),
    Action(
        "smarts-trick",
        "Smarts Trick",
        "SW-33",
        "Foe’s Parry −2; a raise Shakes",
        partial(contests.declare_trick, "smarts", "smarts-trick"),
        _TRICKS,
    ),
    Action(
        "intimidation",
        "Intimidate",
        "SW-34",
        "Against Spirit: +2 next; a raise Shakes",
        partial(contests.declare_test_of_will, "intimidation", "spirit"),
        _TRICKS,
    ),
    Action(
        "taunt",
        "Taunt",
        "SW-34",
        "Against Smarts: +2 next; a raise Shakes",
        partial(contests.declare_test_of_will, "taunt", "smarts"),
        _TRICKS,
    ),
    Action("push", "Push", "SW-32", "Shove, bash or knock prone", contests.declare_push, _ATTACKS),
    Action("attack", "Attack", "SW-12", "Fighting against Parry", melee.declare, _ATTACKS),
    Action(
        "shoot",
        "Shoot",
        "SW-13",
        "Shoot or throw, against 4",
        ranged.declare,
        _ATTACKS,
        _has_missile,
    ),
    Action(
        "second-attack",
        "Second attack",
        "SW-11",
        "With the other hand",
        partial(melee.declare, what="Second attack"),
        possible=lambda _, fighter: (
            len(arms.melee_arms(fighter)) + len(ranged.drawable(fighter)) > 1
        ),
    ),
    Action(
        "second-shot",
        "Second shot",
        "SW-11",
        "With the other hand",
        partial(ranged.declare, what="Second shot"),
        possible=lambda _, fighter: len(arms.missiles(fighter)) > 1,
    ),
    Action(
        "reload-after",
        "Reload afterwards",
        "SW-11",
        "Fill the weapon just fired",
        ranged.declare_reload_after,
        possible=lambda _, fighter: any(arm.shots for arm in arms.held(fighter)),
    ),
    Action(
        "grapple",
        "Grapple",
        "SW-31",
        "Hold the foe; a raise Shakes",
        contests.declare_grapple,
        _ATTACKS,
    ),
    Action(
        "crush",
        "Crush",
        "SW-31",
        "Hurt a held foe",
        contests.declare_crush,
        _ATTACKS,
        _holds_someone,
    ),
    Action(
        "stabilise",
        "Stabilise",
        "SW-21",
        "Healing stops Bleeding Out",
        _declare_stabilise,
        possible=_bleeding,
    ),
    Action(
        "escape",
        "Break Free",
        "SW-31",
        "End the grapple; a raise grants a turn",
        contests.declare_escape,
        _DEFENCE,
        lambda _, fighter: fighter.condition.grappled_by,
        sole=True,
    ),
    Action(
        "defend",
        "Defend",
        "SW-27",
        "Parry +2 until the next turn",
        _declare_defend,
        _DEFENCE,
        sole=True,
    ),
    Action(
        "full-defense",
        "Full Defense",
        "SW-28",
        "Fighting +2 becomes Parry; no movement",
        _declare_full_defense,
        _DEFENCE,
        refusal=partial(_unmoved, "SW-28"),
        sole=True,
    ),
    Action(
        "aim",
        "Aim",
        "SW-13",
        "+2 on the next turn’s first shot",
        ranged.declare_aim,
        _ATTACKS,
        _has_missile,
        partial(_unmoved, "SW-13"),
        sole=True,
    ),
)
"""In the order in which they are resolved, unless the GM picks another to go first."""

BY_ID = {action.id: action for action in ACTIONS}
_SECONDS = ("second-attack", "second-shot", "reload-after")
"""Only ever added to another action."""
_PREPARATIONS = ("draw", "reload", "run")


def standalone(state: State, fighter: Fighter) -> Iterator[Action]:
    return (a for a in ACTIONS if a.id not in _SECONDS and a.possible(state, fighter))


def act(first: Action, table: Table, who: str) -> None:
    table.entry(who, first.label)
    turn = Declaration(table, who, [first.id])
    planned = _declare(turn, first)
    keeps = table.toggle(who, KEEP_TURN, turn.actions == ["run"], rule="SW-6", advanced=True)
    if len(turn.actions) > 1:
        table.result(f"{len(turn.actions)} actions at {signed(total(turn.penalty()))}")
    for at, (action, resolve) in enumerate(planned):
        if turn.is_stopped:
            table.note(f"{action.label} is lost", "SW-17")
            continue
        if at:
            table.entry(who, action.label)
        turn.prefix = "" if action is first else action.label
        free_attacks.follow(table, resolve())
    if not turn.acts_again:
        timeline.spend_turn(table, who, keep=keeps)


def _declare(turn: Declaration, first: Action) -> list[tuple[Action, Resolve]]:
    """SW-11. A draw or reload is declared before the attack that may need it."""
    chosen = {first.id, *_ask_others(turn, first)}
    turn.actions += [action.id for action in ACTIONS if action.id in chosen and action is not first]
    plans: dict[str, Resolve] = {}
    readying = [each for each in ("draw", "reload") if each in chosen]
    for action_id in dict.fromkeys((*readying, *turn.actions)):
        action = BY_ID[action_id]
        turn.prefix = "" if action is first else action.label
        plans[action_id] = action.declare(turn)
    order = [action for action in ACTIONS if action.id in plans]
    if len(rolled := [a for a in order if a.id not in (*_PREPARATIONS, "reload-after")]) > 1:
        options = [Option(action.id, action.label) for action in rolled]
        lead = turn.table.option(turn.who, "First", options, rule="SW-11")
        order.sort(key=lambda action: (action.id not in _PREPARATIONS, action.id != lead))
    return [(action, plans[action.id]) for action in order]


def _ask_others(turn: Declaration, first: Action) -> tuple[str, ...]:
    if first.sole:
        return ()
    state, fighter = turn.table.state, turn.fighter
    options = [
        Option(action.id, action.label, "−2 to every action", action.refusal(fighter))
        for action in ACTIONS
        if action is not first and not action.sole and action.possible(state, fighter)
    ]
    return turn.table.several(turn.who, ALSO, options, rule="SW-11")
