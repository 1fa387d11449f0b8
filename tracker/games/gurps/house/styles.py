"""Styles and their signature moves (GU-01)."""

from collections.abc import Iterator, Mapping
from functools import partial

from msgspec.structs import replace

from tracker.engine.errors import BadInput
from tracker.engine.play.offers import Offer
from tracker.engine.state.moves import Move
from tracker.engine.text import dotted, number
from tracker.games.gurps.attack import declare
from tracker.games.gurps.model import facts
from tracker.games.gurps.model.gear import MAX_ROWS, SignatureMove, Style
from tracker.games.gurps.model.sheet import Fighter, Table

STYLE = "Style"
"""The group of offers behind the card's chip."""

SIGNATURE = "signature:"
_OWN_STYLE = "Own moves"
_CIRCUMSTANCES = {fact.id for fact in facts.ALL}


def choices_text(move: SignatureMove) -> str:
    def one(chip: str, value: str | int | bool) -> str:
        if isinstance(value, bool):
            return chip if value else f"No {chip.lower()}"
        return (
            f"{chip} {number(value)}" if isinstance(value, int) else f"{chip}: {value.strip('()')}"
        )

    return ", ".join(one(chip, value) for chip, value in move.choices.items())


def style_text(style: Style) -> str:
    return dotted(", ".join((*style.skills, *style.techniques)), *(m.name for m in style.moves))


def signature_moves(fighter: Fighter, maneuvers: Mapping[str, Offer]) -> Iterator[Offer]:
    style = fighter.style
    for at, move in enumerate(style.moves if style else ()):
        if style and (plain := maneuvers.get(move.maneuver)):
            yield replace(
                plain,
                id=f"{SIGNATURE}{at}",
                label=move.name,
                group=f"{style.name} moves",
                detail=plain.label,
                summary=choices_text(move),
                answers=move.choices,
            )


def _switch(name: str, table: Table, who: str) -> None:
    if table[who].condition.style != name:
        table.entry(who, f"shows the {name} style")
        table.set(who, style=name)


def offers(fighter: Fighter) -> Iterator[Offer]:
    for style in fighter.sheet.styles:
        yield Offer(
            f"style:{style.name}",
            style.name,
            partial(_switch, style.name),
            STYLE,
            summary=style_text(style),
            rule="GU-01",
            instant=True,
            current=style is fighter.style,
            anytime=True,
        )


def maneuver_of(fighter: Fighter, offer: str) -> tuple[str, Mapping[str, str | int | bool]]:
    """The maneuver behind an offer, and the choices that it starts with."""
    for at, move in enumerate(fighter.style.moves if fighter.style else ()):
        if offer == f"{SIGNATURE}{at}":
            return move.maneuver, move.choices
    return offer, {}


def keep(table: Table, move: Move, name: str) -> None:
    """Add it to the style shown, in place of any of that name. Whom it was aimed at is not kept."""
    fighter = table[move.who]
    maneuver, preset = maneuver_of(fighter, move.offer)
    # The move it began as speaks only for the blows that the dialog has yet to reach.
    unreached = {chip: v for chip, v in preset.items() if declare.is_of_a_later_blow(chip)}
    choices = {
        chip: value
        for chip, value in {**unreached, **move.answers}.items()
        if not (
            chip.lower().endswith("target") or chip in _CIRCUMSTANCES or isinstance(value, tuple)
        )
    }
    styles = {style.name: style for style in fighter.sheet.styles}
    style = fighter.style or styles.get(_OWN_STYLE) or Style(name=_OWN_STYLE)
    moves = {each.name: each for each in style.moves}
    moves[name] = SignatureMove.model_validate(
        {"name": name, "maneuver": maneuver, "choices": choices}
    )
    if len(moves) > MAX_ROWS:
        raise BadInput(f"A style holds at most {MAX_ROWS} moves.")
    styles[style.name] = style.change(moves=tuple(moves.values()))
    table.put(fighter.with_sheet(styles=tuple(styles.values())).with_condition(style=style.name))
