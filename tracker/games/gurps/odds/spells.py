"""The odds of a spell or a Malediction: that it is cast, and gets past resistance."""

from tracker.engine.abilities.rules import AnyRules
from tracker.engine.abilities.use import Use
from tracker.engine.game import Calculators
from tracker.engine.odds.enumeration import Enumeration, Work
from tracker.engine.odds.figures import Odds
from tracker.engine.odds.powers import of_power
from tracker.games.gurps.abilities.spells import working
from tracker.games.gurps.model.sheet import Fighter, State


def _casting(
    enumeration: Enumeration[State, Fighter], rules: AnyRules, use: Use
) -> Work[Odds | None]:
    return of_power(enumeration, rules, use, None)


CALCULATORS: Calculators = {working.finish: _casting}
