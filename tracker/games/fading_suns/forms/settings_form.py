"""The editor of the settings."""

from collections.abc import Iterator

from msgspec import convert

from tracker.engine.resources import read_toml
from tracker.engine.views.forms import Flag, Form, Group, Item, Pick
from tracker.games.fading_suns.model.sheet import State
from tracker.games.fading_suns.views.timeline_view import METHODS


def _fields(group: str) -> Iterator[Pick | Flag]:
    for row in read_toml("fading-suns", "settings")[group]:
        yield convert(row, Pick) if "items" in row else convert(row, Flag)


def settings_form(state: State) -> Form:
    waits = state.stage != "setup" and state.settings.method != state.timeline.method
    warnings = ("The new method starts with the next round.",) if waits else ()
    methods = tuple(Item(name, method) for method, name in METHODS.items())
    method = Pick("method", "Method", "How initiative is set each round (FS-01)", items=methods)
    groups = (
        Group("Initiative", (method, *_fields("initiative"))),
        Group("House rules", tuple(_fields("house"))),
    )
    return Form("Settings", groups, (), warnings)
