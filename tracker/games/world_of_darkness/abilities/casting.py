"""Using a power: the turn's one action, and a roll that may be an attack."""

from msgspec.structs import replace

from tracker.engine.abilities.resolving import plain_cast
from tracker.engine.abilities.rules import ACTION, AnyRules, Play, Range
from tracker.engine.abilities.use import FAILURE, Casting, Degree, Use
from tracker.engine.play.targets import TARGET
from tracker.engine.state.abilities import Power
from tracker.engine.state.modifiers import Modifier, nonzero
from tracker.engine.state.moves import NOBODY, Move, Refusal, Shortcut
from tracker.engine.text import counted
from tracker.games.world_of_darkness.abilities import traits
from tracker.games.world_of_darkness.attack import resolve
from tracker.games.world_of_darkness.attack.situation import ask_situation
from tracker.games.world_of_darkness.model.gear import MAX_RATING, MAX_YARDS, Kind, Weapon
from tracker.games.world_of_darkness.model.sheet import SUBMISSION, State, Table
from tracker.games.world_of_darkness.rules import acting, moving, rolls
from tracker.games.world_of_darkness.rules.strike import REACH, Strike
from tracker.games.world_of_darkness.rules.wielding import Wielded

RANGES = (
    Range("touch", "touch"),
    Range("thrown", "thrown"),
    Range("sight", "in sight"),
    Range("yards", "{} yards"),
)
_ATTACKS_AS: dict[str, Kind] = {"thrown": "thrown", "sight": "crossbow", "yards": "crossbow"}
"""A crossbow, because that is a shot to which no rule about bullets applies (WD-41)."""


def refusal(state: State, who: str, power: Power) -> Refusal | None:
    """A grappler may use a power, though not to attack (WD-23, WD-24)."""
    if power.trigger != ACTION:
        return None
    return (acting.grapple_refusal if power.is_attack else acting.immobilized_refusal)(state[who])


def around_action(table: Table, use: Use, play: Play) -> None:
    """The action is spent first, since a submission hold may fell them as they try (WD-88)."""
    who, roll = use.who, use.power.roll
    physical = table[who].has(SUBMISSION) and table.toggle(
        who, "physical", "Physical", not roll.trait or traits.is_physical(roll), rule="WD-88"
    )
    if acting.spend_action(table, who, physical=physical):
        play(())


def is_attack(use: Use) -> bool:
    return use.power.is_attack and bool(use.power.roll.trait) and use.who != NOBODY


def cast(rules: AnyRules, table: Table, use: Use) -> Casting:
    if is_attack(use) and use.targets:
        return _attack(table, use)
    casting = plain_cast(rules, table, use)
    if (rolled := casting.degree.own) and (rolled.successes or rolled.dramatic):
        table.result(
            counted(rolled.successes, "success", "successes")
            if rolled.successes
            else rolled.verdict
        )
    return casting


def strike_of(table: Table, use: Use, target: str) -> Strike:
    """The power as a weapon with no range bands, whose AP is that of its damage."""
    power = use.power
    yards = power.range if power.range_kind == "yards" else MAX_YARDS
    weapon = Weapon(
        name=power.name,
        kind=_ATTACKS_AS.get(power.range_kind, "melee"),
        piercing=min(max((each.pierce for each in power.outcomes), default=0), MAX_RATING),
        short=yards,
        medium=yards,
        long=yards,
    )
    return Strike(table[use.who], table[target], Wielded(weapon), rule=power.rule or "WD-9")


def spread(use: Use) -> tuple[Modifier, ...]:
    """Each roll of an attack on several takes minus their number, as a burst's does (WD-17)."""
    count = len(use.targets)
    return nonzero(Modifier(-count * (count > 1), "Several targets", "WD-17"))


def _attack(table: Table, use: Use) -> Casting:
    """A roll for each target."""
    who = use.who
    first = strike_of(table, use, use.targets[0])
    if first.is_close and use.as_action and first.target.id != who:
        run = Shortcut("Run", Move(who, "run", {TARGET: first.target.id}))
        moving.close_in(table, who, first.target.id, REACH, charging=False, remedy=run)
    pool = (*traits.ask_pool(table, who, use.power.roll), *use.modifiers, *spread(use))
    strikes = [replace(strike_of(table, use, each), power=pool) for each in use.targets]
    degrees: list[tuple[str, Degree]] = []
    is_stopped = False
    for number, strike in enumerate(ask_situation(table, strikes), 1):
        degree = FAILURE
        if not is_stopped:
            degree, is_stopped = _roll(table, strike, number)
        degrees.append((strike.target.id, degree))
    return Casting(max((each for _, each in degrees), key=lambda d: d.successes), tuple(degrees))


def _roll(table: Table, strike: Strike, number: int) -> tuple[Degree, bool]:
    """How it went, and whether a response has put an end to the action (WD-59)."""
    landed = [0]
    noting = replace(strike, hit=lambda table, strike, successes: landed.append(successes))
    is_bound = resolve.roll_prepared(table, resolve.prepare(table, noting, number=number))
    if landed[-1]:
        table.result(f"hits {strike.target.name}")
    return traits.degree_of(rolls.Result(landed[-1])), is_bound or table[strike.attacker.id].out
