"""What a fighter can do with a turn."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.play.offers import Offer
from tracker.engine.play.recorded_calls import recorded
from tracker.engine.state.moves import Move, Refusal, Shortcut
from tracker.engine.text import counted, dotted
from tracker.games.stances import stats, timeline
from tracker.games.stances.injury import ask_roll, last_stands, lose_charges, strike
from tracker.games.stances.sheet import MAX_CHARGES, Stance, State, Table, halves

STANCES = "Stance"


def _target(table: Table, who: str) -> str:
    state = table.state

    def describe(other: str) -> str:
        return f"{state.stance(state[other]).name} · {halves(state[other].condition.hits)} Hits"

    def refusal(other: str) -> Refusal | None:
        if state[other].out:
            return Refusal("ST-09", f"{state[other].name} is down")
        if state[other].side == state[who].side:
            return Refusal("ST-02", f"{state[other].name} is not an enemy")
        return None

    return table.target(who, describe=describe, refusal=refusal)


@recorded
def attack(table: Table, who: str) -> None:
    target = _target(table, who)
    table.entry(who, f"Attack on {table[target].name}")
    timeline.spend_turn(table, who)
    standing = [(a, b) for a, b in ((who, target), (target, who)) if not table[a].out]
    own, opponent = table.state.stance(table[who]), table.state.stance(table[target])
    charges = table[who].condition.charges
    lose_charges(table, who)  # ST-14
    result = table.roll(ask_roll(table, who, "Attack", ("is hit", "both hit", "clean hit")))
    if result.deals:
        damage = stats.blow(own, charges)
        times = f" × {stats.MULTIPLIERS[charges]} for {counted(charges, 'charge')}" * bool(charges)
        table.note(f"{own.name} deals {halves(own.damage)}{times}", "ST-13")
        strike(table, target, damage, own)
    if result.takes:
        damage = stats.return_damage(table.state.settings, own, opponent)
        table.note(f"Return damage {halves(damage)}", "ST-05")
        strike(table, who, damage, opponent)
    last_stands(table, standing)


def _charges_after(state: State, who: str) -> int:
    """ST-11, ST-14, ST-17."""
    charges = state[who].condition.charges
    return min(charges + 1, MAX_CHARGES) if charges else state.stance(state[who]).first_charges


@recorded
def charge(table: Table, who: str) -> None:
    target = _target(table, who)
    table.entry(who, f"Charge against {table[target].name}")
    timeline.spend_turn(table, who)
    was_standing, charges = not table[who].out, _charges_after(table.state, who)
    table.set(who, charges=charges)  # ST-12: gained before the roll
    table.result(counted(charges, "charge"))
    if table.roll(ask_roll(table, who, "Charge", ("is hit", "is hit", "unhurt"))).takes:
        opponent = table.state.stance(table[target])
        table.note(f"A charging fighter takes {opponent.name}’s {halves(opponent.damage)}", "ST-12")
        strike(table, who, opponent.damage, opponent)
        last_stands(table, [(who, target)] if was_standing else [])


def _change_stance(stance: Stance, table: Table, who: str) -> None:
    """ST-21."""
    if table[who].condition.stance == stance.id:
        return
    table.entry(who, f"takes {stance.name} stance")
    if table[who].condition.charges:
        table.note("Changing stance loses all charges", "ST-21")
        table.result("charges lost")
    table.set(who, stance=stance.id, charges=0, tally=0)
    if table.state.stage == "setup":
        table.put(table[who].with_sheet(stance=stance.id))
    elif _takes_a_turn(table.state) and not timeline.turn_refusals(table.state, who):
        timeline.take_floor(table, who)
        table.set_timeline(committed=True)


def _takes_a_turn(state: State) -> bool:
    """Until the first turn is taken, everyone may still settle on a stance."""
    return state.stage == "fighting" and state.timeline.started


def stance_text(stance: Stance) -> str:
    return dotted(
        f"Damage {halves(stance.damage)}",
        f"threshold {halves(stance.threshold)}",
        f"{stance.first_charges} charges at first" if stance.first_charges > 1 else "",
        "rounds Partial Hits" if stance.rounds else "",
        "last stand" if stance.last_stand else "",
    )


def offers(state: State, who: str) -> Iterator[Offer]:
    fighter, refused = state[who], timeline.turn_refusals(state, who)
    stance = state.stance(fighter)
    action = partial(Offer, refusals=refused, quick=True)
    yield action(
        "attack",
        "Attack",
        attack,
        detail=f"deals {halves(stats.blow(stance, fighter.condition.charges))}",
        summary="Hits on 4-6; is hit back on 1-5",
        rule="ST-04",
    )
    yield action(
        "charge",
        "Charge",
        charge,
        detail=f"to × {stats.MULTIPLIERS[_charges_after(state, who)]}",
        summary="Builds a blow; is hit on 1-5",
        rule="ST-11",
    )
    yield action(
        "pass",
        "Pass",
        timeline.pass_turn,
        detail="loses charges" if fighter.condition.charges else "no roll",
        summary="Gives up the turn and any charges",
        rule="ST-14",
        instant=True,
    )
    yield Offer("go", "Go Next", timeline.take_floor, refusals=refused, instant=True, listed=False)
    if not _takes_a_turn(state):
        refused = ()
    elif state.settings.stances_locked:
        refused = (Refusal("ST-21", "Stances are locked once the first turn is taken"), *refused)
    for other in state.tables.stances:
        yield Offer(
            f"stance:{other.id}",
            other.name,
            partial(_change_stance, other),
            STANCES,
            summary=stance_text(other),
            rule="ST-21",
            refusals=() if other is stance else refused,
            instant=True,
            current=other is stance,
            anytime=True,
        )


def cut_in(state: State, who: str) -> Shortcut | None:
    """ST-02: the GM picks who goes next."""
    return None if timeline.turn_refusals(state, who) else Shortcut("Go next", Move(who, "go"))
