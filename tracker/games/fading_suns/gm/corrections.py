"""Bringing a condition into line with its sheet: afresh, or after the GM's edit."""

from collections.abc import Iterator

from tracker.engine.gm.corrections import earlier_places, follow_maximum
from tracker.games.fading_suns.model.sheet import Carried, Condition, Fighter, Grip, Table
from tracker.games.fading_suns.rules import grips, injury, simultaneity
from tracker.games.fading_suns.turns import initiative, timeline


def fresh(fighter: Fighter) -> Fighter:
    sheet = fighter.sheet
    condition = Condition(
        vitality=sheet.vitality,
        wyrd=sheet.wyrd,
        shield_hits=sheet.shield.hits if sheet.shield else 0,
        weapons=tuple(map(Carried.ready, sheet.weapons)),
    )
    return fighter.change(condition=condition)


def _kept_weapons(before: Fighter, fighter: Fighter) -> Iterator[Carried]:
    """Rows may have been added or removed, so weapons are matched by name, then by place."""
    earlier = earlier_places(
        before.sheet.weapons,
        fighter.sheet.weapons,
        lambda _, weapon: weapon.name,
        lambda at, weapon: (at, weapon.kind),
    )
    for at, weapon, carried in fighter.equipment:
        ready = Carried.ready(weapon)
        if at not in earlier:
            yield ready
            continue
        old = before.equipment[earlier[at]]
        kept = carried if old.at == at else old.carried
        yield kept.change(
            place=kept.place if weapon.in_hand == old.weapon.in_hand else ready.place,
            shots=_shifted(kept.shots, old.carried.shots, ready.shots, old.weapon.shots or 0),
        )


def _shifted(left: int, was_left: int, most: int, was_most: int) -> int:
    return min(max(follow_maximum(left, was_left, most, was_most), 0), most)


def _follow_sheet(table: Table, before: Fighter) -> None:
    fighter = table[before.id]
    old, new, was, now = before.sheet, fighter.sheet, before.condition, fighter.condition
    hits = [sheet.shield.hits if sheet.shield else 0 for sheet in (new, old)]
    vitality = _shifted(now.vitality, was.vitality, new.vitality, old.vitality)
    table.set(
        fighter.id,
        vitality=max(vitality, 1) if now.vitality else 0,
        wyrd=_shifted(now.wyrd, was.wyrd, new.wyrd, old.wyrd),
        shield_hits=_shifted(now.shield_hits, was.shield_hits, *hits),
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
