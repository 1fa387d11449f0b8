"""First aid, and putting out someone who is burning."""

from tracker.engine.state.moves import Refusal
from tracker.games.fading_suns.model.sheet import Fighter, State, Table
from tracker.games.fading_suns.rules import feats, injury, paying


def _needless(patient: Fighter) -> Refusal | None:
    """Why first aid can do nothing for them (FP-12)."""
    now = patient.condition
    if now.health == "dying":
        return None
    if now.health == "dead":
        return Refusal("FS-31", f"{patient.name} is dead")
    if now.had_first_aid:
        return Refusal("FP-12", f"{patient.name} has had first aid in this fight")
    is_whole = now.vitality >= patient.sheet.vitality and not patient.down
    return Refusal("FP-12", f"{patient.name} is unhurt") if is_whole else None


def patients(state: State, who: str) -> list[str]:
    """Their own side first, and there the dying and then the worst hurt."""
    side = state[who].side
    needy = [
        each
        for each in state.combatants
        if (each.down or each.condition.vitality < each.sheet.vitality) and not _needless(each)
    ]
    needy.sort(key=lambda f: (f.side != side, f.condition.health != "dying", f.condition.vitality))
    return [each.id for each in needy]


def first_aid(table: Table, who: str) -> None:
    """It makes the dying stable, or gives back 1 Vitality once a fight (FP-12, FS-31)."""
    cost, state = paying.ask_cost(table, who), table.state
    among = patients(state, who)
    patient = table.target(
        who,
        "patient",
        "Patient",
        among=among,
        default=among[0],
        refusal=lambda other: _needless(state[other]),
    )
    with paying.acting(table, who, cost, f"First aid for {table[patient].name}"):
        check = feats.ask_check(table, who, ("wits", "remedy"))
        if not feats.roll_feat(table, who, cost.penalties, check):
            return
        if table[patient].condition.health in ("dying", "dead"):
            table.set(patient, health="stable", dies_after=0)
            table.result("stable")
        else:
            table.set(patient, had_first_aid=True)
            injury.treat(table, patient, 1)


def burning(state: State, who: str) -> list[str]:
    """Themselves first, and then their own side."""
    alight = [
        each
        for each in state.combatants
        if each.condition.burning_since is not None and each.condition.health != "dead"
    ]
    alight.sort(key=lambda each: (each.id != who, each.side != state[who].side))
    return [each.id for each in alight]


def put_out(table: Table, who: str) -> None:
    """Anyone's action ends burning (FP-11)."""
    cost, among = paying.ask_cost(table, who), burning(table.state, who)

    def refusal(other: str) -> Refusal | None:
        return None if other in among else Refusal("FP-11", f"{table[other].name} is not burning")

    other = table.target(who, "on", "On", among=among, default=among[0], refusal=refusal)
    headline = "puts out the flames" + f" on {table[other].name}" * (other != who)
    with paying.acting(table, who, cost, headline):
        table.note("An action ends burning", "FP-11")
        table.set(other, burning_since=None)
