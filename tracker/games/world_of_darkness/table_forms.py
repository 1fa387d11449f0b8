"""The editors of the fight's tables, from which sheets take their weapons and armour."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from typing import TypeVar

from tracker.engine.forms import Derived, Form, Group, Item, Rows
from tracker.engine.text import dotted, signed
from tracker.games.world_of_darkness import arms, gear_forms
from tracker.games.world_of_darkness.gear import MAX_ROWS, Armour, Weapon, uncarried
from tracker.games.world_of_darkness.sheet import State

Row = TypeVar("Row", Weapon, Armour)

_NEW_WEAPONS = (
    Weapon(name="New melee weapon", damage=1),
    Weapon(name="New gun", kind="pistol", damage=2, harm="lethal", capacity=6),
)


def table_forms(state: State) -> tuple[Form, ...]:
    return _weapons(state), _armour(state)


def _weapons(state: State) -> Form:
    listed = state.tables.weapons
    rows = tuple(
        Group(_weapon_title(each), tuple(gear_forms.weapon(f"weapons.{at}", each)), folded=True)
        for at, each in enumerate(listed)
    )
    owned = ((f.name, uncarried(each)) for f in state.combatants for each in f.sheet.weapons)
    add = tuple(_additions(listed, _NEW_WEAPONS, owned))
    return _form(Rows("weapons", "Weapons", rows=rows, add=add), gear_forms.range_warnings(listed))


def _weapon_title(weapon: Weapon) -> str:
    has_ranges = gear_forms.has_ranges(weapon)
    yards = f"{weapon.short}/{weapon.medium}/{weapon.long} yards" if has_ranges else ""
    return dotted(weapon.name, arms.rating(weapon), yards)


def _armour(state: State) -> Form:
    listed = state.tables.armour
    rows = tuple(
        Group(_armour_title(each), tuple(gear_forms.armour(f"armour.{at}")), folded=True)
        for at, each in enumerate(listed)
    )
    owned = ((f.name, f.sheet.armour) for f in state.combatants if f.sheet.armour)
    add = tuple(_additions(listed, [Armour(name="New armour", general=1)], owned))
    return _form(Rows("armour", "Armour", rows=rows, add=add))


def _armour_title(armour: Armour) -> str:
    return dotted(
        armour.name,
        f"{armour.general}/{armour.ballistic}",
        "bulletproof" if armour.bulletproof else "",
        f"Defense {signed(armour.defense)}" if armour.defense else "",
        f"Speed {signed(armour.speed)}" if armour.speed else "",
    )


def _additions(
    listed: Sequence[Row], new: Iterable[Row], owned: Iterable[tuple[str, Row]]
) -> Iterator[Item]:
    """Blank rows, then whatever a fighter has that the table lacks."""
    if len(listed) >= MAX_ROWS:
        return
    names = {row.name for row in listed}
    for row in new:
        wishes = (f"{row.name} {n}" if n > 1 else row.name for n in count(1))
        yield Item(row.name, row.change(name=next(w for w in wishes if w not in names)))
    for owner, row in owned:
        if row.name not in names:
            names.add(row.name)
            yield Item(row.name, row, f"{owner}’s", group="Copy from a fighter")


def _form(rows: Rows, warnings: Iterable[str] = ()) -> Form:
    what = rows.label.lower()
    reach = Derived("", f"An edit reaches only {what} given out later: a sheet holds its own copy.")
    return Form(rows.label, (Group("", (reach, rows)),), warnings=tuple(warnings))
