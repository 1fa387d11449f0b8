"""What in a file or an edit would make a rule raise."""

from collections.abc import Iterator

from tracker.engine.soundness import repeated
from tracker.engine.text import quoted
from tracker.games.fading_suns.sheet import Fighter, State

# An action's id is also its offer's, so it cannot be that of any other offer.
_RESERVED = frozenset(
    (
        *("flurry", "escape", "repeat", "release", "break-contact", "move", "range", "feat"),
        *("stand", "draw", "reload", "first-aid", "hold", "forfeit", "opening", "retime"),
        *("exorcise", "none"),
    )
)


def _fighter_flaws(state: State, fighter: Fighter, actions: set[str]) -> Iterator[str]:
    sheet, now = fighter.sheet, fighter.condition
    if sheet.art is not None and state.tables.art(sheet.art) is None:
        yield f"{fighter.name} needs the art {quoted(sheet.art)}, which is missing."
    for action in (*sheet.martial, *sheet.fencing):
        if action not in actions:
            yield f"{fighter.name} has learned {quoted(action)}, which is missing."
    grips = (now.grip, now.snapshot.grip if now.snapshot else None)
    named = (now.gripped_by, now.contact, *(grip.target for grip in grips if grip))
    if any(who is not None and (who not in state or who == fighter.id) for who in named):
        yield f"{fighter.name}’s grip or contact names nobody else in the fight."
        return
    grip = state[now.gripped_by].condition.grip if now.gripped_by is not None else None
    unheld = now.gripped_by is not None and (grip is None or grip.target != fighter.id)
    if unheld or (now.grip and state[now.grip.target].condition.gripped_by != fighter.id):
        yield f"{fighter.name} is in a grip that the other combatant is not."


def flaws(state: State) -> Iterator[str]:
    actions = [action.id for action in state.tables.actions]
    for name in (*repeated(actions), *repeated([art.id for art in state.tables.arts])):
        yield f"Two actions or arts have the id {quoted(name)}."
    for name in actions:
        if name in _RESERVED:
            yield f"An action cannot have the id {quoted(name)}, which the game uses."
    known = set(actions)
    for fighter in state.combatants:
        yield from _fighter_flaws(state, fighter, known)
