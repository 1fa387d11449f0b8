"""The editors of the fight's tables, from which sheets take their weapons and armour."""

from collections.abc import Iterable, Iterator, Sequence

from tracker.engine.text import dotted, signed
from tracker.engine.views.content_forms import Row, from_fighters, later_copies, new_row, tab
from tracker.engine.views.forms import Form, Group, Item, Rows
from tracker.games.world_of_darkness.forms import gear_fields
from tracker.games.world_of_darkness.model.gear import MAX_ROWS, Armour, Weapon, uncarried
from tracker.games.world_of_darkness.model.sheet import State
from tracker.games.world_of_darkness.rules import wielding

_NEW_WEAPONS = (
    Weapon(name="New melee weapon", damage=1),
    Weapon(name="New gun", kind="pistol", damage=2, harm="lethal", capacity=6),
)


def content_forms(state: State) -> tuple[Form, ...]:
    return _weapons(state), _armour(state)


def _weapons(state: State) -> Form:
    listed = state.tables.weapons
    rows = tuple(
        Group(
            _weapon_title(each), tuple(gear_fields.weapon_parts(f"weapons.{at}", each)), folded=True
        )
        for at, each in enumerate(listed)
    )
    owned = ((f.name, uncarried(each)) for f in state.combatants for each in f.sheet.weapons)
    add = tuple(_additions(listed, _NEW_WEAPONS, owned))
    table = Rows("weapons", "Weapons", rows=rows, add=add)
    return tab(table, later_copies("weapons"), gear_fields.range_warnings(listed))


def _weapon_title(weapon: Weapon) -> str:
    has_ranges = gear_fields.has_ranges(weapon)
    yards = f"{weapon.short}/{weapon.medium}/{weapon.long} yards" if has_ranges else ""
    return dotted(weapon.name, wielding.rating(weapon), yards)


def _armour(state: State) -> Form:
    listed = state.tables.armour
    rows = tuple(
        Group(_armour_title(each), tuple(gear_fields.armour_parts(f"armour.{at}")), folded=True)
        for at, each in enumerate(listed)
    )
    owned = ((f.name, f.sheet.armour) for f in state.combatants if f.sheet.armour)
    add = tuple(_additions(listed, [Armour(name="New armour", general=1)], owned))
    return tab(Rows("armour", "Armour", rows=rows, add=add), later_copies("armour"))


def _armour_title(armour: Armour) -> str:
    return dotted(
        armour.name,
        armour.rating,
        "bulletproof" if armour.bulletproof else "",
        f"Defense {signed(armour.defense)}" if armour.defense else "",
        f"Speed {signed(armour.speed)}" if armour.speed else "",
    )


def _additions(
    listed: Sequence[Row], new: Iterable[Row], owned: Iterable[tuple[str, Row]]
) -> Iterator[Item]:
    if len(listed) < MAX_ROWS:
        yield from (new_row(blank, listed) for blank in new)
        yield from from_fighters(owned, listed)
