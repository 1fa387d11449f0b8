"""Fading Suns as the engine sees it."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from tracker.engine.forms import Form
from tracker.engine.game import Game
from tracker.engine.health import Health
from tracker.engine.moves import Move, Shortcut
from tracker.engine.offers import Offer
from tracker.engine.text import dotted
from tracker.engine.views import Card, Summary, Timeline
from tracker.games.fading_suns import (
    blows,
    card,
    corrections,
    defences,
    feats,
    flaws,
    follow_ups,
    forms,
    grips,
    initiative,
    injury,
    lanes,
    maneuvers,
    paying,
    simultaneity,
    summary,
    tactics,
    timeline,
    wear,
)
from tracker.games.fading_suns.house import jox_kai_von
from tracker.games.fading_suns.initiative_rolls import score_text
from tracker.games.fading_suns.settings_form import settings_form
from tracker.games.fading_suns.sheet import BLIND, COVER, DISTANCE, LIGHT, Fighter, State, Table
from tracker.games.fading_suns.table_forms import table_forms


class FadingSuns(Game[State, Fighter]):
    id = "fading-suns"
    state_type = State
    combatant_type = Fighter
    reactions = (defences.DEFENCE, follow_ups.RESIST, blows.RIPOSTE)
    facts = (LIGHT, BLIND, COVER, DISTANCE)
    conditions = MappingProxyType(
        {"Prone": lambda table, who: table.set(who, prone=True), "Off balance": paying.unbalance}
    )

    def starter(self, row: Mapping[str, Any]) -> Fighter:
        tables = self.blank.tables
        gear = {
            each.name: each
            for kind in (tables.weapons, tables.armour, tables.shields)
            for each in kind
        }
        worn = {part: gear[row[part]] for part in ("armour", "shield") if part in row}
        weapons = [gear[name] for name in row.get("weapons", ())]
        return super().starter({**row, **worn, "weapons": weapons})

    def fresh(self, state: State, combatant: Fighter) -> Fighter:
        return corrections.rested(combatant)

    def carry_over(self, table: Table, ended: State, *, rested: bool) -> None:
        if not rested:
            wear.carry_over(table, ended)

    def describe(self, state: State, combatant: Fighter) -> str:
        sheet, art = combatant.sheet, state.tables.art(combatant.sheet.art)
        return dotted(
            "" if sheet.species == "Human" else sheet.species,
            art.name if art else "Fencer" if sheet.fencing else "Brawler",
            *(weapon.name for weapon in sheet.weapons),
            f"Vitality {sheet.vitality}",
        )

    def sheet_form(self, state: State, combatant: Fighter) -> Form:
        return forms.sheet_form(state, combatant)

    def condition_form(self, state: State, combatant: Fighter) -> Form:
        return corrections.condition_form(state, combatant)

    def settings_form(self, state: State) -> Form:
        return settings_form(state)

    def table_forms(self, state: State) -> Sequence[Form]:
        return table_forms(state, self.blank.tables)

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

    def idles(self, state: State) -> bool:
        return timeline.idles(state)

    def order(self, state: State) -> Sequence[str]:
        return timeline.order(state)

    def reorder(self, table: Table, who: str, anchor: str) -> None:
        initiative.reorder(table, who, anchor)
        timeline.recount(table)

    def join(self, table: Table, newcomers: Sequence[str]) -> None:
        timeline.join(table, newcomers)

    def actions_due(self, state: State, who: str) -> int:
        """FS-20: outside the Frenzy, all that were declared come at one score."""
        return 1 if state.frenzy else max(len(state[who].turn.slots), 1)

    def leave(self, table: Table, who: str) -> None:
        grips.end_grips(table, who)
        jox_kai_von.end_contacts(table, who)
        simultaneity.forget(table, who)

    def sitting_out(self, combatant: Fighter) -> Fighter:
        return combatant.with_condition(aim=0, turn={}, snapshot=None)

    def offers(self, state: State, who: str) -> Iterator[Offer]:
        return maneuvers.offers(state, who)

    def controls(self, state: State) -> Iterator[Offer]:
        return timeline.controls(state)

    def cut_in(self, state: State, who: str) -> Shortcut | None:
        return maneuvers.cut_in(state, who)

    def automatic(self, state: State) -> Iterator[Move]:
        return tactics.moves(state)

    def automatic_notes(self, state: State) -> Sequence[str]:
        return tactics.NOTES

    def spend_action(self, table: Table, who: str) -> None:
        paying.spend_action(table, who)

    def roll_trait(self, table: Table, who: str) -> None:
        feats.roll_feat(table, who, paying.present_penalties(table.state, who))

    def harm(self, table: Table, who: str) -> None:
        injury.harm(table, who)

    def heal(self, table: Table, who: str) -> None:
        injury.heal(table, who)

    def timeline(self, state: State) -> Timeline:
        return lanes.view(state)

    def card(self, state: State, combatant: Fighter) -> Card:
        return card.card(state, combatant)

    def health(self, combatant: Fighter) -> Health:
        return wear.health(combatant)

    def summary(self, state: State, combatant: Fighter) -> Summary:
        return summary.summary(state, combatant)

    def moment(self, state: State, who: str) -> str:
        return score_text(state.timeline.phase) if who else ""
