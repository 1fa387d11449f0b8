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
    abilities,
    actions,
    attack,
    automatic,
    forms,
    gm,
    model,
    starters,
    turns,
    views,
)
from tracker.games.stances.model import Fighter, State


def _calculators() -> Calculators:
    from tracker.games.stances import odds

    return odds.CALCULATORS


GAME: Game[State, Fighter] = Game(
    id="stances",
    state_type=State,
    combatant_type=Fighter,
    reactions=(attack.LAST_STAND,),
    validate=model.errors,
    abilities=abilities.ABILITIES,
    setup=Setup(fresh=gm.fresh, describe=starters.describe, expand_starter=starters.expanded),
    turns=Turns(
        begin=turns.start_round,
        advance=turns.advance,
        spent=turns.spent,
        order=turns.order,
        call_up=turns.call_up,
        join=turns.join,
        leave=turns.leave,
    ),
    actions=Actions(offers=actions.offers, cut_in=actions.cut_in),
    gm=Rulings(
        corrected=gm.corrected,
        harm=gm.harm,
        heal=gm.heal,
    ),
    views=Views(
        timeline=views.timeline,
        card=views.card,
        printed_sheet=views.printed_sheet,
        attacks=views.attacks,
    ),
    forms=Forms(
        sheet=forms.sheet_form,
        condition=forms.condition_form,
        settings=forms.settings_form,
        content=forms.content_forms,
    ),
    automatic=AutomaticPlay(moves=automatic.moves, notes=automatic.notes),
    calculators=_calculators,
)
