"""First Aid, once the fight is over (GP-30)."""

from collections.abc import Iterator

from tracker.engine.dice.rolls import SumRoll
from tracker.engine.play.offers import Offer
from tracker.engine.state.modifiers import Modifier, nonzero
from tracker.engine.state.moves import Refusal
from tracker.engine.text import number
from tracker.games.gurps.model.sheet import MAX_TECH_LEVEL, Fighter, State, Table
from tracker.games.gurps.rules import acting, healing, injury, roll_names, stats

_SKILL, _DEFAULT, _BOTCHED = "First Aid", -4, 2
_ADDS = (-4, -4, -3, -3, -2, -2, -1, -1, 0, 1)
"""To its die, by tech level."""


def _beyond_help(patient: Fighter) -> Refusal | None:
    now = patient.condition
    if now.status == "dead":
        return Refusal("GP-30", f"{patient.name} is dead")
    if now.bandaged:
        return Refusal("GP-30", f"{patient.name} has had First Aid")
    return Refusal("GP-30", f"{patient.name} is unhurt") if now.hp >= patient.sheet.max_hp else None


def _patients(state: State, medic: Fighter) -> list[str]:
    """His own side first, and the worst hurt of them."""
    hurt = (each for each in state.combatants if _beyond_help(each) is None)
    return [f.id for f in sorted(hurt, key=lambda f: (f.side != medic.side, f.condition.hp))]


def offers(state: State, fighter: Fighter) -> Iterator[Offer]:
    if state.stage == "over" and not fighter.out and _patients(state, fighter):
        yield acting.offer("first-aid", _treat, detail=f"at {_level(fighter).value}")


def _level(medic: Fighter) -> Modifier:
    return stats.skill_or(medic, _SKILL, medic.sheet.iq + _DEFAULT, "GP-30", "iq")


def _treat(table: Table, who: str) -> None:
    state, medic = table.state, table[who]
    among = _patients(state, medic)
    patient = table.target(
        who,
        "patient",
        "Patient",
        among=among,
        default=among[0],
        describe=lambda each: (
            f"HP {number(state[each].condition.hp)} of {state[each].sheet.max_hp}"
        ),
        refusal=lambda each: _beyond_help(state[each]),
    )
    table.entry(who, f"First Aid on {table[patient].name}")
    table.set(patient, bandaged=True)
    if table.toggle(who, "only-a-bandage", "Only a bandage", rule="GP-30"):
        healing.heal(table, patient, 1)
        return
    usual = state.settings.tech_level
    tech = table.amount(who, "tech-level", "Tech level", 0, MAX_TECH_LEVEL, usual, rule="GP-30")
    adds, level = _ADDS[min(tech, len(_ADDS) - 1)], _level(medic)
    check = table.roll(stats.resistance(medic, roll_names.named_for(level), "GP-30", level))
    if check.fumble:
        injury.lose_hp(table, patient, _BOTCHED)
    elif check.critical_success:
        healing.heal(table, patient, 6 + adds)
    elif check.success:
        lines = nonzero(Modifier(adds, f"Tech level {tech}", "GP-30"))
        plan = SumRoll(who=who, id="healing", what="Healing", rule="GP-30", modifiers=lines)
        healing.heal(table, patient, max(table.roll(plan).total, 1))
    else:
        table.result("only the bandage helps")
        healing.heal(table, patient, 1)
