"""Beats, Body Beats and blade contact."""

from itertools import starmap

from msgspec.structs import replace

from tracker.engine.play.questions import Option
from tracker.engine.play.recorded_calls import recorded
from tracker.engine.state.effects import Effect
from tracker.engine.state.modifiers import Modifier
from tracker.engine.state.moves import Refusal
from tracker.engine.text import signed
from tracker.games.gurps.attack.plan import Blow
from tracker.games.gurps.house import feints, openings
from tracker.games.gurps.house.feints import BEAT
from tracker.games.gurps.model import chips
from tracker.games.gurps.model.condition import BODY, Link
from tracker.games.gurps.model.facts import DISTANCE
from tracker.games.gurps.model.sheet import Fighter, State, Table
from tracker.games.gurps.rules import (
    conditions,
    effects,
    injury,
    position,
    roll_names,
    stats,
    wielding,
)
from tracker.games.gurps.rules.roll_names import RollName
from tracker.games.gurps.rules.rolls import SuccessRoll, quick_contest

MOST = 4
AT_THE_BODY = {BODY: "Body"}
PUSHES = {"1": "Back", "0": "Aside", "-1": "Closer"}


def aims(state: State, who: str, own: str, foe: str) -> list[Option]:
    """What a Beat with `own` could go at."""
    things = [(weapon.name, weapon.name) for weapon, _ in wielding.in_hand(state[foe])]
    return [
        Option(thing, label, refusal=openings.lacking(state, who, own, foe, thing))
        for thing, label in (*things, *AT_THE_BODY.items())
    ]


def closed(state: State, who: str, own: str, foe: str) -> Refusal | None:
    """Why `own` can Beat nothing of the foe's."""
    options = aims(state, who, own, foe)
    return options[0].refusal if all(option.refusal for option in options) else None


def declare(table: Table, blow: Blow, nth: int) -> Blow:
    who, options = blow.who, aims(table.state, blow.who, blow.strike.meets, blow.target)
    at = table.option(who, *chips.BEAT_AT.of_blow(nth), options, rule="GU-41")
    doubled = blow.approach.maneuver == "all-out-attack" and blow.approach.option == "determined"
    refusal = Refusal("GU-45", "Determined already gives the +4") if doubled else None
    effort = table.toggle(
        who, *chips.EXTRA_EFFORT.of_blow(nth), refusal=refusal, rule="GU-45", once=True
    )
    nearest = table.state.fact(DISTANCE, who, blow.target) - blow.approach.yards
    far = Refusal("GU-42", f"Contact needs 1 yd, not {nearest}") if nearest > 1 else None
    contact = at != BODY and table.toggle(
        who, *chips.HOLD_CONTACT.of_blow(nth), refusal=far, rule="GU-42"
    )
    return replace(blow, at=at, extra_effort=effort, contact=contact)


def _leverage(state: State, fighter: Fighter, item: str) -> Modifier:
    """+2 for two hands or for a Cross Parry, but not for both (GU-45)."""
    weapon = fighter.sheet.weapon(item)
    if weapon and wielding.two_handed(weapon, fighter.held(item)):
        return Modifier(2, "Two hands", "GU-45")
    turn = fighter.turn
    crossed = bool(turn.crossed) or (turn.crossed_before and state.active == fighter.id)
    return Modifier(2 * crossed, "Cross Parry", "GU-45")


def _strength(state: State, fighter: Fighter, item: str, name: RollName) -> SuccessRoll:
    """The roll of whoever has `item` in a contest that he did not start (GU-39, GU-46)."""
    weapon, plain = fighter.sheet.weapon(item), stats.attribute(fighter, "ST")
    if weapon is None:
        known = stats.melee_skills(fighter)
        level = stats.best(*(feints.level(fighter, BEAT, skill) for skill in known), plain)
    else:
        known = [] if weapon.gun else stats.skills(fighter, weapon.skill)
        level = feints.level(fighter, BEAT, known[0]) if known else plain
    return stats.resistance(fighter, name, "GU-39", level, _leverage(state, fighter, item))


def beat_roll(state: State, blow: Blow) -> SuccessRoll:
    fighter, strike = state[blow.who], blow.strike
    effort = Modifier(4 * blow.extra_effort, "Extra effort, 1 FP", "GU-45")
    plan = feints.opening_roll(state, blow, effort, _leverage(state, fighter, strike.meets))
    if strike.weapon and not stats.skills(fighter, strike.weapon.skill):  # GU-39
        return replace(plan, modifiers=(stats.attribute(fighter, "ST"), *plan.modifiers[1:]))
    return plan


def resisting(state: State, blow: Blow) -> SuccessRoll:
    return _strength(state, state[blow.target], blow.at, roll_names.RESISTANCE)


@recorded
def beat(table: Table, blow: Blow) -> None:
    who, foe, own = blow.who, blow.target, blow.strike.meets
    check = feints.begin(table, blow, beat_roll(table.state, blow))
    resisted = table.roll(resisting(table.state, blow))
    if size := feints.result(check, resisted):
        _penalise(table, blow, size)
    else:
        table.result("the Beat fails")
    if resisted.success and (not check.success or check.margin < resisted.margin):  # GU-44
        openings.give(table, foe, "" if blow.at == BODY else blow.at, who, own)
        table.result(f"{table[foe].name} may Beat back")
    conditions.meet_force_blade(table, (who, own), (foe, blow.at))
    if blow.extra_effort:
        injury.spend_fp(table, who)
    if size and blow.contact:
        _hold_contact(table, blow)


def _penalise(table: Table, blow: Blow, size: int) -> None:
    """Put the Beat's penalty on the foe. A win by over 4 also unreadies or pushes.

    The rules are GU-39, GU-40, GU-46.
    """
    foe, value, bodily = blow.target, -min(size, MOST), blow.at == BODY
    label = f"Beat {signed(value)} on {'Dodge and kicks' if bodily else blow.at}"
    effect = Effect(
        kind=effects.BEAT,
        label=label,
        rule="GU-46" if bodily else "GU-39",
        value=value,
        ends=table.state.until_turn_ends(blow.who),
        source=blow.who,
        item=blow.at,
    )
    table.add_effect(foe, effect)
    table.result(label)
    if size <= MOST:
        return
    if not bodily:
        conditions.unready(table, foe, blow.at)
        return
    position.shift(
        table,
        foe,
        blow.who,
        int(table.option(blow.who, *chips.PUSH, starmap(Option, PUSHES.items()), rule="GU-46")),
    )
    table.result("pushed a yard")
    injury.keep_footing(table, foe, "GU-46")


def _hold_contact(table: Table, blow: Blow) -> None:
    """Stay within a yard, with the two weapons bound together (GU-42)."""
    who, foe = blow.who, blow.target
    position.set_distance(table, who, foe, min(table.state.fact(DISTANCE, who, foe), 1))
    position.link(table, "contact", who, foe, blow.strike.meets, blow.at)
    table.result("holds contact")
    for each in (who, foe):
        position.check_links(table, each)


def break_contact(table: Table, who: str, item: str) -> bool:
    """Whether a Ready of that weapon works. The Beat's penalty does not count (GU-42, GU-43)."""
    for contact in table[who].links("contact", leads=False):
        if contact.own == item and not _wins_free(table, who, contact):
            table.result("still bound")
            return False
    return True


def _wins_free(table: Table, who: str, contact: Link) -> bool:
    holder = table[contact.foe]
    theirs = next((link.own for link in holder.links("contact", leads=True, foe=who)), BODY)
    own = _strength(table.state, table[who], contact.own, roll_names.CONTACT)
    if quick_contest(table, own, _strength(table.state, holder, theirs, roll_names.CONTACT)) <= 0:
        return False
    position.unlink(table, who, contact)
    table.result("breaks contact")
    return True
