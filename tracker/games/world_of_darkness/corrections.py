"""The editor of a condition, and bringing a fight into line with what the GM has changed."""

from collections.abc import Iterator

from tracker.engine.corrections import earlier_places, follow_maximum
from tracker.engine.forms import (
    Flag,
    Form,
    FormPart,
    Group,
    Item,
    Number,
    Pick,
    Picks,
    Rows,
    anyone_else,
    named_items,
)
from tracker.engine.soundness import repeated
from tracker.engine.table_editors import name_flaws
from tracker.engine.text import quoted
from tracker.games.world_of_darkness import (
    arms,
    guard,
    handling,
    holds,
    house,
    initiative,
    injury,
    stats,
    timeline,
)
from tracker.games.world_of_darkness.gear import HARMS, MAX_ROUNDS, Gear
from tracker.games.world_of_darkness.gear_forms import PLACES
from tracker.games.world_of_darkness.house.marksmanship import SHOOT_FIRST
from tracker.games.world_of_darkness.sheet import MAX_COUNT, Condition, Fighter, Hold, State, Table
from tracker.games.world_of_darkness.styles import Edge, Maneuver, Passive


def fresh(state: State, fighter: Fighter) -> Fighter:
    sheet = fighter.sheet
    gear = tuple(handling.fresh_gear(state, fighter, weapon) for weapon in sheet.weapons)
    rested = Condition(willpower=sheet.willpower, vitae=stats.most_vitae(sheet), gear=gear)
    return fighter.change(condition=rested)


def _health(fighter: Fighter) -> Iterator[FormPart]:
    for harm in HARMS:
        yield Number(harm, harm.capitalize(), low=0, high=fighter.health)
    yield Number("willpower", "Willpower", low=0, high=fighter.sheet.willpower)
    if fighter.sheet.kindred:
        yield Number("vitae", "Vitae", low=0, high=stats.most_vitae(fighter.sheet))
        yield Number("resilience_used", "Aggravated softened", "WD-33", low=0, high=5)
    yield Number(
        "penalty", "Condition penalty", "Drugs, disease, pain, fatigue, weather", low=-20, high=0
    )
    yield Flag("prone", "Prone", "WD-21")
    yield Flag("bound", "Bound and helpless", "WD-29")
    yield Flag("passed_out", "Out until healed", "WD-28")
    if fighter.mortally_hurt and not fighter.sheet.kindred:
        yield Flag("stabilized", "Stabilized", "WD-28")


def _maneuvers(
    fighter: Fighter, chosen: tuple[str, ...], *kinds: type[Maneuver]
) -> tuple[Item, ...]:
    return tuple(
        Item(each.name, each.id)
        for each in house.MANEUVERS.values()
        if each.id in chosen or (isinstance(each, kinds) and each.known_to(fighter))
    )


def _turn(fighter: Fighter) -> Iterator[FormPart]:
    none = Item("None", "")
    styles = (Item(style.name, style.id) for style in house.RANKS)
    stances = (Item(stance.name, stance.id) for stance in house.STANCES.values())
    dodges = (Item(name, way) for way, name in guard.DODGES.items())
    yield Number("initiative", "Initiative", low=-99, high=999)
    yield Pick("turn.action", "Action", items=named_items(("ready", "holding", "spent", "lost")))
    yield Flag("next_action_lost", "Loses next turn’s action", "WD-30")
    yield Pick("turn.defense", "Defense", items=named_items(("unused", "used", "gone")))
    yield Number("turn.attacks_met", "Attacks met", "WD-10", low=0, high=MAX_COUNT)
    yield Pick("turn.dodge", "Dodging", items=(none, *dodges))
    yield Pick("turn.style", "Locked style", items=(none, *styles))
    yield Picks(
        "turn.used", "Maneuvers used", items=_maneuvers(fighter, fighter.turn.used, Maneuver)
    )
    yield Pick("turn.stance", "Stance", items=(none, *stances))
    yield Flag("turn.willpower_spent", "Willpower spent", "WD-8")
    if fighter.sheet.kindred or fighter.turn.celerity:
        yield Number("turn.vitae_spent", "Vitae spent", "WD-31", low=0, high=MAX_COUNT)
        yield Flag("turn.celerity", "Celerity active", "WD-32")
    yield Number("turn.yards_moved", "Yards moved", low=0, high=MAX_COUNT)
    yield Flag("turn.knocked_down", "Knocked down", "WD-22")


def _weapons(state: State, fighter: Fighter) -> Iterator[FormPart]:
    for arm in arms.carried_by(fighter)[: len(fighter.condition.gear)]:
        path, weapon = f"gear.{arm.slot}", arm.weapon
        yield Pick(f"{path}.place", weapon.name, items=PLACES)
        if weapon.shoots:
            yield Number(f"{path}.rounds", f"{weapon.name} rounds", low=0, high=weapon.capacity)
        if weapon.is_gun:
            label = f"{weapon.name} sighted-in uses"
            yield Number(f"{path}.sighted_uses", label, "WD-103", low=0, high=MAX_ROUNDS)
    yield Pick("aim_at", "Aiming at", items=anyone_else(state, fighter.id, nobody=""))
    yield Number("aim_turns", "Turns of aim", "WD-16", low=0, high=MAX_COUNT)


def _hold(path: str, fighter: Fighter) -> tuple[FormPart, ...]:
    chokes = (Item("None", ""), Item("Chokehold", "arm"), Item("Outside Choke", "chain"))
    weapons = (Item(arm.name, arm.slot) for arm in arms.carried_by(fighter))
    return (
        Number(f"{path}.pin_successes", "Immobilized by successes", "WD-24", low=0, high=MAX_COUNT),
        Pick(f"{path}.choke", "Choked by", items=chokes),
        Number(f"{path}.choke_count", "Choke count", low=0, high=MAX_COUNT),
        Flag(f"{path}.grounded", "Held on the ground", "WD-84"),
        Pick(f"{path}.turned_weapon", "Weapon turned", items=(Item("None", None), *weapons)),
        Number(f"{path}.shield_cover", "Concealment from this foe", "WD-24", low=0, high=3),
    )


def _grapples(state: State, fighter: Fighter) -> Rows:
    rows = tuple(
        Group(state[hold.by].name if hold.by in state else "", _hold(f"holds.{at}", fighter))
        for at, hold in enumerate(fighter.condition.holds)
    )
    taken = (fighter.id, *holds.partners(fighter))
    add = tuple(Item(f.name, Hold(by=f.id)) for f in state.standing() if f.id not in taken)
    return Rows("holds", "Grappling", rows=rows, add=add)


def condition_form(state: State, fighter: Fighter) -> Form:
    own = _maneuvers(fighter, fighter.condition.passives_off, Passive, Edge)
    passives: list[FormPart] = [Picks("passives_off", "Switched off", "WD-36", items=own)]
    if SHOOT_FIRST.known_to(fighter):
        passives.append(Flag("shoots_first", "Has earned Shoot First", "WD-64"))
    groups = (
        Group("Health", tuple(_health(fighter))),
        Group("This turn", tuple(_turn(fighter))),
        Group("Weapons", tuple(_weapons(state, fighter))),
        Group("Grapples", (_grapples(state, fighter),)),
        *([Group("Passives", tuple(passives))] if own else []),
    )
    return Form("Condition", groups)


def _regear(state: State, before: Fighter, fighter: Fighter) -> list[Gear]:
    """Each weapon keeps its state, unless the sheet now says that it starts otherwise."""
    if fighter.sheet == before.sheet:
        return [arm.gear for arm in arms.carried_by(fighter)]
    # Gear corrected along with the sheet stands, so long as it is for the same weapons.
    owner = fighter if fighter.sheet.weapons == before.sheet.weapons else before
    old, weapons, owned = before.sheet.weapons, fighter.sheet.weapons, arms.carried_by(owner)
    in_place = len(old) == len(weapons)
    earlier = earlier_places(old, weapons, lambda at, weapon: at if in_place else weapon)
    gear = []
    for at, weapon in enumerate(weapons):
        new = handling.fresh_gear(state, fighter, weapon)
        was, had = (old[earlier[at]], owned[earlier[at]].gear) if at in earlier else (weapon, new)
        same_sights = handling.fresh_gear(state, before, was).sighted_uses == new.sighted_uses
        same_load = (was.kind, was.capacity) == (weapon.kind, weapon.capacity)
        gear.append(
            had.change(
                place=had.place if was.place == weapon.place else new.place,
                rounds=had.rounds if same_load else new.rounds,
                sighted_uses=had.sighted_uses if same_sights else new.sighted_uses,
            )
        )
    return gear


def _refilled(left: int, was_left: int, most: int, was_most: int) -> int:
    return min(max(follow_maximum(left, was_left, most, was_most), 0), most)


def corrected(table: Table, before: Fighter) -> None:
    who, fighter = before.id, table[before.id]
    sheet, now, old, was = fighter.sheet, fighter.condition, before.sheet, before.condition
    aiming = table.state.is_another(now.aim_at, who)
    table.set(
        who,
        gear=_regear(table.state, before, fighter),
        willpower=_refilled(now.willpower, was.willpower, sheet.willpower, old.willpower),
        vitae=_refilled(now.vitae, was.vitae, stats.most_vitae(sheet), stats.most_vitae(old)),
        aim_at=now.aim_at if aiming else "",
    )
    if now.turn.style != was.turn.style and now.turn.used == was.turn.used:
        table.put(table[who].with_turn(used=()))
    if now.holds != was.holds:
        holds.mirror(table, before)
    injury.settle(table, before)
    timeline.keep_place(table, who)
    initiative.resort(table, [before])


def flaws(state: State) -> Iterator[str]:
    yield from name_flaws(state.tables)
    if any(who not in state for who in state.timeline.interrupted):
        yield "Someone waiting to go on is not in the fight."
    for fighter in state.combatants:
        now, turn, foes = fighter.condition, fighter.turn, holds.partners(fighter)
        for kind, name, known in (
            ("style", turn.style, house.STYLES),
            ("stance", turn.stance, house.STANCES),
        ):
            if name and name not in known:
                yield f"{fighter.name} has a {kind}, {quoted(name)}, that this game lacks."
        if now.aim_at and now.aim_at not in state:
            yield f"{fighter.name} is aiming at nobody in the fight."
        if foes and (repeated([fighter.id, *foes]) or any(foe not in state for foe in foes)):
            yield f"{fighter.name} is grappling nobody else in the fight."
        elif any(holds.hold_on(state[foe], fighter.id) is None for foe in foes):
            yield f"{fighter.name} is grappling someone who is not grappling back."
