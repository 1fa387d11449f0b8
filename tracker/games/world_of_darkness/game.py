"""World of Darkness as the engine sees it."""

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
from tracker.engine.play.conditions import NamedCondition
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


def _carry_over(table: Table, ended: State, rested: bool) -> None:
    if not rested:
        wear.carry_over(table, ended)


def _calculators() -> Calculators:
    from tracker.games.world_of_darkness import odds

    return odds.CALCULATORS


GAME: Game[State, Fighter] = Game(
    id="world-of-darkness",
    state_type=State,
    combatant_type=Fighter,
    round_word="turn",
    reactions=(passives.LOCKING, *responses.REACTIONS.values()),
    facts=facts.ALL,
    conditions=tuple(NamedCondition(n, n, inflict=i) for n, i in rulings.CONDITIONS.items()),
    validate=flaws.flaws,
    setup=Setup(
        fresh=corrections.fresh,
        describe=lambda state, combatant: starters.describe(combatant),
        expand_starter=starters.expanded,
    ),
    turns=Turns(
        begin=timeline.begin,
        advance=timeline.advance,
        spent=timeline.spent,
        idles=timeline.idles,
        order=lambda state: [fighter.id for fighter in initiative.order(state)],
        reorder=initiative.reorder,
        join=initiative.join,
        leave=timeline.leave,
        sitting_out=timeline.sitting_out,
        effect_ended=kindred.effect_ended,
    ),
    actions=Actions(
        offers=maneuvers.offers,
        cut_in=timeline.cut_in,
    ),
    gm=Rulings(
        corrected=corrections.corrected,
        rules_changed=lambda table, before: initiative.resort(table, table.state.combatants),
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
        moment=timeline_view.moment,
    ),
    forms=Forms(
        sheet=sheet_form.sheet_form,
        condition=condition_form.condition_form,
        settings=lambda state: settings_form.settings_form(),
        content=table_forms.table_forms,
    ),
    automatic=AutomaticPlay(
        moves=automatic.moves,
        notes=lambda state: automatic.NOTES,
    ),
    calculators=_calculators,
)
