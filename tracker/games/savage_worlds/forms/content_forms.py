"""The editors of the fight's tables."""

from collections.abc import Iterable, Iterator, Sequence

from tracker.engine.text import dotted
from tracker.engine.views.content_forms import later_copies, new_row, tab
from tracker.engine.views.forms import Form, FormPart, Group, Line, Rows
from tracker.games.savage_worlds.forms import school_builder
from tracker.games.savage_worlds.forms.gear_fields import armour_parts, shield_parts, weapon_parts
from tracker.games.savage_worlds.model.gear import Armour, Shield, Weapon
from tracker.games.savage_worlds.model.sheet import Content, State

Gear = Weapon | Armour | Shield

_BLANKS: dict[str, Gear] = {
    "weapons": Weapon(name="New weapon"),
    "armour": Armour(name="New armour", torso=1),
    "shields": Shield(name="New shield"),
}


def _row(path: str, gear: Gear, tables: Content) -> Group:
    parts: Iterable[FormPart]
    if isinstance(gear, Weapon):
        parts = weapon_parts(path, gear, tables)
    elif isinstance(gear, Armour):
        parts = armour_parts(path)
    else:
        parts = (Line(f"{path}.name", "Name"), *shield_parts(path))
    return Group(dotted(gear.name, gear.text), tuple(parts), folded=True)


def _warnings(listed: Sequence[Gear]) -> Iterator[str]:
    for gear in listed:
        if (
            isinstance(gear, Weapon)
            and gear.flies
            and not 0 < gear.short <= gear.medium <= gear.long
        ):
            yield f"{gear.name} needs three ranges that rise from short to long."


def content_forms(state: State) -> tuple[Form, ...]:
    return school_builder.builder_form(state.tables), *_gear_forms(state.tables)


def _gear_forms(tables: Content) -> Iterator[Form]:
    for field, blank in _BLANKS.items():
        listed, title = getattr(tables, field), field.capitalize()
        groups = tuple(_row(f"{field}.{at}", gear, tables) for at, gear in enumerate(listed))
        rows = Rows(field, title, rows=groups, add=(new_row(blank, listed, any_case=True),))
        yield tab(rows, later_copies(field), _warnings(listed))
