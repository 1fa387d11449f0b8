"""The editors of a sheet, a condition and the settings."""

from tracker.engine.forms import Flag, Form, Group, Item, Number, Pick
from tracker.games.stances.maneuvers import stance_text
from tracker.games.stances.sheet import (
    HALVES,
    MAX_CHARGES,
    MAX_HITS,
    MAX_STANCE_VALUE,
    Fighter,
    State,
)


def _stance_field(state: State) -> Pick:
    items = tuple(Item(s.name, s.id, stance_text(s)) for s in state.tables.stances)
    return Pick("stance", "Stance", items=items)


def sheet_form(state: State) -> Form:
    hits = Number("hits", "Hits", "An ordinary fighter has 10", low=1, high=MAX_HITS, per=HALVES)
    return Form("Sheet", (Group("Fighter", (hits, _stance_field(state))),))


def condition_form(state: State, fighter: Fighter) -> Form:
    fields = (
        Number("hits", "Hits left", low=0, high=fighter.sheet.hits, per=HALVES),
        _stance_field(state),
        Number("charges", "Charges", low=0, high=MAX_CHARGES),
        Number("tally", "Taken while charging", low=0, high=MAX_STANCE_VALUE, per=HALVES),
        Flag("last_stand_spent", "Last stand spent"),
        Flag("gone", "Has gone this round"),
    )
    hint = "They charge until they have this many, then attack"
    order = Number("charges_to", "Charge up to", hint, low=0, high=MAX_CHARGES)
    return Form("Condition", (Group("In this fight", fields), Group("In a forecast", (order,))))


def settings_form() -> Form:
    returns = (Item("Own stance plus the opponent’s", "both"), Item("Opponent’s only", "opponent"))
    tallies = (Item("Damage adds up", "cumulative"), Item("Single blows only", "single"))
    fields = (
        Pick(
            "return_damage", "Return damage", "What an attacker takes on 1-5 (ST-05)", items=returns
        ),
        Pick(
            "threshold", "Threshold", "What counts towards breaking a charge (ST-16)", items=tallies
        ),
        Flag(
            "stances_locked",
            "Lock stances after the first turn",
            "Nobody may change stance from then on (ST-21)",
        ),
    )
    return Form("Settings", (Group("House rules", fields),))
