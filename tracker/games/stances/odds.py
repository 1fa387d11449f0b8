"""The odds of an attack or a charge. Each is short enough to walk whole, last stands and all."""

from collections.abc import Callable, Hashable
from functools import partial

from tracker.engine.abilities import resolving
from tracker.engine.dice.rolls import Roll
from tracker.engine.game import Calculators
from tracker.engine.odds.enumeration import Enumeration, Path, Work
from tracker.engine.odds.figures import (
    DROPS,
    HITS,
    WOUNDS,
    Events,
    Odds,
    figures,
    happened,
    possible,
)
from tracker.engine.odds.powers import of_power
from tracker.engine.play.questions import Target
from tracker.engine.play.targets import TARGET
from tracker.games.stances import actions
from tracker.games.stances.model import Fighter, State, Table
from tracker.games.stances.rules import Result, blow_bonuses

IS_HIT, KEEPS_CHARGES, FALLS = "Is hit", "Keeps charges", "Is dropped"


def _alike(plan: Roll[Result], result: Result) -> Hashable:
    return result.deals, result.takes


def _turn(
    rule: Callable[[Table, str], None], enumeration: Enumeration[State, Fighter], who: str
) -> Work[Odds | None]:
    chip = enumeration.question(Target, who, TARGET)
    if chip is None:
        return None
    before, foe = enumeration.state, chip.value

    def events(path: Path[State, Fighter]) -> Events:
        result: Result = path.rolled[0][1]
        return happened(
            {
                HITS: result.deals,
                IS_HIT: result.takes,
                KEEPS_CHARGES: path[who].condition.charges > 0,
                DROPS: path[foe].out and not before[foe].out,
                FALLS: path[who].out and not before[who].out,
            }
        )

    ends = yield from enumeration.walk(lambda path: rule(path, who), events, alike=_alike)
    shown = (HITS, IS_HIT, DROPS) if rule is actions.attack else (IS_HIT, KEEPS_CHARGES)
    stands = any(before.stance(before[each]).last_stand for each in (who, foe))
    bonuses = blow_bonuses(before[who]) if rule is actions.attack else ""
    return Odds(
        f"vs {before[foe].name}",
        figures(ends, *shown) | possible(ends, DROPS, FALLS),
        (f"The blow has {bonuses}.",) * bool(bonuses) + ("Any last stand is played out.",) * stands,
    )


def _harm_done(was: Fighter, now: Fighter) -> Events:
    return happened({WOUNDS: now.condition.hits < was.condition.hits, DROPS: now.out})


CALCULATORS: Calculators = {
    resolving.resolve: partial(of_power, harm_done=_harm_done),
    **{rule: partial(_turn, rule) for rule in (actions.attack, actions.charge)},
}
