"""Savage Worlds as the engine sees it."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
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
from tracker.games.savage_worlds import (
    automatic,
    bennies,
    card,
    condition_form,
    contests,
    controls,
    corrections,
    dealing,
    facts,
    fear,
    flaws,
    free_attacks,
    injury,
    maneuvers,
    movement,
    ranged,
    rulings,
    settings_form,
    sheet_form,
    starters,
    strikes,
    summary,
    table_forms,
    timeline,
    timeline_view,
    wear,
    wording,
)
from tracker.games.savage_worlds.house import levels, styles
from tracker.games.savage_worlds.sheet import Fighter, State, Table

_NAMING_A_FOE = {movement.AIM: ranged.aim_label, strikes.WILL: contests.will_label}


class SavageWorlds(Game[State, Fighter]):
    id = "savage-worlds"
    state_type = State
    combatant_type = Fighter
    reactions = (
        injury.SOAK,
        bennies.REROLL,
        free_attacks.FREE_ATTACK,
        free_attacks.EVASION,
        timeline.ACT_NOW,
        styles.FIRST_STYLE,
    )
    facts = facts.ALL
    conditions = rulings.CONDITIONS
    player_defaults = MappingProxyType({"wild_card": True})

    def starter(self, row: Mapping[str, Any]) -> Fighter:
        return super().starter(starters.expanded(self.blank.tables, row))

    def read_characters(self, state: State, text: str) -> Reading | None:
        from tracker.games.savage_worlds import importing

        return importing.read_characters(state.tables, text)

    def fresh(self, state: State, combatant: Fighter) -> Fighter:
        return corrections.fresh(combatant)

    def carry_over(self, table: Table, ended: State, *, rested: bool) -> None:
        wear.carry_over(table, ended, rested=rested)

    def describe(self, state: State, combatant: Fighter) -> str:
        return starters.describe(self.fresh(state, combatant))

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
        return [fighter.id for fighter in timeline.in_order(state.combatants)]

    def reorder(self, table: Table, who: str, anchor: str) -> None:
        timeline.reorder(table, who, anchor)

    def join(self, table: Table, newcomers: Sequence[str]) -> None:
        dealing.join(table, newcomers)

    def leave(self, table: Table, who: str) -> None:
        timeline.leave(table, who)

    def sitting_out(self, combatant: Fighter) -> Fighter:
        return timeline.sitting_out(combatant)

    def effect_ended(self, table: Table, who: str, effect: Effect) -> None:
        fear.effect_ended(table, who, effect)

    def offers(self, state: State, who: str) -> Iterator[Offer]:
        return maneuvers.offers(state, who)

    def controls(self, state: State) -> Iterator[Offer]:
        return controls.controls(state)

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

    def free_text(self, combatant: Fighter) -> Iterator[FreeText]:
        return wording.free_text(combatant)

    def effect_label(self, state: State, bearer: Fighter, effect: Effect) -> str:
        if effect.kind == levels.TECHNIQUE:
            return styles.technique_label(bearer)
        if effect.against and (word := _NAMING_A_FOE.get(effect.kind)):
            return word(state[effect.against])
        return super().effect_label(state, bearer, effect)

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

    def side_note(self, state: State, side: str) -> str:
        return bennies.side_note(state, side)
