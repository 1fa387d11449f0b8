"""The repeating group that edits a style's signature moves (GU-01)."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from tracker.engine.text import dotted
from tracker.engine.views.forms import Derived, FormPart, Group, Item, Line, Number, Pick, Rows
from tracker.games.gurps.actions.maneuvers import PRESETS
from tracker.games.gurps.attack import declare, maneuver_options
from tracker.games.gurps.attack.plan import MOST_LEVELS
from tracker.games.gurps.house import feints
from tracker.games.gurps.house.styles import OPTION_NAMES, choices_text
from tracker.games.gurps.model import chips
from tracker.games.gurps.model.chips import SavedChip
from tracker.games.gurps.model.gear import MAX_ROWS, SignatureMove

_UNSET = "As usual"


def _pick(chip: SavedChip, *only: str) -> Pick:
    names = OPTION_NAMES.get(chip, {True: "Yes", False: "No"})
    listed = (Item(names[value], value) for value in only or names)
    return Pick(*chip, items=(Item(_UNSET, None), *listed))


_RAPID = Number(*chips.RAPID_STRIKE, low=1, high=maneuver_options.MOST_RAPID, blank=_UNSET)
_BLOW = (
    _pick(chips.BLOW, declare.ATTACK, *feints.NAMES),
    _pick(chips.LOCATION),
    Number(*chips.DECEPTIVE, low=0, high=MOST_LEVELS, blank=_UNSET),
    Number(*chips.SET_UP, low=0, high=MOST_LEVELS, blank=_UNSET),
    _pick(chips.TELEGRAPHIC),
)
_CHIPS: dict[str, tuple[Pick | Number, ...]] = {
    "attack": (_RAPID, *_BLOW),
    "all-out-attack": (_pick(chips.ALL_OUT), _RAPID, *_BLOW, _pick(chips.SPINNING)),
    "committed-attack": (
        _pick(chips.COMMITTED),
        _pick(chips.SECOND_STEP),
        _RAPID,
        *_BLOW,
        _pick(chips.SPINNING),
    ),
    "defensive-attack": (_pick(chips.BENEFIT, maneuver_options.PROBE), _RAPID, *_BLOW),
    "move-and-attack": (_pick(chips.FORM, "acrobatic", "flying"), *_BLOW),
    feints.BEAT: (_pick(chips.EXTRA_EFFORT), _pick(chips.HOLD_CONTACT)),
    "all-out-defense": (_pick(chips.GUARD),),
    "wait": (_pick(chips.RESPONSE),),
}
"""By maneuver, the dialog's chips that hold for any fighter. A field's id is its chip's."""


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
