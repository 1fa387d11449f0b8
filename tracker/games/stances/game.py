"""Combat Stances as the engine sees it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tracker.engine.game import Game
from tracker.engine.play.offers import Offer
from tracker.engine.state.moves import Move, Shortcut
from tracker.engine.views.card import Card
from tracker.engine.views.forms import Form
from tracker.engine.views.health import Health
from tracker.engine.views.printed_sheet import PrintedSheet
from tracker.engine.views.timeline import Timeline
from tracker.games.stances import (
    automatic,
    card,
    condition_form,
    corrections,
    flaws,
    injury,
    maneuvers,
    rulings,
    settings_form,
    sheet_form,
    starters,
    summary,
    table_forms,
    timeline,
    timeline_view,
    wear,
)
from tracker.games.stances.sheet import Fighter, State, Table


class Stances(Game[State, Fighter]):
    id = "stances"
    state_type = State
    combatant_type = Fighter
    reactions = (injury.LAST_STAND,)

    def starter(self, row: Mapping[str, Any]) -> Fighter:
        return super().starter(starters.expanded(row))

    def fresh(self, state: State, combatant: Fighter) -> Fighter:
        return corrections.fresh(state, combatant)

    def carry_over(self, table: Table, ended: State, *, rested: bool) -> None:
        if not rested:
            wear.carry_over(table, ended)

    def describe(self, state: State, combatant: Fighter) -> str:
        return starters.describe(state, self.fresh(state, combatant))

    def sheet_form(self, state: State, combatant: Fighter) -> Form:
        return sheet_form.sheet_form(state)

    def condition_form(self, state: State, combatant: Fighter) -> Form:
        return condition_form.condition_form(state, combatant)

    def settings_form(self, state: State) -> Form:
        return settings_form.settings_form()

    def table_forms(self, state: State) -> Sequence[Form]:
        return table_forms.table_forms(state)

    def corrected(self, table: Table, before: Fighter) -> None:
        corrections.corrected(table, before)

    def flaws(self, state: State) -> Iterator[str]:
        return flaws.flaws(state)

    def begin(self, table: Table) -> None:
        timeline.start_round(table)

    def advance(self, table: Table) -> None:
        timeline.advance(table)

    def spent(self, state: State) -> bool:
        return timeline.spent(state)

    def order(self, state: State) -> Sequence[str]:
        return timeline.order(state)

    def join(self, table: Table, newcomers: Sequence[str]) -> None:
        timeline.join(table, newcomers)

    def call_up(self, table: Table, who: str) -> bool:
        return timeline.call_up(table, who)

    def leave(self, table: Table, who: str) -> None:
        timeline.leave(table, who)

    def offers(self, state: State, who: str) -> Iterator[Offer]:
        return maneuvers.offers(state, who)

    def cut_in(self, state: State, who: str) -> Shortcut | None:
        return maneuvers.cut_in(state, who)

    def automatic(self, state: State) -> Iterator[Move]:
        return automatic.moves(state)

    def automatic_notes(self, state: State) -> Sequence[str]:
        return automatic.notes(state)

    def spend_action(self, table: Table, who: str) -> None:
        rulings.spend_action(table, who)

    def roll_trait(self, table: Table, who: str) -> bool:
        return rulings.roll_trait(table, who)

    def harm(self, table: Table, who: str) -> None:
        rulings.harm(table, who)

    def heal(self, table: Table, who: str) -> None:
        rulings.heal(table, who)

    def timeline(self, state: State) -> Timeline:
        return timeline_view.view(state)

    def card(self, state: State, combatant: Fighter) -> Card:
        return card.card(state, combatant)

    def health(self, combatant: Fighter) -> Health:
        return wear.health(combatant)

    def summary(self, state: State, combatant: Fighter) -> PrintedSheet:
        return summary.summary(state, combatant)
