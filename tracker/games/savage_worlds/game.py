"""Savage Worlds as the engine sees it."""

from types import MappingProxyType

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
from tracker.games.savage_worlds.sheet import Fighter, State

_NAMING_A_FOE = {movement.AIM: ranged.aim_label, strikes.WILL: contests.will_label}


def _read_characters(state: State, text: str) -> Reading | None:
    from tracker.games.savage_worlds import importing

    return importing.read_characters(state.tables, text)


def _effect_label(state: State, bearer: Fighter, effect: Effect) -> str:
    if effect.kind == levels.TECHNIQUE:
        return styles.technique_label(bearer)
    if effect.against and (word := _NAMING_A_FOE.get(effect.kind)):
        return word(state[effect.against])
    return plain_effect_label(state, bearer, effect)


def _calculators() -> Calculators:
    from tracker.games.savage_worlds import odds

    return odds.CALCULATORS


GAME: Game[State, Fighter] = Game(
    id="savage-worlds",
    state_type=State,
    combatant_type=Fighter,
    reactions=(
        injury.SOAK,
        bennies.REROLL,
        free_attacks.FREE_ATTACK,
        free_attacks.EVASION,
        timeline.ACT_NOW,
        styles.FIRST_STYLE,
    ),
    facts=facts.ALL,
    conditions=tuple(NamedCondition(n, n, inflict=i) for n, i in rulings.CONDITIONS.items()),
    validate=flaws.flaws,
    setup=Setup(
        fresh=lambda state, combatant: corrections.fresh(combatant),
        describe=lambda state, combatant: starters.describe(GAME.setup.fresh(state, combatant)),
        expand_starter=starters.expanded,
        player_defaults=MappingProxyType({"wild_card": True}),
        read_characters=_read_characters,
    ),
    turns=Turns(
        begin=timeline.begin,
        advance=timeline.advance,
        spent=timeline.spent,
        order=lambda state: [fighter.id for fighter in timeline.in_order(state.combatants)],
        reorder=timeline.reorder,
        join=dealing.join,
        leave=timeline.leave,
        sitting_out=timeline.sitting_out,
        effect_ended=fear.effect_ended,
    ),
    actions=Actions(
        offers=maneuvers.offers,
        controls=controls.controls,
        cut_in=timeline.cut_in,
    ),
    gm=Rulings(
        corrected=corrections.corrected,
        carry_over=wear.carry_over,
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
        side_note=bennies.side_note,
        free_text=wording.free_text,
        effect_label=_effect_label,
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
