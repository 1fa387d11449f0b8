"""A fight as pages, in any of the three layouts."""

from collections.abc import Collection
from typing import Literal

from tracker.drawing.canvas import Canvas
from tracker.engine.encounter import AnyState
from tracker.engine.errors import BadInput
from tracker.engine.game import AnyGame
from tracker.engine.text import dotted
from tracker.printing.cards import cards
from tracker.printing.pages import Paper, on_paper
from tracker.printing.roster import roster
from tracker.printing.sheets import sheets
from tracker.printing.subject import subject_of

Layout = Literal["sheets", "cards", "roster"]


def lay_out(
    game: AnyGame,
    state: AnyState,
    paper: Paper,
    layout: Layout = "sheets",
    left_out: Collection[str] = (),
) -> list[Canvas]:
    """Raises BadInput if there is nobody to print."""
    subjects = [subject_of(game, state, c.id) for c in state.combatants if c.id not in left_out]
    if not subjects:
        raise BadInput("There is nobody to print.")
    if layout == "roster":
        areas = roster(subjects, paper, state.title, game.round_word)
    else:
        areas = cards(subjects, paper) if layout == "cards" else sheets(subjects, paper)
    return on_paper(areas, paper, dotted(state.title, game.name))


def rested(game: AnyGame, state: AnyState) -> AnyState:
    """Everyone unhurt, as before the fight."""
    fresh = [game.fresh(state, combatant.change(effects=())) for combatant in state.combatants]
    blank: AnyState = game.blank
    return blank.change(
        combatants=fresh,
        **{field: getattr(state, field) for field in ("title", "sides", "settings", "tables")},
    )
