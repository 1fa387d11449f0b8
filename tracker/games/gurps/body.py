"""What can befall a fighter: falling, dropping things, being stunned, held or moved."""

from typing import Any

from tracker.engine.state.facts import ENGAGED
from tracker.games.gurps import hands, pending
from tracker.games.gurps.condition import MAX_POINTS, Link, LinkKind, Status, Stride
from tracker.games.gurps.facts import DISTANCE, FOOTING, GROUND
from tracker.games.gurps.gear import Weapon
from tracker.games.gurps.sheet import Fighter, State, Table, set_held, set_turn

_LINKS = {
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
    name, rule = _LINKS[ended.kind]
    table.note(f"{name} between {table[who].name} and {table[ended.foe].name} ends", rule)


def _holds(state: State, fighter: Fighter, held: Link) -> bool:
    if fighter.out:
        return False
    apart = state.fact(DISTANCE, fighter.id, held.foe) > 1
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
    """GU-88: a slam's speed depends on who came at whom."""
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


def fall(table: Table, who: str) -> None:
    table.remember(FOOTING, GROUND, who)
    if table[who].condition.posture != "lying":
        table.set(who, posture="lying")
        table.result(f"{table[who].name} falls")
    check_links(table, who)


def unready(table: Table, who: str, name: str) -> None:
    if table[who].held(name).readiness == "ready":
        set_held(table, who, name, readiness="unready")
        table.result(f"{table[who].name}’s {name} is unready")


def lose(table: Table, who: str, weapon: Weapon, place: str = "dropped") -> None:
    """Dropped, or broken."""
    if place == "dropped" and weapon.strapped:
        return
    set_held(table, who, weapon.name, place=place, readiness="ready", grip="normal")
    table.result(f"{table[who].name}’s {weapon.name} is {place}")
    if (aim := table[who].condition.aim) and aim.weapon == weapon.name:
        table.set(who, aim=None)
    check_links(table, who)


def drop_everything(table: Table, who: str) -> None:
    for weapon, _ in hands.in_hand(table[who]):
        lose(table, who, weapon)


def suffer_crippling(table: Table, who: str) -> None:
    """GU-22: a useless arm drops its weapon, and a useless leg fells."""
    for weapon, held in hands.in_hand(table[who]):
        if not hands.works(table[who], held.place):
            lose(table, who, weapon)
        elif held.grip == "defensive" and not all(hands.works(table[who], h) for h in hands.HANDS):
            set_held(table, who, weapon.name, grip="normal")
    if table[who].upright and not hands.can_stand(table[who]):
        fall(table, who)


def stun(table: Table, who: str, kind: str = "physical") -> None:
    """GU-25."""
    table.set(who, stun=kind, aim=None, concentrated=0)
    set_turn(table, who, wait=None, recovering=False)
    check_links(table, who)


def put_out(table: Table, who: str, status: Status) -> None:
    table.set(who, status=status, stun="none", aim=None, openings=(), concentrated=0)
    set_turn(table, who, wait=None)
    pending.spend(table, who, [e for e in table[who].effects if e.kind in pending.FLEETING])
    verb = {"collapsed": "collapses", "backed down": "backs down"}.get(status, f"is {status}")
    table.result(f"{table[who].name} {verb}")
    if status != "backed down":
        table.set(who, posture="lying")
        table.remember(FOOTING, GROUND, who)
    check_links(table, who)


def meet_force_blade(table: Table, one: tuple[str, ...], other: tuple[str, ...]) -> None:
    """GU-31: two fighters, each followed by the names of the things that met the other's."""
    for (who, *names), (foe, *theirs) in ((one, other), (other, one)):
        if not any(w and w.force and w.is_melee for w in map(table[foe].sheet.weapon, theirs)):
            continue
        for weapon in filter(None, map(table[who].sheet.weapon, names)):
            ordinary = not weapon.force and table[who].held(weapon.name).in_hand
            if ordinary and table.toggle(
                who, f"{weapon.name} is destroyed", f"{weapon.name} is destroyed", rule="GU-31"
            ):
                lose(table, who, weapon, "broken")


def let_go(table: Table, who: str) -> None:
    """GU-43."""
    table.entry(who, "lets go")
    for link in held_by(table[who]):
        unlink(table, who, link)


def held_by(fighter: Fighter) -> list[Link]:
    return [*fighter.links("contact", leads=True), *fighter.links("grapple", leads=True)]
