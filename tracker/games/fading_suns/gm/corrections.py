"""Bringing a condition into line with its sheet: afresh, or after the GM's edit."""

from tracker.engine.gm.corrections import earlier_places
from tracker.engine.state.pools import follow_maximums
from tracker.games.fading_suns.model.sheet import (
    Carried,
    Condition,
    Equipped,
    Fighter,
    Grip,
    State,
    Table,
)
from tracker.games.fading_suns.rules import grips, injury, simultaneity
from tracker.games.fading_suns.rules.pools import pools
from tracker.games.fading_suns.turns import initiative, timeline


def fresh(state: State, fighter: Fighter) -> Fighter:
    sheet = fighter.sheet
    condition = Condition(
        vitality=sheet.vitality,
        wyrd=sheet.wyrd,
        shield_hits=sheet.shield.hits if sheet.shield else 0,
        weapons=tuple(map(Carried.ready, sheet.weapons)),
    )
    return fighter.change(condition=condition)


def _follow_weapons(before: Fighter, edited: Fighter) -> tuple[Fighter, Fighter]:
    """Both, with their weapons in the edited order. Rows are matched by name, then by place."""
    earlier = earlier_places(
        before.sheet.weapons,
        edited.sheet.weapons,
        lambda _, weapon: weapon.name,
        lambda at, weapon: (at, weapon.kind),
    )
    olds, kept = [], []
    for at, weapon, carried in edited.equipment:
        ready = Carried.ready(weapon)
        old = before.equipment[earlier[at]] if at in earlier else Equipped(-1, weapon, ready)
        now = carried if old.at == at else old.carried
        kept.append(now if weapon.in_hand == old.weapon.in_hand else now.change(place=ready.place))
        olds.append(old)
    before = before.with_sheet(weapons=[old.weapon for old in olds])
    before = before.with_condition(weapons=[old.carried for old in olds])
    return before, edited.with_condition(weapons=kept)


def _follow_sheet(table: Table, before: Fighter) -> None:
    """A change of Endurance neither fells anyone nor raises them."""
    state, (before, edited) = table.state, _follow_weapons(before, table[before.id])
    fighter = follow_maximums(edited, pools(state, edited), pools(state, before))
    vitality = max(fighter.condition.vitality, 1) if edited.condition.vitality else 0
    table.put(fighter.with_condition(vitality=vitality))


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
