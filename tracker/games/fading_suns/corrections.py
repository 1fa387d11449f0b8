"""The GM's corrections to a condition: their editor, and what follows from an edit."""

from collections.abc import Iterator
from typing import get_args

from tracker.engine.corrections import earlier_places
from tracker.engine.forms import (
    Flag,
    Form,
    FormPart,
    Group,
    Item,
    Number,
    Pick,
    anyone_else,
    named_items,
)
from tracker.games.fading_suns import grips, initiative, injury, simultaneity, timeline
from tracker.games.fading_suns.content import MAX_COUNT
from tracker.games.fading_suns.house.arts import practises
from tracker.games.fading_suns.initiative_rolls import score_text
from tracker.games.fading_suns.sheet import (
    MAX_AIM,
    MAX_INITIATIVE,
    Carried,
    Condition,
    Fighter,
    Grip,
    SlotStatus,
    State,
    Table,
)

_HEALTH = (Item("Standing", "up"), Item("Down, stable", "stable"), *named_items(("dying", "dead")))
_PLACES = (Item("In hand", "hand"), *named_items(("stowed", "dropped")))


def rested(fighter: Fighter) -> Fighter:
    sheet = fighter.sheet
    condition = Condition(
        vitality=sheet.vitality,
        wyrd=sheet.wyrd,
        shield_hits=sheet.shield.hits if sheet.shield else 0,
        weapons=tuple(map(Carried.ready, sheet.weapons)),
    )
    return fighter.change(condition=condition)


def _count(path: str, label: str) -> Number:
    return Number(path, label, low=0, high=MAX_COUNT)


def _body(state: State, fighter: Fighter) -> Iterator[FormPart]:
    sheet, now = fighter.sheet, fighter.condition
    yield Number("vitality", "Vitality", low=0, high=sheet.vitality)
    yield Pick("health", "State", "FS-31", items=_HEALTH)
    if now.health == "dying":
        yield _count("dies_after", "Dead after round")
    yield Number("wyrd", state.settings.pool_name, low=0, high=sheet.wyrd)
    yield Flag("prone", "Prone")
    yield Number("off_balance.penalty", "Off balance", "FS-15", low=-MAX_COUNT, high=0)
    anyone = anyone_else(state, fighter.id)
    yield Pick("gripped_by", "Gripped by", "FS-36", items=anyone)
    if now.contact is not None or practises(state, fighter, "contact"):
        yield Pick("contact", "In contact with", "FS-54", items=anyone)
    if now.grip is not None:
        yield _count("grip.round", "Grip taken in round")
        yield _count("grip.vp", "Grip’s VP")
        yield _count("grip.repeats", "Grip’s repeats")


def _gear(fighter: Fighter) -> Iterator[FormPart]:
    sheet = fighter.sheet
    if sheet.shield is not None:
        yield Number("shield_hits", "Shield hits", low=0, high=sheet.shield.hits)
    for at, weapon in enumerate(sheet.weapons[: len(fighter.condition.weapons)]):
        yield Pick(f"weapons.{at}.place", weapon.name, items=_PLACES)
        if weapon.kind != "melee" and weapon.shots is not None:
            yield Number(f"weapons.{at}.shots", f"{weapon.name} shots", low=0, high=weapon.shots)
        if weapon.kind != "melee" and weapon.rate is not None:
            yield _count(f"weapons.{at}.attacks", f"{weapon.name} attacks this round")
    if any(weapon.gun for weapon in sheet.weapons):
        yield Number("aim", "Aim", low=0, high=MAX_AIM)
        yield Flag("has_fired", "First shot fired")


def _round(fighter: Fighter) -> Iterator[FormPart]:
    yield Number("turn.initiative", "Initiative", low=-MAX_INITIATIVE, high=MAX_INITIATIVE)
    for at, slot in enumerate(fighter.turn.slots):
        label = f"Slot {at + 1}, at {score_text(slot.phase)}"
        yield Pick(f"turn.slots.{at}.status", label, items=named_items(get_args(SlotStatus)))
    yield _count("turn.jumps", "Jumps")
    yield _count("turn.early_defences", "Early defences")
    yield Flag("turn.flurry_used", "Flurry used")
    yield Flag("turn.borrowed", "Has borrowed a slot")


def condition_form(state: State, fighter: Fighter) -> Form:
    groups = (
        Group("In this fight", tuple(_body(state, fighter))),
        Group("Gear", tuple(_gear(fighter))),
        Group("This round", tuple(_round(fighter)) if state.round else ()),
    )
    return Form("Condition", tuple(group for group in groups if group.parts))


def _kept_weapons(before: Fighter, fighter: Fighter) -> Iterator[Carried]:
    """Rows may have been added or removed, so weapons are matched by name, then by place."""
    earlier = earlier_places(
        before.sheet.weapons,
        fighter.sheet.weapons,
        lambda _, weapon: weapon.name,
        lambda at, weapon: (at, weapon.kind),
    )
    for at, weapon, carried in fighter.arms:
        ready = Carried.ready(weapon)
        if at not in earlier:
            yield ready
            continue
        old = before.arms[earlier[at]]
        kept = carried if old.at == at else old.carried
        yield kept.change(
            place=kept.place if weapon.in_hand == old.weapon.in_hand else ready.place,
            shots=_shifted(kept.shots, old.weapon.shots or 0, ready.shots),
        )


def _shifted(left: int, old_most: int, most: int) -> int:
    """A new maximum keeps what was used, counted from `left` even if that was just edited."""
    return min(max(left + most - old_most, 0), most)


def _follow_sheet(table: Table, before: Fighter) -> None:
    fighter = table[before.id]
    old, new, now = before.sheet, fighter.sheet, fighter.condition
    hits = [sheet.shield.hits if sheet.shield else 0 for sheet in (old, new)]
    vitality = max(_shifted(now.vitality, old.vitality, new.vitality), 1) if now.vitality else 0
    table.set(
        fighter.id,
        vitality=vitality,
        wyrd=_shifted(now.wyrd, old.wyrd, new.wyrd),
        shield_hits=_shifted(now.shield_hits, *hits),
        weapons=tuple(_kept_weapons(before, fighter)),
    )


def _follow_grip(table: Table, before: Fighter) -> None:
    who, gripper = before.id, table[before.id].condition.gripped_by
    if gripper != before.condition.gripped_by and (gripper is None or gripper in table.state):
        table.set(who, gripped_by=before.condition.gripped_by)
        grips.free(table, who)
        if gripper is not None:
            grips.seize(table, gripper, Grip(target=who))


def _follow_health(table: Table, before: Fighter) -> None:
    """Vitality and being down go together, whichever of them was corrected."""
    who, was = before.id, before.condition
    now = table[who].condition
    if now.health == "up" and not now.vitality:
        table.set(who, **({"vitality": 1} if before.down else {"health": "stable"}))
    elif now.vitality and not was.vitality and now.health == was.health:
        table.set(who, health="up")
    now = table[who].condition
    if now.health == "dying" and not now.dies_after:
        table.set(who, dies_after=injury.last_round(table.state, table[who]))
    if (now.vitality, now.health, now.prone) != (was.vitality, was.health, was.prone):
        simultaneity.catch_up(table, who)
    if table[who].out:
        injury.collapse(table, who)


def _follow_round(table: Table, before: Fighter) -> None:
    who, now = before.id, table[before.id].condition
    if now.off_balance.penalty != before.condition.off_balance.penalty:
        table.set(who, off_balance=now.off_balance.change(round=table.state.round, suffered=False))
    if now.turn.initiative != before.turn.initiative and table.state.round:
        initiative.adopt_score(table, who)
        timeline.recount(table)


def corrected(table: Table, before: Fighter) -> None:
    for follow in (_follow_sheet, _follow_grip, _follow_round, _follow_health):
        follow(table, before)
    simultaneity.tidy(table)
