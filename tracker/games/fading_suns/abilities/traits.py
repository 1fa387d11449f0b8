"""The traits that a row can roll, and how such a roll is planned, judged and contested."""

from typing import Any

from msgspec import Struct

from tracker.engine.abilities.rules import Term
from tracker.engine.abilities.use import FAILURE, Attempt, Degree
from tracker.engine.dice.rolls import Roll
from tracker.engine.state.abilities import Check
from tracker.engine.state.modifiers import Modifier, nonzero
from tracker.games.fading_suns.model.content import CHARACTERISTICS, SKILLS
from tracker.games.fading_suns.model.sheet import MAX_CHARACTERISTIC, Table
from tracker.games.fading_suns.rules import feats, rolls
from tracker.games.fading_suns.rules.simultaneity import at_snapshot
from tracker.games.fading_suns.rules.stats import Modifiers, goal_roll

TYPED_GOAL, _OTHER_CHARACTERISTIC = "typed-goal", "other-characteristic"


def _named(*names: str) -> tuple[Term, ...]:
    return tuple(Term(name, name.capitalize()) for name in dict.fromkeys(names))


# The first of each makes the usual Feat.
FIRSTS = (
    *_named("dexterity", *CHARACTERISTICS),
    Term(_OTHER_CHARACTERISTIC, "Another characteristic"),
    Term(TYPED_GOAL, "Typed goal"),
)
SECONDS = (*_named("vigor", *SKILLS), Term("other-skill", "Another skill"))


class Standing(Struct, frozen=True):
    """A goal roll, and the successes that have been taken off it so far (FS-25)."""

    result: rolls.Result
    resisted: int = 0

    @property
    def victory(self) -> rolls.Victory | None:
        return rolls.victory(self.result, self.resisted)

    @property
    def degree(self) -> Degree:
        """What the engine counts as successes are the VP (FS-22)."""
        if (won := self.victory) is None:
            return Degree(False, successes=0, own=self)
        return Degree(True, self.result.critical, won.vp, won.successes, self)


def ask_ability(table: Table, who: str, check: Check) -> Modifiers:
    """The two traits and the row's modifier. Those that the sheet lacks are typed (FS-34)."""
    modifier = nonzero(Modifier(check.modifier, "Modifier"))
    if check.trait == TYPED_GOAL:
        return feats.ask_goal(table, who) + modifier
    if check.trait == _OTHER_CHARACTERISTIC:
        level = table.amount(who, "level", "Characteristic level", 0, MAX_CHARACTERISTIC, 3)
        first: Modifiers = (Modifier(level, "Characteristic", "FS-34"),)
    else:
        first = feats.ask_trait(table, who, check.trait)
    return first + (feats.ask_trait(table, who, check.plus) if check.plus else ()) + modifier


def plan(table: Table, attempt: Attempt) -> Roll[Any] | None:
    """Only a roll that spends the action takes a slot's penalties. To resist is free (FS-16)."""
    fighter, check = at_snapshot(table[attempt.who]), attempt.check
    resists = attempt.purpose in ("resist", "avoid")
    if resists and fighter.down and check.trait == "dexterity":  # FS-31
        return None
    penalties = attempt.modifiers
    if attempt.purpose == "use" and attempt.use:
        penalties += attempt.use.modifiers
    own = ask_ability(table, fighter.id, check)
    what, rule = ("Resistance", "FS-25") if resists else ("Feat", "FS-34")
    return goal_roll(fighter, rolls.FEAT, what, rule, own, penalties)


def judge(table: Table, plan: Roll[Any], rolled: rolls.Result) -> Degree:
    return Standing(rolled).degree


def oppose(own: Degree, theirs: Degree) -> Degree:
    """Their successes come off the user's, and the VP are read from what is left (FS-25)."""
    if not theirs.success:
        return own
    if not isinstance(own.own, Standing):
        return FAILURE
    return Standing(own.own.result, own.own.resisted + theirs.own.result.resists).degree
