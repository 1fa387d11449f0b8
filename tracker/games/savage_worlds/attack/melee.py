"""Declaring a Fighting attack, with its forms: Wild, Rapid, Frenzy, Sweep and Flurry."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from tracker.engine.play.questions import Option
from tracker.engine.state.modifiers import Modifier, nonzero
from tracker.engine.state.moves import Refusal
from tracker.games.savage_worlds.attack import approach, free_attacks
from tracker.games.savage_worlds.attack.declare import (
    DICE,
    OTHERS_ADJACENT,
    RAPID,
    Declaration,
    Form,
    Resolve,
    ask_gangers,
    shift_parry,
)
from tracker.games.savage_worlds.attack.plan import DISARM, Strike, attack_roll, melee_mark
from tracker.games.savage_worlds.attack.resolve import resolve_attack
from tracker.games.savage_worlds.house.abilities import FLURRY
from tracker.games.savage_worlds.house.levels import learned, level
from tracker.games.savage_worlds.model.edges import FRENZY, SWEEP
from tracker.games.savage_worlds.model.sheet import Fighter, mark_used
from tracker.games.savage_worlds.rules import mounts, position, roll_names, stats, wielding
from tracker.games.savage_worlds.rules.injury import Opening
from tracker.games.savage_worlds.rules.roll_names import RollName
from tracker.games.savage_worlds.rules.rolls import TraitRoll

FORMS, WILD_ATTACK = "several-strikes", "wild-attack"


def forms(fighter: Fighter) -> Iterator[Form]:
    if FLURRY in learned(fighter):
        off = None if level(fighter, FLURRY) else Refusal(FLURRY.rule, "Flurry is not active")
        yield Form(FLURRY.id, FLURRY.name, FLURRY.rule, "Two or three Fighting dice", 3, off)
    for edge, dice in ((FRENZY, 2), (SWEEP, 1)):
        if held := fighter.edge(edge):
            yield Form(edge.id, edge.name, edge.rule, edge.summaries[held - 1], dice)
    yield RAPID


def flurry_penalty(fighter: Fighter, dice: int) -> int:  # SW-114
    return (-1 if dice < 3 else -3) + (level(fighter, FLURRY) > 1)


def form_modifiers(fighter: Fighter, chosen: list[str]) -> tuple[Modifier, ...]:
    clumsy_sweep = SWEEP.id in chosen and fighter.edge(SWEEP) < 2
    return nonzero(
        Modifier(-4 * (RAPID.id in chosen), RAPID.label, RAPID.rule),
        Modifier(-2 * clumsy_sweep, SWEEP.name, SWEEP.rule),
        free_attacks.frenzy_penalty(fighter),
    )


def declare(turn: Declaration, name: RollName = roll_names.ATTACK) -> Resolve:
    table, who, fighter = turn.table, turn.who, turn.fighter
    targets = [turn.target()]
    stowed = [a for a in wielding.weapons(fighter) if a.weapon.kind == "melee" and not a.is_ready]
    wielded = turn.choose_weapon([*wielding.melee_weapons(fighter), *stowed])
    if turn.wild is None:
        turn.wild = table.toggle(who, WILD_ATTACK, "Wild Attack", rule="SW-25")
    chosen = _ask_forms(turn)
    targets = _ask_targets(turn, chosen, targets[0])
    strike = turn.strike(wielded)
    if table.toggle(who, *turn.chip("non-lethal", "Non-lethal"), rule="SP-18", advanced=True):
        flat = Modifier(-1 * wielded.weapon.blade, "Non-lethal, with a blade", "SP-18")
        strike = replace(strike, non_lethal=True, to_hit=nonzero(flat))
    return partial(_resolve, turn, strike, name, chosen, targets)


def _ask_forms(turn: Declaration) -> list[Form]:
    known = list(forms(turn.fighter))
    options = [Option(form.id, form.label, form.summary, form.refusal) for form in known]
    ids = turn.table.several(turn.who, *turn.chip(FORMS, "Several strikes"), options, advanced=True)
    chosen = [form for form in known if form.id in ids]
    for form in chosen:
        turn.add_form(form)
        mark_used(turn.table, turn.who, form.id)
    return chosen


def _ask_targets(turn: Declaration, chosen: list[Form], first: str) -> list[str]:
    """One for each die (SW-7), or for a Sweep everyone adjacent, friends too (SW-41)."""
    table, who, ids = turn.table, turn.who, [form.id for form in chosen]
    dice = max((form.most_dice for form in chosen), default=1)
    if dice > 2:
        usual = 3 if RAPID.id in ids else 2
        dice = table.amount(who, *turn.chip(DICE, "Dice"), 2, 3, usual, rule=chosen[0].rule)
    if FLURRY.id in ids:
        turn.flurry = flurry_penalty(turn.fighter, dice)
    if SWEEP.id not in ids:
        return turn.targets(first, dice)
    others = [
        Option(c.id, c.name, once=True) for c in table.state.standing() if c.id not in (who, first)
    ]
    near = table.state.engaged_with(who)
    chip = turn.chip("also-adjacent", "Also adjacent")
    return [first, *table.several(who, *chip, others, near, rule="SW-41")]


def _resolve(
    turn: Declaration, strike: Strike, roll_name: RollName, chosen: list[Form], targets: list[str]
) -> list[Opening]:
    table, who, ids = turn.table, turn.who, [form.id for form in chosen]
    foes = list(dict.fromkeys(targets))
    name = chosen[0].label if chosen else "Wild Attack" if strike.wild else "Attack"
    name = "Disarm" if strike.called is DISARM else name
    if not turn.opens(f"{name} on", *foes):
        return []
    reach, others = wielding.reach(turn.fighter, strike.wielded), dict[str, int]()
    was_engaged = position.is_engaged(table.state, who, foes[0])
    arrivals: list[Opening] = []
    for foe in foes:
        arrivals += [] if turn.is_stopped else approach.move_into_reach(table, who, foe, reach)
    for foe in foes:
        id, label = turn.chip(*OTHERS_ADJACENT)
        if foe != foes[0]:
            id, label = f"{id}-to-{foe}", f"{label} to {table[foe].name}"
        others[foe] = ask_gangers(table, who, foe, id, label)
        position.ask_light(table, foe)
    if turn.fighter.effect(stats.MOUNTED):
        strike = _ask_charge(turn, strike, was_engaged=was_engaged)

    def plan() -> TraitRoll:
        marks = [melee_mark(table.state, strike, foe, others[foe]) for foe in targets]
        modifiers = (*turn.penalty(), *form_modifiers(turn.fighter, ids))
        roll = attack_roll(turn.fighter, strike, roll_name, marks, modifiers)
        return replace(roll, shared=SWEEP.id in ids)

    if arrivals:
        table.preview(plan())
    if not arrives(turn, arrivals):
        return []
    if strike.wild:
        shift_parry(table, who, -2, "Wild Attack", "SW-25")
    if RAPID.id in ids:
        shift_parry(table, who, -2, RAPID.label, RAPID.rule)
    return resolve_attack(table, strike, plan(), targets)


def _ask_charge(turn: Declaration, strike: Strike, *, was_engaged: bool) -> Strike:  # SP-19
    usual = not was_engaged and turn.fighter.condition.moved >= mounts.CHARGE_INCHES
    chip = turn.chip("charge", f"Charges {mounts.CHARGE_INCHES}″")
    if not turn.table.toggle(turn.who, *chip, usual, rule=mounts.RULE, once=True):
        return strike
    return replace(strike, charging=True, to_damage=(Modifier(4, "Charge", mounts.RULE),))


def arrives(turn: Declaration, arrivals: list[Opening]) -> bool:
    """Whether the actor can still act after the free attacks that moving in invites (SW-38)."""
    free_attacks.follow(turn.table, arrivals)
    if turn.is_stopped:
        turn.table.note("Stopped before the action could be taken", "SW-17")
        turn.table.result("the action is lost")
    return not turn.is_stopped
