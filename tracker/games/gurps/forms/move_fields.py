"""The repeating group that edits a style's signature moves (GU-01)."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from tracker.engine.text import dotted
from tracker.engine.views.forms import Derived, FormPart, Group, Item, Line, Number, Pick, Rows
from tracker.games.gurps.actions import aim_evaluate_defend, waiting
from tracker.games.gurps.actions.maneuvers import PRESETS
from tracker.games.gurps.attack import declare, maneuver_options
from tracker.games.gurps.house import feints
from tracker.games.gurps.house.styles import choices_text
from tracker.games.gurps.model.gear import MAX_ROWS, SignatureMove
from tracker.games.gurps.rules.locations import LOCATIONS, RANDOM

_UNSET = "As usual"


def _pick(chip: str, options: Mapping[str, str] | Mapping[bool, str]) -> Pick:
    listed = (Item(label, value) for value, label in options.items())
    return Pick(chip, chip, items=(Item(_UNSET, None), *listed))


def _named(chip: str, *options: str) -> Pick:
    return _pick(chip, {option: option.capitalize() for option in options})


def _tick(chip: str) -> Pick:
    return _pick(chip, {True: "Yes", False: "No"})


def _amount(chip: str, low: int, high: int) -> Number:
    return Number(chip, chip, low=low, high=high, blank=_UNSET)


_RAPID = _amount("Rapid Strike", 1, maneuver_options.MOST_RAPID)
_BLOW = (
    _pick("Blow", {declare.ATTACK: "Attack", **feints.NAMES}),
    _pick("Location", {**{at.id: at.name for at in LOCATIONS.values()}, RANDOM: "At random"}),
    _amount("Deceptive", 0, 20),
    _amount("Set-Up", 0, 20),
    _tick("Telegraphic"),
)
_CHIPS: dict[str, tuple[Pick | Number, ...]] = {
    "attack": (_RAPID, *_BLOW),
    "all-out-attack": (
        _named("All-Out", "determined", "double", "feint", "strong"),
        _RAPID,
        *_BLOW,
        _tick("Spinning"),
    ),
    "committed-attack": (
        _named("Committed", "determined", "strong"),
        _tick(declare.SECOND_STEP),
        _RAPID,
        *_BLOW,
        _tick("Spinning"),
    ),
    "defensive-attack": (_pick("Benefit", {maneuver_options.PROBE: "Probing"}), _RAPID, *_BLOW),
    "move-and-attack": (_named("Form", "acrobatic", "flying"), *_BLOW),
    feints.BEAT: (_tick("Extra effort"), _tick("Hold contact")),
    "all-out-defense": (
        _pick("Guard", {guard.id: guard.label for guard in aim_evaluate_defend.GUARDS}),
    ),
    "wait": (_pick("Response", {str(each): name for each, name in waiting.RESPONSES.items()}),),
}
"""By maneuver, the dialog's chips that hold for any fighter. A field's id is its chip's label."""


def moves(path: str, known: Sequence[SignatureMove]) -> Rows:
    rows = tuple(
        Group(_title(move), tuple(_move(f"{path}.{at}", move)), folded=True)
        for at, move in enumerate(known)
    )
    add = tuple(
        Item(name, SignatureMove(name=name, maneuver=offer))
        for offer, name in PRESETS.items()
        if len(known) < MAX_ROWS
    )
    return Rows(path, "Signature moves", "Save one from the maneuver dialog", rows=rows, add=add)


def _title(move: SignatureMove) -> str:
    maneuver = PRESETS.get(move.maneuver, move.maneuver)
    return dotted(move.name, maneuver if maneuver != move.name else "")


def _move(path: str, move: SignatureMove) -> Iterator[FormPart]:
    yield Line(f"{path}.name", "Name")
    others = dict(move.choices)
    for field in _CHIPS.get(move.maneuver, ()):
        if _can_show(field, others.get(field.id)):
            others.pop(field.id, None)
            yield replace(field, id=f"{path}.choices.{field.id}")
    if others:
        yield Derived("Saved from the dialog", choices_text(move.change(choices=others)))


def _can_show(field: Pick | Number, value: str | int | bool | None) -> bool:
    """The dialog saves more than is listed here, such as a disarm of one weapon."""
    if isinstance(field, Pick):
        return any(item.value == value for item in field.items)
    return value is None or type(value) is int
