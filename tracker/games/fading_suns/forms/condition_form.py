"""The editor of a condition."""

from collections.abc import Iterator
from typing import get_args

from tracker.engine.views.forms import (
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
from tracker.games.fading_suns.house.arts import practises
from tracker.games.fading_suns.model.gear import MAX_COUNT
from tracker.games.fading_suns.model.sheet import (
    MAX_AIM,
    MAX_INITIATIVE,
    Fighter,
    SlotStatus,
    State,
)
from tracker.games.fading_suns.rules.initiative_rolls import score_text

_HEALTH = (Item("Standing", "up"), Item("Down, stable", "stable"), *named_items(("dying", "dead")))
_PLACES = (Item("In hand", "hand"), *named_items(("stowed", "dropped")))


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
    if now.burning_since is not None:
        label, hint = "Burning since round", "Empty it to put the flames out"
        yield Number("burning_since", label, hint, low=0, high=MAX_COUNT, blank="Not burning")
    yield Flag("had_first_aid", "Has had first aid", "FP-12", rare=not now.had_first_aid)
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
