"""The fight as the players know it. Whatever is shown to them is built from this state alone."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence

from tracker.engine.crowds import crowd_key
from tracker.engine.effects import Effect
from tracker.engine.encounter import AnyState, Combatant
from tracker.engine.facts import subjects
from tracker.engine.game import AnyGame
from tracker.engine.limits import MAX_NAME
from tracker.engine.questions import Script
from tracker.engine.roster import without_number
from tracker.engine.table import AnyTable, Table

SOMEONE = "someone"


def public_state(game: AnyGame, state: AnyState) -> AnyState:
    """The hidden have left, cover names have replaced real ones, and notes are blank.

    So no view of it, whatever its game, can name or count the hidden. While one of them acts,
    nobody is active. It is for showing, never for playing on. Sheets and conditions are whole:
    which of a foe's numbers to show is the caller's choice.
    """
    hidden = {combatant.id for combatant in state.combatants if combatant.hidden}
    everyone = state.everyone
    names = _public_names(everyone)
    retell = _reteller({c.name: names[c.id] for c in everyone if names[c.id] != c.name})
    table: AnyTable = Table(game, state, Script(), automatic=True)
    for who in sorted(hidden, key=state.place):
        game.leave(table, who)

    def known(some: Sequence[Combatant]) -> list[Combatant]:
        return [_as_known(state, c, names[c.id], hidden, retell) for c in some if not c.hidden]

    left: AnyState = table.state
    covered = {each.id for each in state.combatants if each.cover_name}
    return left.change(
        combatants=_blended(known(left.combatants), covered),
        bench=known(left.bench),
        note="",
        active=None if state.active in hidden else state.active,
        facts={key: fact for key, fact in state.facts.items() if hidden.isdisjoint(subjects(key))},
    )


def _public_names(everyone: Sequence[Combatant]) -> dict[str, str]:
    """Copies under one cover keep their numbers, which match their miniatures."""
    uses = Counter(each.public_name for each in everyone if not each.hidden)

    def name_of(combatant: Combatant) -> str:
        if combatant.hidden:
            return SOMEONE
        if combatant.cover_name is None or uses[combatant.cover_name] == 1:
            return combatant.public_name
        number = combatant.name.removeprefix(without_number(combatant.name))
        return combatant.cover_name[: MAX_NAME - len(number)] + number

    return {combatant.id: name_of(combatant) for combatant in everyone}


def _blended(known: list[Combatant], covered: Collection[str]) -> list[Combatant]:
    """Whoever passes for one of a crowd is in it, since standing apart would give them away."""
    if not covered:
        return known
    plain = (crowd_key(each) for each in known if each.id not in covered)
    crowds = sorted(set(filter(None, plain)), reverse=True)  # The longer of two names that fit.

    def blend(spy: Combatant) -> Combatant:
        guises = ((key, spy.change(crowd=key[1])) for key in crowds)
        return next((guise for key, guise in guises if crowd_key(guise) == key), spy)

    return [blend(each) if each.id in covered else each for each in known]


def _reteller(secrets: Mapping[str, str]) -> Callable[[str], str]:
    """An effect's label may have had a name written into it: "Feint on Vesk"."""
    if not secrets:
        return str
    longest_first = sorted(secrets, key=len, reverse=True)
    secret = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, longest_first))})(?!\w)")
    return lambda text: secret.sub(lambda found: secrets[found[0]], text)


def _as_known(
    state: AnyState,
    combatant: Combatant,
    name: str,
    hidden: Collection[str],
    retell: Callable[[str], str],
) -> Combatant:
    def known(effect: Effect) -> Effect:
        return effect.change(
            label=retell(effect.label),
            source=None if effect.source in hidden else effect.source,
            ends=state.until_round_ends() if effect.ends.who in hidden else effect.ends,
        )

    if not (combatant.cover_name or combatant.notes or combatant.effects):
        return combatant
    effects = [known(effect) for effect in combatant.effects if effect.against not in hidden]
    crowd = without_number(name) if combatant.cover_name and combatant.crowd else combatant.crowd
    return combatant.change(name=name, cover_name=None, crowd=crowd, notes="", effects=effects)
