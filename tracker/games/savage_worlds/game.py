"""Savage Worlds as the engine sees it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tracker.engine.effects import Effect
from tracker.engine.forms import Form
from tracker.engine.game import Game
from tracker.engine.health import Health
from tracker.engine.importing import Reading
from tracker.engine.moves import Move, Shortcut
from tracker.engine.offers import Offer
from tracker.engine.text import counted
from tracker.engine.views import Card, Summary, Timeline
from tracker.games.savage_worlds import (
    arms,
    automatic,
    bennies,
    card,
    controls,
    dealing,
    fear,
    forms,
    free_attacks,
    injury,
    maneuvers,
    position,
    rulings,
    starters,
    strip,
    summary,
    table_forms,
    timeline,
    wear,
)
from tracker.games.savage_worlds.house import styles
from tracker.games.savage_worlds.sheet import Condition, Fighter, State, Table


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
    facts = (position.LIGHT, position.COVER, position.UNSEEN, position.DISTANCE)
    conditions = rulings.CONDITIONS

    def starter(self, row: Mapping[str, Any]) -> Fighter:
        return starters.starter(self.blank.tables, row)

    def read_characters(self, state: State, text: str) -> Reading | None:
        from tracker.games.savage_worlds import importing

        return importing.read_characters(state.tables, text)

    def fresh(self, state: State, combatant: Fighter) -> Fighter:
        weapons = tuple(map(arms.as_issued, combatant.sheet.weapons))
        return combatant.change(
            condition=Condition(bennies=combatant.full_bennies, weapons=weapons)
        )

    def carry_over(self, table: Table, ended: State, *, rested: bool) -> None:
        wear.carry_over(table, ended, rested=rested)

    def describe(self, state: State, combatant: Fighter) -> str:
        return summary.describe(self.fresh(state, combatant))

    def sheet_form(self, state: State, combatant: Fighter) -> Form:
        return forms.sheet_form(state, combatant)

    def condition_form(self, state: State, combatant: Fighter) -> Form:
        return forms.condition_form(state, combatant)

    def settings_form(self, state: State) -> Form:
        return forms.settings_form()

    def table_forms(self, state: State) -> Sequence[Form]:
        return table_forms.table_forms(state)

    def corrected(self, table: Table, before: Fighter) -> None:
        rulings.corrected(table, before)

    def flaws(self, state: State) -> Iterator[str]:
        return rulings.flaws(state)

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
        return combatant.with_condition(
            grappled_by=None, card=None, hold=False, turn="done", free_actions_only=False
        ).with_condition(moved=0, ran=0, uses=())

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
        table.require(*timeline.action_refusals(table.state, table[who]))
        timeline.spend_turn(table, who)

    def roll_trait(self, table: Table, who: str) -> None:
        rulings.roll_trait(table, who)

    def harm(self, table: Table, who: str) -> None:
        rulings.harm(table, who)

    def heal(self, table: Table, who: str) -> None:
        rulings.heal(table, who)

    def timeline(self, state: State) -> Timeline:
        return strip.strip(state)

    def card(self, state: State, combatant: Fighter) -> Card:
        return card.card(state, combatant)

    def health(self, combatant: Fighter) -> Health:
        return wear.health(combatant)

    def summary(self, state: State, combatant: Fighter) -> Summary:
        return summary.summary(state, combatant)

    def moment(self, state: State, who: str) -> str:
        """The card of whoever's turn it is."""
        whose = state.active or who
        shown = strip.figure(state[whose]) if whose in state else "–"
        return {"Joker": "Jkr", "–": ""}.get(shown, shown)

    def side_note(self, state: State, side: str) -> str:
        first = next((each.name for each in state.sides if not each.players), None)
        return f"GM pool {counted(bennies.pool(state), 'benny', 'bennies')}" * (side == first)
