"""GURPS as the engine sees it."""

from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from tracker.engine.forms import Form
from tracker.engine.game import Game
from tracker.engine.health import Health
from tracker.engine.importing import Reading
from tracker.engine.moves import Move, Shortcut
from tracker.engine.offers import Offer
from tracker.engine.table_editors import free_name
from tracker.engine.views import Card, Summary, Timeline
from tracker.games.gurps import (
    action_bar,
    automatic,
    card,
    corrections,
    defending,
    facts,
    forms,
    maneuvers,
    rulings,
    sheet_form,
    summary,
    table_forms,
    timeline,
    wear,
)
from tracker.games.gurps.gear import Weapon
from tracker.games.gurps.house import retreats, stop_hits, styles
from tracker.games.gurps.sheet import Fighter, State, Table


class Gurps(Game[State, Fighter]):
    id = "gurps"
    state_type = State
    combatant_type = Fighter
    round_word = "second"
    reactions = (defending.DEFENSE, retreats.RETREAT, stop_hits.STOP_HIT)
    facts = facts.ALL
    conditions = MappingProxyType(rulings.CONDITIONS)

    def starter(self, row: Mapping[str, Any]) -> Fighter:
        tables = self.blank.tables
        content = {each.name: each for kind in (tables.armor, tables.styles) for each in kind}
        named = {
            field: [content[name] for name in row.get(field, ())] for field in ("armor", "styles")
        }
        weapons: list[Weapon] = []
        for name in row["weapons"]:
            weapon = next(weapon for weapon in tables.weapons if weapon.name == name)
            weapons.append(weapon.change(name=free_name(name, (w.name for w in weapons))))
        return super().starter({**row, **named, "weapons": weapons})

    def read_characters(self, state: State, text: str) -> Reading | None:
        from tracker.games.gurps import gcs

        return gcs.read_characters(text)

    def fresh(self, state: State, combatant: Fighter) -> Fighter:
        return corrections.fresh(combatant)

    def carry_over(self, table: Table, ended: State, *, rested: bool) -> None:
        wear.carry_over(table, ended, rested=rested)

    def describe(self, state: State, combatant: Fighter) -> str:
        return summary.describe(combatant)

    def sheet_form(self, state: State, combatant: Fighter) -> Form:
        return sheet_form.sheet_form(state, combatant)

    def condition_form(self, state: State, combatant: Fighter) -> Form:
        return forms.condition_form(state, combatant)

    def settings_form(self, state: State) -> Form:
        return forms.settings_form()

    def table_forms(self, state: State) -> Sequence[Form]:
        return table_forms.table_forms(state)

    def corrected(self, table: Table, before: Fighter) -> None:
        corrections.corrected(table, before)

    def flaws(self, state: State) -> Iterator[str]:
        return corrections.flaws(state)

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
        corrections.leave(table, who)

    def sitting_out(self, combatant: Fighter) -> Fighter:
        return combatant.with_condition(
            aim=None, openings=(), links=(), concentrated=0, turn={}, moved_to=None, precedence=0
        )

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

    def roll_trait(self, table: Table, who: str) -> None:
        rulings.roll_trait(table, who)

    def harm(self, table: Table, who: str) -> None:
        rulings.harm(table, who)

    def heal(self, table: Table, who: str) -> None:
        rulings.heal(table, who)

    def timeline(self, state: State) -> Timeline:
        return card.strip(state)

    def card(self, state: State, combatant: Fighter) -> Card:
        return card.card(state, combatant)

    def health(self, combatant: Fighter) -> Health:
        return wear.health(combatant)

    def summary(self, state: State, combatant: Fighter) -> Summary:
        return summary.summary(self, state, combatant)
