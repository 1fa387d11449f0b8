"""Combat Stances as the engine sees it."""

from tracker.engine.game import (
    Actions,
    AutomaticPlay,
    Calculators,
    Forms,
    Game,
    Rulings,
    Setup,
    Turns,
    Views,
)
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


def _carry_over(table: Table, ended: State, rested: bool) -> None:
    if not rested:
        wear.carry_over(table, ended)


def _calculators() -> Calculators:
    from tracker.games.stances import odds

    return odds.CALCULATORS


GAME: Game[State, Fighter] = Game(
    id="stances",
    state_type=State,
    combatant_type=Fighter,
    reactions=(injury.LAST_STAND,),
    validate=flaws.flaws,
    setup=Setup(
        fresh=corrections.fresh,
        describe=lambda state, combatant: starters.describe(
            state, GAME.setup.fresh(state, combatant)
        ),
        expand_starter=lambda content, row: starters.expanded(row),
    ),
    turns=Turns(
        begin=timeline.start_round,
        advance=timeline.advance,
        spent=timeline.spent,
        order=timeline.order,
        call_up=timeline.call_up,
        join=timeline.join,
        leave=timeline.leave,
    ),
    actions=Actions(
        offers=maneuvers.offers,
        cut_in=maneuvers.cut_in,
    ),
    gm=Rulings(
        corrected=corrections.corrected,
        carry_over=_carry_over,
        spend_action=rulings.spend_action,
        roll_trait=rulings.roll_trait,
        harm=rulings.harm,
        heal=rulings.heal,
    ),
    views=Views(
        timeline=timeline_view.view,
        card=card.card,
        printed_sheet=summary.summary,
        health=wear.health,
    ),
    forms=Forms(
        sheet=lambda state, combatant: sheet_form.sheet_form(state),
        condition=condition_form.condition_form,
        settings=lambda state: settings_form.settings_form(),
        content=table_forms.table_forms,
    ),
    automatic=AutomaticPlay(
        moves=automatic.moves,
        notes=automatic.notes,
    ),
    calculators=_calculators,
)
