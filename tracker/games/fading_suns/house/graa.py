"""Graa, the art of the Vorox."""

from tracker.engine.state.modifiers import Modifier
from tracker.engine.state.moves import Refusal
from tracker.games.fading_suns.house.arts import art_of, practises
from tracker.games.fading_suns.model.sheet import Fighter, State

_FIGHT_NEEDED = 6
MANY_PUNCHES = Modifier(-2, "Three or four punches", "FS-52")


def longer_flurries(state: State, fighter: Fighter) -> dict[int, Refusal | None]:
    """The numbers of punches above two (FS-51)."""
    if not practises(state, fighter, "savage"):
        return {}
    unskilled = fighter.sheet.fight < _FIGHT_NEEDED
    refusal = Refusal("FS-51", f"Needs Fight {_FIGHT_NEEDED}") if unskilled else None
    return dict.fromkeys((3, 4), refusal)


def dice_per_3_metres(state: State, fighter: Fighter) -> int:
    """What a Charge gains: Graa doubles the usual die (FS-34, FS-53)."""
    return 2 if practises(state, fighter, "savage") else 1


def charge_dice(state: State, fighter: Fighter, metres: int) -> Modifier:
    dice = metres // 3 * dice_per_3_metres(state, fighter)
    if (art := art_of(state, fighter)) and art.special == "savage":
        return Modifier(dice, f"{art.name} charge of {metres} m", "FS-53")
    return Modifier(dice, f"Charge of {metres} m", "FS-34")
