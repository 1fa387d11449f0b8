"""Declaring a Fighting attack, with its forms: Wild, Rapid, Frenzy, Sweep and Flurry."""

from collections.abc import Iterator
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.play.questions import Option
from tracker.engine.play.targets import TARGET
from tracker.engine.state.modifiers import Modifier, nonzero
from tracker.engine.state.moves import Refusal
from tracker.games.savage_worlds.attack import approach, called_shots, free_attacks
from tracker.games.savage_worlds.attack.declare import (
    Declaration,
    Resolve,
    ask_drop,
    ask_gangers,
    shift_parry,
)
from tracker.games.savage_worlds.attack.plan import Strike, attack_roll, melee_mark
from tracker.games.savage_worlds.attack.resolve import resolve_attack
from tracker.games.savage_worlds.house.levels import learned, level
from tracker.games.savage_worlds.house.scissors import FLURRY
from tracker.games.savage_worlds.model.edges import FRENZY, SWEEP
from tracker.games.savage_worlds.model.sheet import Fighter, mark_used
from tracker.games.savage_worlds.rules import position, wielding
from tracker.games.savage_worlds.rules.injury import Opening
from tracker.games.savage_worlds.rules.rolls import TraitRoll

FORMS = "Several strikes"
WILD_ATTACK = "Wild Attack"
TARGETS = (TARGET, *(f"{n} target" for n in ("Second", "Third", "Fourth", "Fifth", "Sixth")))
"""A chip for each die of an action."""


class Form(Struct, frozen=True):
    """A way to strike more than once in one action."""

    id: str
    label: str
    rule: str
    summary: str
    most_dice: int
    refusal: Refusal | None = None


def forms(fighter: Fighter) -> Iterator[Form]:
    if FLURRY in learned(fighter):
        off = None if level(fighter, FLURRY) else Refusal(FLURRY.rule, "Flurry is not active")
        yield Form(FLURRY.id, FLURRY.name, FLURRY.rule, "Two or three Fighting dice", 3, off)
    for edge, dice in ((FRENZY, 2), (SWEEP, 1)):
        if held := fighter.sheet.edge(edge):
            yield Form(edge.id(), edge.name, edge.rule, edge.summaries[held - 1], dice)
    yield Form("rapid", "Rapid Attack", "SW-26", "Up to three dice at −4; Parry −2", 3)


def flurry_penalty(fighter: Fighter, dice: int) -> int:
    """SW-114."""
    return (-1 if dice < 3 else -3) + (level(fighter, FLURRY) > 1)


def form_modifiers(fighter: Fighter, chosen: list[str]) -> tuple[Modifier, ...]:
    clumsy_sweep = SWEEP.id() in chosen and fighter.sheet.edge(SWEEP) < 2
    return nonzero(
        Modifier(-4 * ("rapid" in chosen), "Rapid Attack", "SW-26"),
        Modifier(-2 * clumsy_sweep, SWEEP.name, SWEEP.rule),
        free_attacks.frenzy_penalty(fighter),
    )


def declare(turn: Declaration, what: str = "Attack") -> Resolve:
    table, who, fighter = turn.table, turn.who, turn.fighter
    targets = [turn.target()]
    stowed = [a for a in wielding.weapons(fighter) if a.weapon.kind == "melee" and not a.in_hand]
    wielded = turn.choose_weapon([*wielding.melee_weapons(fighter), *stowed])
    if turn.wild is None:
        turn.wild = table.toggle(who, WILD_ATTACK, WILD_ATTACK, rule="SW-25")
    chosen = _ask_forms(turn)
    targets = _ask_targets(turn, chosen, targets[0])
    called = called_shots.ask_called_shot(table, who, turn.label(called_shots.CALLED_SHOT))
    drop = ask_drop(table, who, turn.label("The Drop"))
    strike = Strike(who, wielded, called=called, drop=drop, wild=turn.wild)
    return partial(_resolve, turn, strike, what, chosen, targets)


def _ask_forms(turn: Declaration) -> list[Form]:
    known = list(forms(turn.fighter))
    options = [Option(form.id, form.label, form.summary, form.refusal) for form in known]
    ids = turn.table.several(turn.who, turn.label(FORMS), turn.label(FORMS), options, advanced=True)
    chosen = [form for form in known if form.id in ids]
    for form in chosen:
        turn.add_form(form.label)
        mark_used(turn.table, turn.who, form.id)
    return chosen


def _ask_targets(turn: Declaration, chosen: list[Form], first: str) -> list[str]:
    """One for each die (SW-7), or for a Sweep everyone adjacent, friends too (SW-41)."""
    table, who, ids = turn.table, turn.who, [form.id for form in chosen]
    dice = max((form.most_dice for form in chosen), default=1)
    if dice > 2:
        usual = 3 if "rapid" in ids else 2
        dice = table.amount(
            who, turn.label("Dice"), turn.label("Dice"), 2, 3, usual, rule=chosen[0].rule
        )
    if FLURRY.id in ids:
        turn.flurry = flurry_penalty(turn.fighter, dice)
    if SWEEP.id() not in ids:
        return [first, *(turn.target(chip, first) for chip in TARGETS[1:dice])]
    others = [
        Option(c.id, c.name, once=True) for c in table.state.standing() if c.id not in (who, first)
    ]
    near = table.state.engaged_with(who)
    return [
        first,
        *table.several(
            who,
            turn.label("Also adjacent"),
            turn.label("Also adjacent"),
            others,
            near,
            rule="SW-41",
        ),
    ]


def _resolve(
    turn: Declaration, strike: Strike, what: str, chosen: list[Form], targets: list[str]
) -> list[Opening]:
    table, who, ids = turn.table, turn.who, [form.id for form in chosen]
    foes = list(dict.fromkeys(targets))
    name = chosen[0].label if chosen else WILD_ATTACK if strike.wild else "Attack"
    name = "Disarm" if strike.called is called_shots.DISARM else name
    table.retitle(f"{name} on {', '.join(table[foe].name for foe in foes)}")
    if all(map(turn.has_fallen, foes)):
        table.result("already down")
        return []
    reach, others = wielding.reach(turn.fighter, strike.wielded), dict[str, int]()
    arrivals: list[Opening] = []
    for foe in foes:
        arrivals += [] if turn.is_stopped else approach.move_into_reach(table, who, foe, reach)
    for foe in foes:
        chip = turn.label("Others adjacent") + (f" to {table[foe].name}" if foe != foes[0] else "")
        others[foe] = ask_gangers(table, who, foe, chip)
        position.ask_light(table, foe)

    def plan() -> TraitRoll:
        marks = [melee_mark(table.state, strike, foe, others[foe]) for foe in targets]
        modifiers = (*turn.penalty(), *form_modifiers(turn.fighter, ids))
        roll = attack_roll(turn.fighter, strike, what, marks, modifiers)
        return replace(roll, shared=SWEEP.id() in ids)

    if arrivals:
        table.preview(plan())
    if not arrives(turn, arrivals):
        return []
    if strike.wild:
        shift_parry(table, who, -2, WILD_ATTACK, "SW-25")
    if "rapid" in ids:
        shift_parry(table, who, -2, "Rapid Attack", "SW-26")
    return resolve_attack(table, strike, plan(), targets)


def arrives(turn: Declaration, arrivals: list[Opening]) -> bool:
    """SW-38: whether the actor can still act after the free attacks that moving in invites."""
    free_attacks.follow(turn.table, arrivals)
    if turn.is_stopped:
        turn.table.note("Stopped before the action could be taken", "SW-17")
        turn.table.result("the action is lost")
    return not turn.is_stopped
