"""A sheet being filled in from cells, through its form, as a GM would fill in the editor."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, Self

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.game import AnyGame
from tracker.engine.state.encounter import AnyState
from tracker.engine.state.model import value_at, with_value
from tracker.engine.views.forms import Field, Form, Group, Rows


class Draft(Struct, dict=True, frozen=True):
    game: AnyGame
    state: AnyState
    combatant: Any

    @classmethod
    def blank(cls, game: AnyGame, state: AnyState) -> Self:
        nobody = game.combatant_type.model_validate({"name": "Nobody"})
        return cls(game, state, game.setup.fresh(state, nobody))

    @cached_property
    def form(self) -> Form:
        return self.game.sheet_form(self.state, self.combatant)

    @cached_property
    def fields(self) -> dict[str, Field]:
        """By id, with those inside repeating groups."""
        return {field.id: field for field in _every_field(self.form.groups)}

    def __getitem__(self, path: str) -> Any:
        return value_at(self.combatant.sheet, path)

    def set(self, path: str, value: Any) -> "Draft":
        """Raises BadInput."""
        if self[path] == value:
            return self  # It keeps its form, which is slow to build.
        return replace(self, combatant=with_value(self.combatant, f"sheet.{path}", value))

    def rows(self, path: str) -> Rows:
        rows = self.fields[path]
        assert isinstance(rows, Rows)
        return rows

    def last_row(self, path: str) -> list[Field]:
        """The fields of a repeating group's newest entry."""
        return [part for part in self.rows(path).rows[-1].parts if isinstance(part, Field)]


def _every_field(groups: Sequence[Group]) -> Iterator[Field]:
    for group in groups:
        for part in group.parts:
            if isinstance(part, Field):
                yield part
            if isinstance(part, Rows):
                yield from _every_field(part.rows)
