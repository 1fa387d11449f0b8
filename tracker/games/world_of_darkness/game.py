"""World of Darkness as the engine sees it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tracker.engine.effects import Effect
from tracker.engine.forms import Form
from tracker.engine.game import Game
from tracker.engine.health import Health
from tracker.engine.moves import Move, Shortcut
from tracker.engine.offers import Offer
from tracker.engine.text import number
from tracker.engine.views import Card, Summary, Timeline
from tracker.games.world_of_darkness import (
    automatic,
    card,
    corrections,
    forms,
    initiative,
    injury,
    kindred,
    maneuvers,
    passives,
    responses,
    rulings,
    summary,
    table_forms,
    timeline,
    wear,
)
from tracker.games.world_of_darkness.facts import CONCEALMENT, DISTANCE, OPEN_ABOVE
from tracker.games.world_of_darkness.gear import carried
from tracker.games.world_of_darkness.sheet import Fighter, State, Table
from tracker.games.world_of_darkness.stats import ATTRIBUTES, SKILLS


class WorldOfDarkness(Game[State, Fighter]):
    id = "world-of-darkness"
    state_type = State
    combatant_type = Fighter
    round_word = "turn"
    reactions = (passives.LOCKING, *responses.REACTIONS.values())
    facts = (DISTANCE, CONCEALMENT, OPEN_ABOVE)
    conditions = rulings.CONDITIONS

    def starter(self, row: Mapping[str, Any]) -> Fighter:
        sheet, tables = dict(row), self.blank.tables
        sheet.update(zip(ATTRIBUTES, sheet.pop("attributes"), strict=True))
        sheet.update(zip(SKILLS, sheet.pop("skills"), strict=True))
        weapons = {weapon.name: weapon for weapon in tables.weapons}
        sheet["weapons"] = [carried(weapons[name], place) for name, place in row.get("weapons", ())]
        sheet["armour"] = next((a for a in tables.armour if a.name == row.get("armour")), None)
        return super().starter(sheet)

    def fresh(self, state: State, combatant: Fighter) -> Fighter:
        return corrections.fresh(state, combatant)

    def carry_over(self, table: Table, ended: State, *, rested: bool) -> None:
        if not rested:
            wear.carry_over(table, ended)

    def describe(self, state: State, combatant: Fighter) -> str:
        return summary.describe(combatant)

    def sheet_form(self, state: State, combatant: Fighter) -> Form:
        return forms.sheet_form(state, combatant)

    def condition_form(self, state: State, combatant: Fighter) -> Form:
        return corrections.condition_form(state, combatant)

    def settings_form(self, state: State) -> Form:
        return forms.settings_form()

    def table_forms(self, state: State) -> Sequence[Form]:
        return table_forms.table_forms(state)

    def corrected(self, table: Table, before: Fighter) -> None:
        corrections.corrected(table, before)

    def rules_changed(self, table: Table, before: State) -> None:
        initiative.resort(table, table.state.combatants)

    def flaws(self, state: State) -> Iterator[str]:
        return corrections.flaws(state)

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
        initiative.roll_for_newcomers(table, newcomers)

    def leave(self, table: Table, who: str) -> None:
        timeline.leave(table, who)

    def sitting_out(self, combatant: Fighter) -> Fighter:
        return combatant.with_condition(aim_turns=0, aim_at="", roll_off=(), precedence=0, turn={})

    def effect_ended(self, table: Table, who: str, effect: Effect) -> None:
        kindred.discipline_ended(table, who, effect)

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

    def roll_trait(self, table: Table, who: str) -> None:
        rulings.roll_trait(table, who)

    def harm(self, table: Table, who: str) -> None:
        injury.harm(table, who)

    def heal(self, table: Table, who: str) -> None:
        injury.heal(table, who)

    def timeline(self, state: State) -> Timeline:
        return card.strip(state)

    def card(self, state: State, combatant: Fighter) -> Card:
        return card.card(state, combatant)

    def health(self, combatant: Fighter) -> Health:
        return wear.health(combatant)

    def summary(self, state: State, combatant: Fighter) -> Summary:
        return summary.summary(state, combatant)

    def moment(self, state: State, who: str) -> str:
        return number(state[who].condition.initiative)[:4] if who in state else ""
