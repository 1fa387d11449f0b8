"""A fight as pages, in any of the three layouts."""

from collections.abc import Collection
from typing import Literal

from tracker.drawing.canvas import Canvas
from tracker.engine.encounter import AnyState
from tracker.engine.errors import BadInput
from tracker.engine.game import AnyGame
from tracker.engine.public import public_state
from tracker.engine.text import dotted
from tracker.engine.views import Summary
from tracker.printing import cards, sheets
from tracker.printing.pages import Paper, on_paper
from tracker.printing.roster import Heading, roster
from tracker.printing.subject import Subject, subject_of

Layout = Literal["sheets", "cards", "roster"]


class Edition:
    """A fight as it is to be printed. It keeps what it lays out, so that a preview is quick."""

    def __init__(
        self, game: AnyGame, state: AnyState, *, fresh: bool = False, for_players: bool = False
    ) -> None:
        self._everyone = {combatant.id for combatant in state.combatants}
        state = public_state(game, state) if for_players else state
        self._note = state.note.strip()
        self._game, self._for_players, self._rested = game, for_players, _rested(game, state)
        self._state = self._rested if fresh else state
        self._summaries: dict[str, Summary] = {}
        self._subjects: dict[str, Subject] = {}
        self._areas: dict[tuple[str, Layout, Paper], list[Canvas]] = {}

    def pages(
        self, paper: Paper, layout: Layout = "sheets", left_out: Collection[str] = ()
    ) -> list[Canvas]:
        """Raises BadInput if there is nobody to print."""
        game, state = self._game, self._state
        subjects = [self._subject(c.id) for c in state.combatants if c.id not in left_out]
        if not subjects:
            hidden = ": those chosen are hidden" if self._everyone.difference(left_out) else ""
            raise BadInput(f"There is nobody to print{hidden}.")
        if layout == "roster":
            subtitle = dotted("Roster" if self._for_players else "GM roster", game.name)
            heading = Heading(state.title, subtitle, game.round_word, max(state.round, 1))
            areas = roster(subjects, paper, heading, self._note)
        else:
            areas = [area for each in subjects for area in self._own(each, layout, paper)]
            areas = cards.four_up(areas, paper) if layout == "cards" else areas
        legend = "" if layout == "roster" else subjects[0].summary.legend
        return on_paper(areas, paper, dotted(state.title, game.name), legend)

    def _subject(self, who: str) -> Subject:
        if who not in self._subjects:
            game, state = self._game, self._state
            likeness = state[who].model_dump_json(
                include={"sheet", "condition", "effects", "player"}
            )
            if likeness not in self._summaries:  # A crowd's copies share one.
                self._summaries[likeness] = game.summary(state, state[who])
            summary = self._summaries[likeness]
            self._subjects[who] = subject_of(game, state, self._rested, who, summary)
        return self._subjects[who]

    def _own(self, subject: Subject, layout: Layout, paper: Paper) -> list[Canvas]:
        key = (subject.who, layout, paper)
        if key not in self._areas:
            self._areas[key] = (cards.faces if layout == "cards" else sheets.sheet)(subject, paper)
        return self._areas[key]


def _rested(game: AnyGame, state: AnyState) -> AnyState:
    """Everyone unhurt, as before the fight."""
    fresh = [game.fresh(state, combatant.change(effects=())) for combatant in state.combatants]
    blank: AnyState = game.blank
    return blank.change(
        combatants=fresh,
        **{field: getattr(state, field) for field in ("title", "sides", "settings", "tables")},
    )
