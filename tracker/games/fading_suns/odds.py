"""The odds of a blow, stage by stage: the defence, the follow-up, the shield and the armour."""

from collections.abc import Hashable, Iterator, Mapping
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.dice import chances
from tracker.engine.dice.chances import chance_of, merged
from tracker.engine.dice.rolls import Roll
from tracker.engine.game import Calculators
from tracker.engine.odds.enumeration import Enumeration, Path, Work
from tracker.engine.odds.figures import (
    ANY_LANDS,
    DROPS,
    LANDS,
    SUCCEEDS,
    WOUNDS,
    Events,
    Ladder,
    Level,
    Odds,
    at_least_one,
    figures,
    happened,
    possible,
)
from tracker.engine.play.questions import Choice
from tracker.games.fading_suns import blows, damage, defences, injury, rolls
from tracker.games.fading_suns.blows import Blow
from tracker.games.fading_suns.follow_ups import Hit
from tracker.games.fading_suns.house import flurry
from tracker.games.fading_suns.repertoire import Use
from tracker.games.fading_suns.rolls import EffectRoll, GoalRoll, Points, Victory
from tracker.games.fading_suns.sheet import Fighter, State
from tracker.games.fading_suns.stats import Modifiers

GRABS, FLOORS, DISARMS, WINS = "Grabs", "Floors", "Disarms", "Wins"
_Scales = Enumeration[State, Fighter]
_Path = Path[State, Fighter]


class _Met(Struct, frozen=True):
    """An attack against its defence."""

    table: _Path
    guard: defences.Guard | None
    succeeds: float
    wins: Mapping[Victory, float]


def _alike(plan: Roll[Any], outcome: Any) -> Hashable:
    return plan.passes(outcome) if isinstance(plan, GoalRoll) else int(outcome.total)


def _meet(enumeration: _Scales, table: _Path, blow: Blow) -> Work[_Met]:
    action, attacker = blow.use.action, blow.attacker
    results = enumeration.outcomes(enumeration.modified(blows.attack_plan(table.state, blow)))
    guard = defences.declare(table, blow.target, attacker.id, action)
    stopping: Mapping[int, float] = {0: 1.0}
    if guard is not None:
        stopping = yield from enumeration.walk(
            lambda path: defences.stopping_power(
                path, guard, defences.roll(path, guard, attacker), action
            ),
            lambda path: int(path.value),
            start=table,
            alike=lambda _, result: result.resists,
        )
    pairs = ((rolls.victory(a, b), p * q) for a, p in results for b, q in stopping.items())
    # FS-35: only a throw that may go unresisted cares how many successes made up the VP.
    counts = action.follow_up == "throw" and guard is None
    wins = merged((w if counts else Victory(1, w.vp, w.grazed), p) for w, p in pairs if w)
    return _Met(table, guard, sum(p for result, p in results if result.successes), wins)


def _blow(enumeration: _Scales, blow: Blow) -> Work[Odds]:
    met = yield from _meet(enumeration, enumeration.table(), blow)
    before, who = met.table.state, blow.attacker.id
    foe, guard = before[blow.target], met.guard

    def verdict(path: _Path) -> tuple[Events, Roll[Any] | None]:
        now = path[foe.id]
        events = {
            GRABS: path[who].condition.grip not in (None, before[who].condition.grip),
            FLOORS: now.condition.prone > foe.condition.prone,
            DISARMS: sum(a.in_hand for a in now.arms) < sum(a.in_hand for a in foe.arms),
        }
        return happened(events), path.stopped_at

    landed: list[tuple[tuple[Events, Roll[Any] | None], float]] = []
    for won, p in met.wins.items():
        hit = Hit(blow.attacker, foe.id, blow.use, won, blow.penalties, guard is not None)
        ends = yield from enumeration.walk(
            partial(_land, blow, hit), verdict, start=met.table, alike=_alike, until=_is_damage
        )
        landed += ((end, p * q) for end, q in ends.items())
    found = {SUCCEEDS: met.succeeds, LANDS: sum(met.wins.values())}
    found |= possible(merged((events, p) for (events, _), p in landed), GRABS, FLOORS, DISARMS)
    plans = merged((plan, p) for (_, plan), p in landed if isinstance(plan, EffectRoll))
    if plans and not foe.down:
        found |= yield from _harm(enumeration, met.table, who, foe.id, plans, blow.use)
    defends = f"{guard.plan.what}, {guard.plan.call}" if guard else "no defence"
    alone = ("This blow alone.",) * (blow.use.action.special == "double")
    return Odds(f"vs {foe.name}", found, (f"{foe.name}: {defends}.", *alone))


def _land(blow: Blow, hit: Hit, path: _Path) -> None:
    blows.land(path, blow, hit)


def _is_damage(path: _Path, plan: Roll[Any]) -> bool:
    return isinstance(plan, EffectRoll)


def _points(
    enumeration: _Scales, plan: EffectRoll, *, leaks: bool
) -> Iterator[tuple[Points, float]]:
    """FS-29: with a blaster, half the faces that score also go through a shield."""
    for points, p in enumeration.outcomes(plan):
        if not leaks:
            yield points, p
            continue
        for ones, q in chances.successes(
            points.total - plan.vp, ((True, False), (False, False))
        ).items():
            yield Points(points.total, (1,) * ones), p * q


def _harm(
    enumeration: _Scales,
    table: _Path,
    who: str,
    target: str,
    plans: Mapping[EffectRoll, float],
    use: Use | None,
) -> Work[dict[str, float]]:
    foe = table[target]
    leaks = damage.is_blaster(use) and injury.working_shield(foe) is not None
    rolled = merged(
        (points, p * q)
        for plan, p in plans.items()
        for points, q in _points(enumeration, plan, leaks=leaks)
    )
    yield
    left = merged(
        (injury.past_shield(enumeration.table(table), target, points, blaster=leaks), p)
        for points, p in rolled.items()
    )

    def verdict(path: _Path) -> Events:
        vitality = path[target].condition.vitality
        return happened({WOUNDS: vitality < foe.condition.vitality, DROPS: not vitality})

    ends = yield from enumeration.walk(
        lambda path: damage.bite(path, who, target, path.one_of(left), use),
        verdict,
        start=table,
        until=lambda path, _: not path[target].condition.vitality,
    )
    return figures(ends, WOUNDS, DROPS)


def _squeeze(
    enumeration: _Scales, who: str, target: str, dice: Modifiers, hit: Victory
) -> Work[Odds | None]:
    """FS-36: a grip's damage needs no roll to hit."""
    table, foe = enumeration.table(), enumeration.state[target]
    if foe.down:
        return None
    plan = enumeration.modified(damage.pulled_plan(table, who, dice, hit, None))
    found = yield from _harm(enumeration, table, who, target, {plan: 1.0}, None)
    return Odds(f"vs {foe.name}", found, ("This squeeze alone.",))


def _flurry(enumeration: _Scales, who: str) -> Work[Odds | None]:
    """FS-16: a defence is paid for before any roll, so misses lead to the very same punches."""
    missing = enumeration.table()
    flurry.flurry(missing, who)
    punches = [call for call in missing.recorded_calls if call.rule is blows.strike]
    if not punches:
        return None
    landing = []
    for punch in punches:
        own = replace(enumeration, call=punch)
        met = yield from _meet(own, own.table(), *punch.arguments)
        landing.append(sum(met.wins.values()))
    found = {ANY_LANDS: at_least_one(landing)}
    if not enumeration.wants(LANDS):
        return Odds("", found)
    first = yield from _blow(replace(enumeration, call=punches[0]), *punches[0].arguments)
    assumes = (*first.assumes, f"The first punch alone, but for “{ANY_LANDS}”. No Riposte.")
    return Odds(
        first.subject, {**first.figures, **found}, assumes, tuple(_punches(enumeration, who))
    )


def _punches(enumeration: _Scales, who: str) -> Iterator[Ladder]:
    if chip := enumeration.question(Choice, who, "Punches"):
        levels = (Level(o.label, {chip.key: o.id}, o.id == chip.value) for o in chip.options)
        yield Ladder(chip.label, (ANY_LANDS,), tuple(levels))


def _contest(enumeration: _Scales, own: GoalRoll, against: GoalRoll) -> Work[Odds]:
    ends = yield from enumeration.walk(
        lambda path: rolls.contest(path, own, against), lambda path: path.value
    )
    found = {
        SUCCEEDS: chance_of(ends, lambda end: end.succeeded),
        WINS: chance_of(ends, lambda end: end.won),
    }
    foe = enumeration.state[against.who].name
    return Odds(f"vs {foe}", found, (f"{foe}: {against.what}, {against.call}.",))


CALCULATORS: Calculators = {
    blows.strike: _blow,
    flurry.flurry: _flurry,
    damage.squeeze: _squeeze,
    rolls.contest: _contest,
}
