"""The editor of a sheet."""

from tracker.engine.views.forms import Form, Group, Item, Number, Pick
from tracker.games.stances.maneuvers import stance_text
from tracker.games.stances.sheet import HALVES, MAX_HITS, State


def stance_field(state: State) -> Pick:
    items = tuple(Item(s.name, s.id, stance_text(s)) for s in state.tables.stances)
    return Pick("stance", "Stance", items=items)


def sheet_form(state: State) -> Form:
    hits = Number("hits", "Hits", "An ordinary fighter has 10", low=1, high=MAX_HITS, per=HALVES)
    return Form("Sheet", (Group("Fighter", (hits, stance_field(state))),))
