"""GURPS as the engine sees it."""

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
    plain_effect_label,
)
from tracker.engine.importing.reading import Reading
from tracker.engine.play.conditions import NamedCondition
from tracker.engine.state.effects import Effect
from tracker.games.gurps import automatic, starters
from tracker.games.gurps.actions import action_bar, maneuvers
from tracker.games.gurps.attack import defend
from tracker.games.gurps.forms import condition_form, content_forms, settings_form, sheet_form
from tracker.games.gurps.gm import carry_over, corrections, rulings
from tracker.games.gurps.house import retreats, stop_hits, styles
from tracker.games.gurps.model import facts, validation
from tracker.games.gurps.model.sheet import Fighter, State
from tracker.games.gurps.rules import effects
from tracker.games.gurps.turns import timeline
from tracker.games.gurps.views import card, free_text, health, printed_sheet, timeline_view


def _read_characters(state: State, text: str) -> Reading | None:
    from tracker.games.gurps import importing

    return importing.read_characters(text)


def _effect_label(state: State, bearer: Fighter, effect: Effect) -> str:
    if effect.against and effect.kind in effects.NAMING_A_FOE:
        return effects.label_against(state[effect.against], effect.kind, effect.value)
    return plain_effect_label(state, bearer, effect)


def _calculators() -> Calculators:
    from tracker.games.gurps.odds import calculators

    return calculators.CALCULATORS


GAME: Game[State, Fighter] = Game(
    id="gurps",
    usual_die=6,
    state_type=State,
    combatant_type=Fighter,
    round_word="second",
    reactions=(defend.DEFENSE, retreats.RETREAT, stop_hits.STOP_HIT),
    facts=facts.ALL,
    conditions=tuple(NamedCondition(n, n, inflict=i) for n, i in rulings.CONDITIONS.items()),
    validate=validation.flaws,
    setup=Setup(
        fresh=lambda state, combatant: corrections.fresh(combatant),
        describe=lambda state, combatant: starters.describe(combatant),
        expand_starter=starters.expanded,
        read_characters=_read_characters,
    ),
    turns=Turns(
        begin=timeline.begin,
        advance=timeline.advance,
        spent=timeline.spent,
        order=lambda state: [fighter.id for fighter in timeline.order(state)],
        reorder=timeline.reorder,
        join=timeline.join,
        leave=timeline.leave,
        sitting_out=timeline.sitting_out,
    ),
    actions=Actions(
        offers=lambda state, who: action_bar.arranged(
            state, state[who], maneuvers.offers(state, who)
        ),
        cut_in=maneuvers.cut_in,
        keeps_presets=lambda state, move: (
            move.who in state and maneuvers.keeps_presets(state[move.who], move.offer)
        ),
        keep_preset=styles.keep,
    ),
    gm=Rulings(
        corrected=corrections.corrected,
        carry_over=carry_over.carry_over,
        spend_action=rulings.spend_action,
        roll_trait=rulings.roll_trait,
        harm=rulings.harm,
        heal=rulings.heal,
    ),
    views=Views(
        timeline=timeline_view.view,
        card=card.card,
        printed_sheet=lambda state, combatant: printed_sheet.summary(GAME, state, combatant),
        health=health.health,
        free_text=free_text.free_text,
        effect_label=_effect_label,
    ),
    forms=Forms(
        sheet=sheet_form.sheet_form,
        condition=condition_form.condition_form,
        settings=lambda state: settings_form.settings_form(),
        content=content_forms.table_forms,
    ),
    automatic=AutomaticPlay(
        moves=lambda state: automatic.moves(GAME, state),
        notes=lambda state: automatic.NOTES,
    ),
    calculators=_calculators,
)
