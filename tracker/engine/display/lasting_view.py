"""An effect as a line of a card: when it ends, what it does, and who keeps it up."""

from tracker.engine.abilities import wording
from tracker.engine.game import AnyGame
from tracker.engine.state.effects import Effect
from tracker.engine.state.encounter import AnyState, Combatant
from tracker.engine.text import capital, dotted
from tracker.engine.views.card import Timer


def timer_of(game: AnyGame, state: AnyState, bearer: Combatant, effect: Effect) -> Timer:
    until, detail = ending_text(game, state, effect), _detail(game, state, bearer, effect)
    return Timer(effect.label, until, effect.rule, effect=effect, detail=detail)


def ending_text(game: AnyGame, state: AnyState, effect: Effect) -> str:
    ends, lasting = effect.ends, effect.lasting
    if lasting and lasting.ends == "user-falls":
        user = state.get(effect.source)
        return f"while {user.name if user else 'its user'} stands"
    if ends.at == "fight-end":
        otherwise = "shaken off" if lasting and lasting.shake_off.trait else "the fight ends"
        return f"until {effect.use or otherwise}"
    if ends.who is None:
        when = f"{game.round_word} {ends.count} ends"
    else:
        owner = state[ends.who]
        ahead = ends.count - owner.turns
        turn = "turn" if ahead < 1 else "next turn" if ahead == 1 else f"turn {ends.count}"
        when = f"{owner.name}’s {turn}{' ends' if ends.at == 'turn-end' else ''}"
    return f"{effect.use}, or {when}" if effect.use else f"until {when}"


def _detail(game: AnyGame, state: AnyState, bearer: Combatant, effect: Effect) -> str:
    if (lasting := effect.lasting) is None:
        return ""
    rules, user = game.abilities, state.get(effect.source)
    does = wording.what_lasts(
        rules, bearer.sheet, lasting.change(feature=lasting.feature.change(text=""))
    )
    check = wording.of_check(rules, bearer.sheet, lasting.shake_off)
    upkeep = wording.price(rules, user.sheet, effect.pool, lasting.upkeep) if user else ""
    return capital(
        dotted(
            does,
            f"{'an action of ' * lasting.takes_action}{check} shakes it off" if check else "",
            f"from {user.name}" if user else "",
            f"upkeep {upkeep} a {game.round_word}" if upkeep else "",
            f"not played: {lasting.feature.text}" if lasting.feature.text else "",
        )
    )
