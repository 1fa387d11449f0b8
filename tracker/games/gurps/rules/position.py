"""Where fighters stand, and the links that hold two together: contact, grapples and Wills."""

from typing import Any

from tracker.engine.state.facts import ENGAGED
from tracker.games.gurps.model.condition import MAX_POINTS, Link, LinkKind, Stride
from tracker.games.gurps.model.facts import DISTANCE
from tracker.games.gurps.model.sheet import Fighter, State, Table, set_turn

LINKS = {
    "contact": ("Contact", "GU-43"),
    "grapple": ("The grapple", "GU-17"),
    "wills": ("The Contest of Wills", "GU-68"),
}
_MELEE = 3
"""The yards beyond which two fighters are no longer engaged."""


def link(
    table: Table, kind: LinkKind, who: str, foe: str, own: str = "", theirs: str = "", **more: Any
) -> None:
    """Join two fighters, with `who` leading, in place of any such link that they had."""
    for one, other, item in ((who, foe, own), (foe, who, theirs)):
        leads = one == who
        old = table[one].links(kind, leads=leads, foe=other)
        kept = [each for each in table[one].condition.links if each not in old]
        table.set(one, links=(*kept, Link(kind=kind, foe=other, leads=leads, own=item, **more)))


def unlink(table: Table, who: str, ended: Link) -> None:
    for one, other, leads in ((who, ended.foe, ended.leads), (ended.foe, who, not ended.leads)):
        old = table[one].links(ended.kind, leads=leads, foe=other)
        table.set(one, links=[each for each in table[one].condition.links if each not in old])
    name, rule = LINKS[ended.kind]
    table.note(f"{name} between {table[who].name} and {table[ended.foe].name} ends", rule)


def _holds(state: State, fighter: Fighter, held: Link) -> bool:
    if fighter.out:
        return False
    apart = state.fact(DISTANCE, fighter.id, held.foe) > 1
    if held.st:  # A hold at a distance needs only its holder's wits.
        return not (held.leads and (fighter.stunned or fighter.incapacitated))
    if held.kind == "contact":  # GU-42, GU-43
        lost = fighter.sheet.weapon(held.own) is not None and not fighter.held(held.own).in_hand
        return not (apart or lost or fighter.stunned or fighter.condition.posture == "lying")
    return not (apart if held.kind == "grapple" else fighter.stunned)


def check_links(table: Table, who: str) -> None:
    for each in table[who].condition.links:
        if not _holds(table.state, table[who], each):
            unlink(table, who, each)


def set_distance(table: Table, who: str, foe: str, yards: int) -> None:
    if who == foe:
        return
    table.remember(DISTANCE, min(max(yards, 0), DISTANCE.high), who, foe)
    if yards > _MELEE:
        table.remember(ENGAGED, False, who, foe)
    check_links(table, who)


def shift(table: Table, who: str, foe: str, yards: int) -> None:
    """Away from the foe, or closer if negative."""
    set_distance(table, who, foe, table.state.fact(DISTANCE, who, foe) + yards)


def note_stride(table: Table, who: str, foe: str, yards: int, ground: int = 0) -> None:
    """A slam's speed depends on who came at whom (GU-88)."""
    if yards:
        stride = Stride(foe=foe, yards=yards, ground=ground)
        set_turn(table, who, strides=(*table[who].turn.strides, stride))


def step(table: Table, who: str, foe: str, yards: int) -> None:
    """A maneuver's own movement toward the foe, or away if negative, that concerns nobody else."""
    note_stride(table, who, foe, min(yards, table.state.fact(DISTANCE, who, foe)))
    shift(table, who, foe, -yards)


def run(table: Table, who: str, foe: str, yards: int) -> None:
    """Toward the foe, or away if negative, and so toward or away from those who stand with him."""
    gap = table.state.line_gap(who, foe)
    if gap is None or abs(yards) <= 1:  # Footwork within a duel concerns nobody else.
        step(table, who, foe, yards)
        return
    yards = min(yards, abs(gap))
    ground = yards if gap >= 0 else -yards
    note_stride(table, who, foe, yards, ground)
    gained = table[who].condition.ground_gained + ground
    table.set(who, ground_gained=min(max(gained, -MAX_POINTS), MAX_POINTS))
    for other in table.state.engaged_with(who):
        shift(table, who, other, 0)
    check_links(table, who)


def let_go(table: Table, who: str) -> None:
    """End every contact and grapple that the fighter holds (GU-43)."""
    table.entry(who, "lets go")
    for link in held_by(table[who]):
        unlink(table, who, link)


def held_by(fighter: Fighter) -> list[Link]:
    return [*fighter.links("contact", leads=True), *fighter.links("grapple", leads=True)]
