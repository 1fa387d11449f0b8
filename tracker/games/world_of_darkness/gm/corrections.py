"""Bringing a condition into line with its sheet: afresh, or after the GM's edit."""

from tracker.engine.gm.corrections import earlier_places, follow_maximum
from tracker.games.world_of_darkness.house.sniping import BATTLESIGHT_ZERO
from tracker.games.world_of_darkness.model.gear import Carried, Gear
from tracker.games.world_of_darkness.model.sheet import Condition, Fighter, State, Table
from tracker.games.world_of_darkness.rules import holds, injury, lock, stats, wielding
from tracker.games.world_of_darkness.turns import initiative, timeline


def fresh(state: State, fighter: Fighter) -> Fighter:
    sheet = fighter.sheet
    gear = tuple(fresh_gear(state, fighter, weapon) for weapon in sheet.weapons)
    rested = Condition(willpower=sheet.willpower, vitae=stats.most_vitae(sheet), gear=gear)
    return fighter.change(condition=rested)


def _gear_after_edit(state: State, before: Fighter, fighter: Fighter) -> list[Gear]:
    """Each weapon keeps its state, unless the sheet now says that it starts otherwise."""
    if fighter.sheet == before.sheet:
        return [item.gear for item in wielding.carried_by(fighter)]
    # Gear corrected along with the sheet stands, so long as it is for the same weapons.
    owner = fighter if fighter.sheet.weapons == before.sheet.weapons else before
    old, weapons, owned = before.sheet.weapons, fighter.sheet.weapons, wielding.carried_by(owner)
    in_place = len(old) == len(weapons)
    earlier = earlier_places(old, weapons, lambda at, weapon: at if in_place else weapon)
    gear = []
    for at, weapon in enumerate(weapons):
        new = fresh_gear(state, fighter, weapon)
        was, had = (old[earlier[at]], owned[earlier[at]].gear) if at in earlier else (weapon, new)
        same_sights = fresh_gear(state, before, was).sighted_uses == new.sighted_uses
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
        gear=_gear_after_edit(table.state, before, fighter),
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


def fresh_gear(state: State, fighter: Fighter, weapon: Carried) -> Gear:
    """WD-103, WD-104."""
    zeroed = (
        BATTLESIGHT_ZERO.known_to(fighter)
        and BATTLESIGHT_ZERO.works_with(fighter, weapon)
        and lock.prerequisite_refusal(state, fighter, BATTLESIGHT_ZERO.style) is None
    )
    uses = 2 * weapon.damage * (1 + zeroed) if weapon.sighted and weapon.is_gun else 0
    return Gear(place=weapon.place, rounds=weapon.capacity * weapon.shoots, sighted_uses=uses)


def rules_changed(table: Table, before: State) -> None:
    initiative.resort(table, table.state.combatants)
