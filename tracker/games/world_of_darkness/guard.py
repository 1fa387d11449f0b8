"""Dodges and stances, and the target's choices as an attack comes in."""

from collections.abc import Callable
from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.play.offers import refusals
from tracker.engine.play.questions import Choice, Option, Question
from tracker.engine.state.modifiers import Modifier
from tracker.engine.state.moves import Refusal
from tracker.engine.text import signed
from tracker.games.world_of_darkness import (
    actions,
    arms,
    defense,
    house,
    kindred,
    lock,
    passives,
    spending,
)
from tracker.games.world_of_darkness.blow import Blow
from tracker.games.world_of_darkness.sheet import Dodge, Fighter, State, Table, set_turn
from tracker.games.world_of_darkness.styles import Dodging, Stance

WILLPOWER_DEFENSE = "Willpower: +2 Defense"
DODGES: dict[Dodge, str] = {
    "double": "Dodge",
    "brawl": "Brawling Dodge",
    "weaponry": "Weaponry Dodge",
    "whirling": "Whirling Blades",
}


def _without_defense(fighter: Fighter) -> Refusal | None:
    gone = fighter.turn.defense == "gone"
    return Refusal("WD-12", "Already without Defense this turn") if gone else None


def dodge_refusals(fighter: Fighter) -> tuple[Refusal, ...]:
    """WD-11, WD-42."""
    stance = Refusal("WD-42", "A stance bars Dodging") if fighter.turn.stance else None
    return refusals((*actions.any_time_refusals(fighter), stance, _without_defense(fighter)))


def _report_defense(table: Table, who: str) -> None:
    if not defense.why_none(table[who]):
        met = defense.value(passives.next_attack_on(table.state, table[who]))
        table.result(f"Defense {met}")


def dodge(way: Dodge, table: Table, who: str) -> None:
    """WD-11."""
    with table.aside(who, DODGES[way]):
        actions.spend_action(table, who)
        set_turn(table, who, dodge=way)
        _report_defense(table, who)


def styled_dodge_refusals(state: State, fighter: Fighter, way: Dodging) -> tuple[Refusal, ...]:
    return (*dodge_refusals(fighter), *lock.maneuver_refusals(state, fighter, way))


def styled_dodge(way: Dodging, table: Table, who: str) -> None:
    table.put(lock.having_used(table.state, table[who], way))
    dodge(way.dodge, table, who)


def stance_refusals(state: State, fighter: Fighter, stance: Stance) -> tuple[Refusal, ...]:
    """WD-42: any time before acting. WD-56: a chain that must be readied waits for the slot."""
    found = [
        Refusal("WD-42", "Already in that stance") if fighter.turn.stance == stance.id else None,
        actions.helpless_refusal(fighter) or actions.spent_refusal(fighter),
        *lock.maneuver_refusals(state, fighter, stance),
        _without_defense(fighter),
    ]
    if stance.takes_turn:
        found.append(actions.grapple_refusal(fighter))
        if fighter.turn.yards_moved:
            found.append(
                Refusal(stance.rule, f"It takes the whole turn, and {fighter.name} has moved")
            )
        unready = fighter.turn.quick_drew or not lock.is_equipped(fighter, stance)
        if unready and actions.slot_refusal(state, fighter):
            found.append(Refusal("WD-56", "The chain was not in hand as the turn began"))
    return refusals(found)


def take_stance(stance: Stance, table: Table, who: str) -> None:
    with table.aside(who, stance.name):
        for arm in lock.ready_arms(table[who], stance)[:1]:
            if not arm.in_hand:
                arms.take_in_hand(table, arm)
        lock.use(table, who, stance)
        if stance.takes_turn:
            actions.spend_action(table, who)
        set_turn(table, who, stance=stance.id)
        _report_defense(table, who)
        if stance.attacks:
            table.result(f"attacks {signed(stance.attacks)}")


class _Guard(Struct, frozen=True):
    option: Option
    take: Callable[[Table, str], None]


def _guards(state: State, fighter: Fighter) -> list[_Guard]:
    """Those that can still be taken up against the attack in hand."""
    if fighter.turn.action not in ("ready", "holding"):
        return []
    ways = [] if dodge_refusals(fighter) else defense.dodges(fighter)
    found = [_Guard(Option(way, DODGES[way], "the action"), partial(dodge, way)) for way in ways]
    found += [
        _Guard(Option(each.id, each.name, each.summary), partial(styled_dodge, each))
        for each in house.known(fighter, Dodging)
        if not styled_dodge_refusals(state, fighter, each)
    ]
    return found + [
        _Guard(Option(each.id, each.name, each.summary), partial(take_stance, each))
        for each in house.known(fighter, Stance)
        if not stance_refusals(state, fighter, each)
    ]


def _asked_earlier(table: Table, who: str, what: str) -> Question | None:
    """For an earlier roll of the same multi-attack."""
    return next((asked for asked in reversed(table.trail) if asked.key[:2] == (who, what)), None)


def _offer_celerity(table: Table, target: Fighter) -> None:
    """WD-32. In automatic play it is kept for the moment when an attack comes."""
    if not kindred.has_celerity(target) or kindred.celerity_refusals(target):
        return
    usual = table.automatic and kindred.has_vitae_to_spare(target)
    again = _asked_earlier(table, target.id, "Celerity") is not None
    if table.toggle(target.id, "Celerity", "Celerity", usual, rule="WD-32", advanced=again):
        kindred.use_celerity(table, target.id)


def meet(table: Table, blow: Blow) -> Blow:
    """The target's chips: Celerity, how to defend or whether to at all (WD-40), and Willpower."""
    who = blow.target.id
    if blow.is_attack:
        _offer_celerity(table, blow.target)
    if not defense.applies(blow):
        return blow
    guards = {guard.option.id: guard for guard in _guards(table.state, table[who])}
    options = (
        Option("apply", "Apply"),
        Option("none", "No Defense", "keeps Exposed maneuvers open"),
        *(guard.option for guard in guards.values()),
    )
    earlier = _asked_earlier(table, who, "Defense")
    usual = earlier.value if isinstance(earlier, Choice) else None
    chosen = table.option(
        who, "Defense", "Defense", options, usual, rule="WD-10", advanced=bool(earlier)
    )
    if chosen == "none":
        return replace(blow, no_defense="declined")
    if chosen in guards:
        guards[chosen].take(table, who)
    can_spend = spending.willpower_refusal(table[who]) is None
    if can_spend and table.toggle(
        who, WILLPOWER_DEFENSE, WILLPOWER_DEFENSE, rule="WD-8", advanced=True
    ):
        spending.spend_willpower(table, who)
        return replace(blow, defense_extra=(*blow.defense_extra, Modifier(2, "Willpower", "WD-8")))
    return blow
