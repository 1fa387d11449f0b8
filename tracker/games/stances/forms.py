"""The editors of a sheet, a condition, the settings and the table of stances."""

from tracker.engine.views.content_forms import everyone_with, free_number, tab
from tracker.engine.views.forms import Flag, Form, Group, Item, Line, Number, Pick, Rows
from tracker.games.stances.actions import stance_text
from tracker.games.stances.model import (
    HALVES,
    MAX_CHARGES,
    MAX_HITS,
    MAX_STANCE_VALUE,
    Fighter,
    Stance,
    State,
)


def _stance_field(state: State) -> Pick:
    items = tuple(Item(s.name, s.id, stance_text(s)) for s in state.tables.stances)
    return Pick("stance", "Stance", items=items)


def sheet_form(state: State, fighter: Fighter) -> Form:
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


def settings_form(state: State) -> Form:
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


def content_forms(state: State) -> tuple[Form, ...]:
    """The stances are the fight's own data (ST-10)."""
    stances = state.tables.stances
    used = {text for stance in stances for text in (stance.id, stance.name)}
    # With the seed in its id, it is not taken for one that was made in another fight.
    id_stem, name_stem = f"custom-{state.seed}-", "Custom "
    n = free_number(used, id_stem, name_stem)
    new = Item("Custom stance", Stance(id=f"{id_stem}{n}", name=f"{name_stem}{n}"))
    rows = tuple(_stance_row(f"stances.{at}", stance) for at, stance in enumerate(stances))
    return (tab(Rows("stances", "Stances", rows=rows, add=(new,)), everyone_with("stance")),)


def _stance_row(path: str, stance: Stance) -> Group:
    return Group(
        stance.name,
        (
            Line(f"{path}.name", "Name"),
            Number(f"{path}.damage", "Damage", low=1, high=MAX_STANCE_VALUE, per=HALVES),
            Number(f"{path}.threshold", "Threshold", low=1, high=MAX_STANCE_VALUE, per=HALVES),
            Number(f"{path}.first_charges", "First charges", "ST-17", low=1, high=MAX_CHARGES),
            Flag(f"{path}.rounds", "Rounds Partial Hits", "ST-18"),
            Flag(f"{path}.last_stand", "Last stand", "ST-19"),
        ),
    )
