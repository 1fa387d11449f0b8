"""GURPS as the engine sees it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tracker.engine.game import Game
from tracker.engine.importing.reading import Reading
from tracker.engine.play.offers import Offer
from tracker.engine.state.effects import Effect
from tracker.engine.state.moves import Move, Shortcut
from tracker.engine.views.card import Card
from tracker.engine.views.forms import Form
from tracker.engine.views.free_text import FreeText
from tracker.engine.views.health import Health
from tracker.engine.views.printed_sheet import PrintedSheet
from tracker.engine.views.timeline import Timeline
from tracker.games.gurps import (
    action_bar,
    automatic,
    card,
    condition_form,
    corrections,
    defending,
    facts,
    flaws,
    maneuvers,
    pending,
    rulings,
    settings_form,
    sheet_form,
    starters,
    summary,
    table_forms,
    timeline,
    timeline_view,
    wear,
    wording,
)
from tracker.games.gurps.house import retreats, stop_hits, styles
from tracker.games.gurps.sheet import Fighter, State, Table


class Gurps(Game[State, Fighter]):
    id = "gurps"
    usual_die = 6
    state_type = State
    combatant_type = Fighter
    round_word = "second"
    reactions = (defending.DEFENSE, retreats.RETREAT, stop_hits.STOP_HIT)
    facts = facts.ALL
    conditions = rulings.CONDITIONS

    def starter(self, row: Mapping[str, Any]) -> Fighter:
        return super().starter(starters.expanded(self.blank.tables, row))

    def read_characters(self, state: State, text: str) -> Reading | None:
        from tracker.games.gurps import importing

        return importing.read_characters(text)

    def fresh(self, state: State, combatant: Fighter) -> Fighter:
        return corrections.fresh(combatant)

    def carry_over(self, table: Table, ended: State, *, rested: bool) -> None:
        wear.carry_over(table, ended, rested=rested)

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

    def flaws(self, state: State) -> Iterator[str]:
        return flaws.flaws(state)

    def begin(self, table: Table) -> None:
        timeline.begin(table)

    def advance(self, table: Table) -> None:
        timeline.advance(table)

    def spent(self, state: State) -> bool:
        return timeline.spent(state)

    def order(self, state: State) -> Sequence[str]:
        return [fighter.id for fighter in timeline.order(state)]

    def reorder(self, table: Table, who: str, anchor: str) -> None:
        timeline.reorder(table, who, anchor)

    def join(self, table: Table, newcomers: Sequence[str]) -> None:
        timeline.join(table, newcomers)

    def leave(self, table: Table, who: str) -> None:
        timeline.leave(table, who)

    def sitting_out(self, combatant: Fighter) -> Fighter:
        return timeline.sitting_out(combatant)

    def offers(self, state: State, who: str) -> Iterator[Offer]:
        return action_bar.arranged(state, state[who], maneuvers.offers(state, who))

    def cut_in(self, state: State, who: str) -> Shortcut | None:
        return maneuvers.cut_in(state, who)

    def keeps_presets(self, state: State, move: Move) -> bool:
        return move.who in state and maneuvers.keeps_presets(state[move.who], move.offer)

    def keep_preset(self, table: Table, move: Move, name: str) -> None:
        styles.keep(table, move, name)

    def automatic(self, state: State) -> Iterator[Move]:
        return automatic.moves(self, state)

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

    def free_text(self, combatant: Fighter) -> Iterator[FreeText]:
        return wording.free_text(combatant)

    def effect_label(self, state: State, bearer: Fighter, effect: Effect) -> str:
        if effect.against and effect.kind in pending.NAMING_A_FOE:
            return pending.label_against(state[effect.against], effect.kind, effect.value)
        return super().effect_label(state, bearer, effect)

    def timeline(self, state: State) -> Timeline:
        return timeline_view.view(state)

    def card(self, state: State, combatant: Fighter) -> Card:
        return card.card(state, combatant)

    def health(self, combatant: Fighter) -> Health:
        return wear.health(combatant)

    def summary(self, state: State, combatant: Fighter) -> PrintedSheet:
        return summary.summary(self, state, combatant)
