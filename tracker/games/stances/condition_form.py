"""The editor of a condition."""

from tracker.engine.views.forms import Flag, Form, Group, Number
from tracker.games.stances.sheet import HALVES, MAX_CHARGES, MAX_STANCE_VALUE, Fighter, State
from tracker.games.stances.sheet_form import stance_field


def condition_form(state: State, fighter: Fighter) -> Form:
    fields = (
        Number("hits", "Hits left", low=0, high=fighter.sheet.hits, per=HALVES),
        stance_field(state),
        Number("charges", "Charges", low=0, high=MAX_CHARGES),
        Number("tally", "Taken while charging", low=0, high=MAX_STANCE_VALUE, per=HALVES),
        Flag("last_stand_spent", "Last stand spent"),
        Flag("gone", "Has gone this round"),
    )
    hint = "They charge until they have this many, then attack"
    order = Number("charges_to", "Charge up to", hint, low=0, high=MAX_CHARGES)
    return Form("Condition", (Group("In this fight", fields), Group("In a forecast", (order,))))
