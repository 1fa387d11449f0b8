"""What in a file or an edit would make a rule raise."""

from collections.abc import Iterator, Mapping

from tracker.engine.state.names import repeated
from tracker.engine.text import quoted
from tracker.engine.views.content_forms import repeated_name_errors
from tracker.games.fading_suns.model.content import CUSTOM, Content
from tracker.games.fading_suns.model.sheet import Fighter, State

# An action's id is also its offer's, so it cannot be that of any other offer.
_RESERVED = frozenset(
    (
        *("flurry", "escape", "repeat", "release", "break-contact", "move", "range", "feat"),
        *("stand", "draw", "reload", "first-aid", "hold", "forfeit", "opening", "retime"),
        *("exorcise", "none", "at-hand", "put-out", "keep-up"),
    )
)
_NEEDED = {"unarmed": "Fist", "melee": "Strike", "ranged": "Shot"}


def _called(row_id: str, kind: str) -> str:
    """The id of a row that a GM has added would mean nothing to them."""
    return f"a custom {kind}" if row_id.startswith(CUSTOM) else f"the {kind} {quoted(row_id)}"


def _learning_errors(
    tables: Content, fighter: Fighter, families: Mapping[str, str]
) -> Iterator[str]:
    sheet = fighter.sheet
    if sheet.art is not None and tables.art(sheet.art) is None:
        art = _called(sheet.art, "art")
        yield f"{fighter.name} practises {art}, so the table of arts must have it."
    for family, learned in (("martial", sheet.martial), ("fencing", sheet.fencing)):
        for action in learned:
            if families.get(action) != family:
                yield (
                    f"{fighter.name} has learned {_called(action, 'action')}, "
                    f"so the table must have it as a {family} action."
                )


def _grip_errors(state: State, fighter: Fighter) -> Iterator[str]:
    now = fighter.condition
    grips = (now.grip, now.snapshot.grip if now.snapshot else None)
    named = (now.gripped_by, now.contact, *(grip.target for grip in grips if grip))
    if any(who is not None and not state.is_another(who, fighter.id) for who in named):
        yield f"{fighter.name}’s grip or contact names nobody else in the fight."
        return
    grip = state[now.gripped_by].condition.grip if now.gripped_by is not None else None
    unheld = now.gripped_by is not None and (grip is None or grip.target != fighter.id)
    if unheld or (now.grip and state[now.grip.target].condition.gripped_by != fighter.id):
        yield f"{fighter.name} is in a grip that the other combatant is not."


def _content_errors(tables: Content) -> Iterator[str]:
    actions = [action.id for action in tables.actions]
    for name in (*repeated(actions), *repeated([art.id for art in tables.arts])):
        yield f"Two actions or arts have the id {quoted(name)}."
    for name in actions:
        if name in _RESERVED:
            yield f"An action cannot have the id {quoted(name)}, which the game uses."
    yield from repeated_name_errors(tables, any_case=True)
    served = {action.means for action in tables.actions if action.ordinary}
    for means, usual in _NEEDED.items():
        if means not in served:  # FS-34
            yield f"The rules need one plain basic {means} attack that does damage, like {usual}."


def errors(state: State) -> Iterator[str]:
    yield from _content_errors(state.tables)
    families = {action.id: action.family for action in state.tables.actions}
    for fighter in state.combatants:
        yield from _learning_errors(state.tables, fighter, families)
        yield from _grip_errors(state, fighter)
        for name in repeated([skill.name for skill in fighter.sheet.skills]):
            yield f"{fighter.name} has two skills called {quoted(name)}."
