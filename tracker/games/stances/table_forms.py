"""The editor of the fight's table of stances."""

from tracker.engine.views.content_forms import everyone_with, free_number, tab
from tracker.engine.views.forms import Flag, Form, Group, Item, Line, Number, Rows
from tracker.games.stances.sheet import HALVES, MAX_CHARGES, MAX_STANCE_VALUE, Stance, State


def table_forms(state: State) -> tuple[Form, ...]:
    """ST-10: the stances are the fight's own data."""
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
