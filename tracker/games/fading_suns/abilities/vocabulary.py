"""All that a Fading Suns row may say, and the steps that play it."""

from tracker.engine.abilities.rules import AbilityRules, Stat, Term
from tracker.engine.state.features import ITS_ITEM
from tracker.games.fading_suns.abilities import casting, results, traits
from tracker.games.fading_suns.model import terms
from tracker.games.fading_suns.model.content import CHARACTERISTICS, SKILLS
from tracker.games.fading_suns.model.sheet import Fighter, State
from tracker.games.fading_suns.rules import conditions, health, pools

_WAYS = (
    Term(terms.CLOSE, "in close combat"),
    Term(terms.RANGED, "at range"),
    Term(terms.UNARMED, "when unarmed"),
    Term(ITS_ITEM, "with its weapon"),
)
_DEFENCES = (
    Term("dodge", "when dodging"),
    Term("parry", "when parrying"),
    Term("block", "when blocking"),
)
_STATS = (
    Stat(terms.ATTACKS, "attacks", circumstances=_WAYS),
    Stat(terms.DAMAGE_DICE, "damage dice", circumstances=_WAYS),
    Stat(terms.DEFENCES, "defences", circumstances=_DEFENCES),
    Stat(terms.ARMOUR_DICE, "armour dice"),
    Stat(terms.INITIATIVE, "initiative"),
    Stat(terms.WOUND_PENALTY, "wound penalty", takes_tick=False),
    *(Stat(name, name.capitalize(), "Characteristics") for name in CHARACTERISTICS),
    *(Stat(name, name.capitalize(), "Skills") for name in SKILLS),
)

ABILITIES: AbilityRules[State, Fighter] = AbilityRules(
    stats=_STATS,
    switches=(Stat(terms.NO_WOUND_PENALTY, "no wound penalty", takes_tick=False),),
    traits=traits.FIRSTS,
    second_traits=traits.SECONDS,
    lone_traits=(traits.TYPED_GOAL,),
    results=results.RESULTS,
    conditions=conditions.CONDITIONS,
    ranges=casting.RANGES,
    feature_kinds=(Term("blessing", "Blessing", "Blessings"), Term("curse", "Curse", "Curses")),
    power_kinds=(Term("power", "Power", "Powers"), Term("rite", "Rite", "Rites")),
    better="a critical",
    success_word="VP",
    pools=pools.pools,
    spendable=(Term("wyrd", "Wyrd"),),
    health=health.health,
    action_refusals=casting.action_refusals,
    around_action=casting.around_action,
    plan=traits.plan,
    judge=traits.judge,
    oppose=traits.oppose,
    cast=casting.cast,
    refusal=casting.refusal,
    has_own_offers=True,
    cost_rule="FS-48",
)
