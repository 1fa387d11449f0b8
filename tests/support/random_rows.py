"""Random valid rows, written as a GM would write them: one edit of the real form at a time."""

from contextlib import suppress

from tests.support.random_play import random_value
from tracker.engine.abilities import forms, validation
from tracker.engine.errors import BadInput
from tracker.engine.state.model import value_at, with_value
from tracker.engine.views.forms import Field, Group, Line, Picks, Rows


def _fields(parts):
    for part in parts:
        if isinstance(part, Field):
            yield part
        if isinstance(part, Group | Rows):
            yield from _fields(part.parts if isinstance(part, Group) else part.rows)


def _edit(field, now, dice):
    if isinstance(field, Rows):
        # The last is the blank one, from which most of the odd rows grow.
        added = field.add and dice.choice((field.add[-1], dice.choice(field.add)))
        return (*now, added.value) if added else None
    if isinstance(field, Picks):
        return tuple(item.value for item in field.items if dice.random() < 0.3)
    if isinstance(field, Line):
        return dice.choice(("Moonlit", "Silver"))
    value = random_value(field, dice)
    return min(value, dice.choice((2, 4, 20))) if type(value) is int else value


def with_random_rows(game, state, combatant, dice, edits=30):
    """Every edit that the form offers must be one that the fight would then accept."""
    for _ in range(edits):
        sheet = combatant.sheet
        fields = list(_fields(forms.sheet_groups(game.abilities, state.tables, sheet)))
        lists = [field for field in fields if isinstance(field, Rows)]
        field = dice.choice(lists if dice.random() < 0.25 else fields)
        if (value := _edit(field, value_at(sheet, field.id), dice)) is not None:
            with suppress(BadInput):  # A number beyond its limits is refused beside the field.
                combatant = with_value(combatant, f"sheet.{field.id}", value)
        combatant = forms.with_needed_pools(state.tables, combatant)
        assert not list(validation.errors(game.abilities, state.with_only(combatant))), field.id
    return combatant
