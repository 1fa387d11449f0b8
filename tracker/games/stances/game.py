"""Combat Stances as the engine sees it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from tracker.engine.corrections import follow_maximum
from tracker.engine.forms import Form
from tracker.engine.game import Game
from tracker.engine.health import Health
from tracker.engine.moves import Move, Shortcut
from tracker.engine.offers import Offer
from tracker.engine.soundness import repeated
from tracker.engine.table_editors import name_flaws
from tracker.engine.text import quoted
from tracker.engine.views import Card, Summary, Timeline
from tracker.games.stances import (
    automatic,
    card,
    forms,
    injury,
    maneuvers,
    summary,
    table_forms,
    timeline,
    wear,
)
from tracker.games.stances.sheet import HALVES, Condition, Fighter, State, Table, halves


class Stances(Game[State, Fighter]):
    id = "stances"
    state_type = State
    combatant_type = Fighter
    reactions = (injury.LAST_STAND,)

    def starter(self, row: Mapping[str, Any]) -> Fighter:
        return super().starter({**row, "hits": row["hits"] * HALVES})

    def fresh(self, state: State, combatant: Fighter) -> Fighter:
        known = [stance.id for stance in state.tables.stances]
        stance = combatant.sheet.stance if combatant.sheet.stance in known else known[0]
        rested = Condition(hits=combatant.sheet.hits, stance=stance)
        return combatant.with_sheet(stance=stance).change(condition=rested)

    def carry_over(self, table: Table, ended: State, *, rested: bool) -> None:
        if not rested:
            wear.carry_over(table, ended)

    def describe(self, state: State, combatant: Fighter) -> str:
        stance = state.stance(self.fresh(state, combatant))
        return f"{stance.name} stance · {halves(combatant.sheet.hits)} Hits"

    def sheet_form(self, state: State, combatant: Fighter) -> Form:
        return forms.sheet_form(state)

    def condition_form(self, state: State, combatant: Fighter) -> Form:
        return forms.condition_form(state, combatant)

    def settings_form(self, state: State) -> Form:
        return forms.settings_form()

    def table_forms(self, state: State) -> Sequence[Form]:
        return table_forms.table_forms(state)

    def corrected(self, table: Table, before: Fighter) -> None:
        who, sheet, now = before.id, table[before.id].sheet, table[before.id].condition
        hits = follow_maximum(now.hits, before.condition.hits, sheet.hits, before.sheet.hits)
        hits = max(hits, 1) if now.hits else 0  # A new maximum neither fells nor revives.
        table.set(who, hits=min(hits, sheet.hits))  # ST-09
        if (kept := table[who].condition.hits) != now.hits:
            table.result(f"Hits left follow: {halves(now.hits)} → {halves(kept)}")
        if sheet.stance != before.sheet.stance:
            table.set(who, stance=sheet.stance)
        if not (hits and now.charges):
            injury.lose_charges(table, who)

    def flaws(self, state: State) -> Iterator[str]:
        known = [stance.id for stance in state.tables.stances]
        for stance in repeated(known):
            yield f"Two stances have the id {quoted(stance)}."
        yield from name_flaws(state.tables)
        for fighter in state.combatants:
            for stance in (fighter.sheet.stance, fighter.condition.stance):
                if stance not in known:
                    yield f"{fighter.name} needs the stance {quoted(stance)}, which is missing."
        named = [w for who, e in state.timeline.lapsed for w in (who, e.source, e.ends.who) if w]
        if any(who not in state for who in (*state.timeline.taken, *named)):
            yield "The order of turns names someone who is not in the fight."

    def begin(self, table: Table) -> None:
        timeline.start_round(table)

    def advance(self, table: Table) -> None:
        timeline.advance(table)

    def spent(self, state: State) -> bool:
        return timeline.spent(state)

    def order(self, state: State) -> Sequence[str]:
        return timeline.order(state)

    def join(self, table: Table, newcomers: Sequence[str]) -> None:
        for who in newcomers:
            if table[who].condition.gone and table[who].turn_round < table.state.round:
                table.set(who, gone=False)

    def call_up(self, table: Table, who: str) -> bool:
        return timeline.call_up(table, who)

    def leave(self, table: Table, who: str) -> None:
        taken = [other for other in table.state.timeline.taken if other != who]
        table.set_timeline(taken=taken, lapsed=())

    def offers(self, state: State, who: str) -> Iterator[Offer]:
        return maneuvers.offers(state, who)

    def cut_in(self, state: State, who: str) -> Shortcut | None:
        return maneuvers.cut_in(state, who)

    def automatic(self, state: State) -> Iterator[Move]:
        return automatic.moves(state)

    def automatic_notes(self, state: State) -> Sequence[str]:
        return automatic.notes(state)

    def spend_action(self, table: Table, who: str) -> None:
        table.require(*timeline.turn_refusals(table.state, who))
        timeline.give_up_turn(table, who)

    def roll_trait(self, table: Table, who: str) -> None:
        plan = injury.ask_roll(table, who, "Feat", ("failure", "success at a cost", "success"))
        table.result(plan.show(table.roll(plan)).verdict)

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
