"""All that a Savage Worlds row may say, and the steps that play it."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine.abilities.rules import AbilityRules, Keyed, Stat, Term
from tracker.engine.state.moves import Refusal
from tracker.games.savage_worlds.abilities import (
    areas,
    casting,
    choices,
    dispelling,
    falling,
    fear,
    fire,
    leadership,
    poison,
    reach,
    recovery,
    refusals,
    results,
    stats,
    traits,
)
from tracker.games.savage_worlds.adventure import outcomes
from tracker.games.savage_worlds.attack import free_attacks, hits
from tracker.games.savage_worlds.model.edges import FORMS, REVISED_FORMS
from tracker.games.savage_worlds.model.sheet import Fighter, State, Table
from tracker.games.savage_worlds.rules import health, injury
from tracker.games.savage_worlds.rules.conditions import CONDITIONS, SHAKEN
from tracker.games.savage_worlds.rules.pools import pools
from tracker.games.savage_worlds.turns import timeline

_TWO_TURNS = Stat(timeline.TWO_TURNS, "two turns a card", special=True, takes_tick=False)


def _shake(table: Table, who: str) -> None:
    free_attacks.follow(table, injury.shake(table, who))


def _action_refusals(state: State, who: str) -> Sequence[Refusal]:
    return timeline.action_refusals(state, state[who])


ABILITIES: AbilityRules[State, Fighter] = AbilityRules(
    stats=(*stats.STATS, choices.CHOSEN_DIE),
    switches=(*stats.SWITCHES, _TWO_TURNS),
    keyed=Keyed("edges", "Standard Edges", FORMS, {"adventure": REVISED_FORMS}),
    traits=traits.TERMS,
    own_traits=traits.skills_of,
    results=(
        *results.RESULTS,
        recovery.UNSHAKE,
        falling.THROWN,
        dispelling.RESULT,
        fear.RESULT,
        recovery.FATIGUE,
        *fire.RESULTS,
        *poison.RESULTS,
        falling.FALL,
        recovery.REGENERATION,
        results.STOMP,
        *leadership.RESULTS,
        recovery.WEARINESS,
        *outcomes.RESULTS,
    ),
    conditions=tuple(replace(c, inflict=_shake) if c is SHAKEN else c for c in CONDITIONS),
    choices=(*choices.CHOICES, *outcomes.CHOICES),
    areas=areas.AREAS,
    ranges=reach.RANGES,
    triggers=(
        Term(timeline.FIGHT_BEGINS, "as the fight begins"),
        Term(injury.WOUNDED, "on being wounded"),
        Term(injury.SHAKEN, "on being Shaken or wounded", special=True),
        Term(hits.HITS, "on any hit"),
        Term(hits.TOUCHED, "to whoever touches them", special=True),
    ),
    feature_kinds=(
        Term("edge", "Edge", "Edges"),
        Term("hindrance", "Hindrance", "Hindrances"),
        Term("special", "special ability", "Special abilities"),
    ),
    power_kinds=(
        Term("power", "Power", "Powers"),
        Term("special", "Special ability", "Special abilities"),
        Term("edge", "Edge", "Edges"),
    ),
    better="a raise",
    pools=pools,
    spendable=(Term("bennies", "Bennies"),),
    health=health.health,
    action_refusals=_action_refusals,
    spend_action=timeline.spend_turn,
    plan=traits.plan,
    judge=traits.judge,
    oppose=traits.oppose,
    cast=casting.cast,
    refusal=refusals.refusal,
    likely_caught=areas.likely_caught,
    has_own_offers=True,
    cost_rule="SP-1",
    upkeep_rule="SP-3",
)
