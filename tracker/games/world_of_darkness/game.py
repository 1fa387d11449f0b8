"""World of Darkness as the engine sees it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tracker.engine.game import Game
from tracker.engine.play.offers import Offer
from tracker.engine.state.effects import Effect
from tracker.engine.state.moves import Move, Shortcut
from tracker.engine.views.card import Card
from tracker.engine.views.forms import Form
from tracker.engine.views.health import Health
from tracker.engine.views.printed_sheet import PrintedSheet
from tracker.engine.views.timeline import Timeline
from tracker.games.world_of_darkness import (
    automatic,
    card,
    condition_form,
    corrections,
    facts,
    flaws,
    initiative,
    kindred,
    maneuvers,
    passives,
    responses,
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
from tracker.games.world_of_darkness.sheet import Fighter, State, Table


class WorldOfDarkness(Game[State, Fighter]):
    id = "world-of-darkness"
    state_type = State
    combatant_type = Fighter
    round_word = "turn"
    reactions = (passives.LOCKING, *responses.REACTIONS.values())
    facts = facts.ALL
    conditions = rulings.CONDITIONS

    def starter(self, row: Mapping[str, Any]) -> Fighter:
        return super().starter(starters.expanded(self.blank.tables, row))

    def fresh(self, state: State, combatant: Fighter) -> Fighter:
        return corrections.fresh(state, combatant)

    def carry_over(self, table: Table, ended: State, *, rested: bool) -> None:
        if not rested:
            wear.carry_over(table, ended)

    def describe(self, state: State, combatant: Fighter) -> str:
        return starters.describe(combatant)

    def sheet_form(self, state: State, combatant: Fighter) -> Form:
        return sheet_form.sheet_form(state, combatant)

    def condition_form(self, state: State, combatant: Fighter) -> Form:
        return condition_form.condition_form(state, combatant)

    def settings_form(self, state: State) -> Form:
        return settings_form.settings_form()

    def table_forms(self, state: State) -> Sequence[Form]:
        return table_forms.table_forms(state)

    def corrected(self, table: Table, before: Fighter) -> None:
        corrections.corrected(table, before)

    def rules_changed(self, table: Table, before: State) -> None:
        initiative.resort(table, table.state.combatants)

    def flaws(self, state: State) -> Iterator[str]:
        return flaws.flaws(state)

    def begin(self, table: Table) -> None:
        timeline.begin(table)

    def advance(self, table: Table) -> None:
        timeline.advance(table)

    def spent(self, state: State) -> bool:
        return timeline.spent(state)

    def idles(self, state: State) -> bool:
        return timeline.idles(state)

    def order(self, state: State) -> Sequence[str]:
        return [fighter.id for fighter in initiative.order(state)]

    def reorder(self, table: Table, who: str, anchor: str) -> None:
        initiative.reorder(table, who, anchor)

    def join(self, table: Table, newcomers: Sequence[str]) -> None:
        initiative.join(table, newcomers)

    def leave(self, table: Table, who: str) -> None:
        timeline.leave(table, who)

    def sitting_out(self, combatant: Fighter) -> Fighter:
        return timeline.sitting_out(combatant)

    def effect_ended(self, table: Table, who: str, effect: Effect) -> None:
        kindred.effect_ended(table, who, effect)

    def offers(self, state: State, who: str) -> Iterator[Offer]:
        return maneuvers.offers(state, who)

    def cut_in(self, state: State, who: str) -> Shortcut | None:
        return timeline.cut_in(state, who)

    def automatic(self, state: State) -> Iterator[Move]:
        return automatic.moves(state)

    def automatic_notes(self, state: State) -> Sequence[str]:
        return automatic.NOTES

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

    def moment(self, state: State, who: str) -> str:
        return timeline_view.moment(state, who)
