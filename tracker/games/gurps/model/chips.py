"""The dialog's chips that a signature move can store (GU-01).

Each id is a saved key, spelt as format 1 spelt it, and must never change. The label after it is
only for people.
"""

from functools import cache
from typing import NamedTuple

from tracker.engine.play import targets


class SavedChip(NamedTuple):
    """It unpacks into a question: `table.toggle(who, *chips.SPINNING)`."""

    id: str
    label: str

    def of_blow(self, nth: int) -> "SavedChip":
        """The same chip for one of the turn's blows, counted from 0."""
        if not nth:
            return self
        id, label = (self.id.lower(), self.label.lower()) if self in _LOWER_CASE else self
        if nth > len(_LATER_IDS):
            return SavedChip(f"{_NUMBERED_ID}{nth + 1} {id}", f"Blow {nth + 1} {label}")
        return SavedChip(_LATER_IDS[nth - 1] + id, f"{_ORDINALS[nth - 1]} {label}")


_ALL: list[SavedChip] = []


def _chip(id: str, label: str) -> SavedChip:
    _ALL.append(chip := SavedChip(id, label))
    return chip


# The maneuver as a whole
ALL_OUT = _chip("All-Out", "All-Out")
COMMITTED = _chip("Committed", "Committed")
SECOND_STEP = _chip("Second step", "Second step")
BENEFIT = _chip("Benefit", "Benefit")
FORM = _chip("Form", "Form")
HEROIC_CHARGE = _chip("Heroic Charge", "Heroic Charge")
ATTACKS_AS_STEPS = _chip("Attacks as steps", "Attacks as steps")
RAPID_STRIKE = _chip("Rapid Strike", "Rapid Strike")
DUAL_WEAPON = _chip("Dual-Weapon", "Dual-Weapon")
GUARD = _chip("Guard", "Guard")
RESPONSE = _chip("Response", "Response")
TRIGGER = _chip("Trigger", "Trigger")

# Each blow
TARGET = _chip(targets.TARGET, "Target")
EMPTY_YARDS = _chip("target’s empty yards", "target’s empty yards")
WEAPON = _chip("Weapon", "Weapon")
BLOW = _chip("Blow", "Blow")
LOCATION = _chip("Location", "Location")
CLOSING_SPEED = _chip("Closing speed", "Closing speed")
SHOTS = _chip("Shots", "Shots")
PREDICTION = _chip("Prediction", "Prediction")
DECEPTIVE = _chip("Deceptive", "Deceptive")
SET_UP = _chip("Set-Up", "Set-Up")
TELEGRAPHIC = _chip("Telegraphic", "Telegraphic")
SPINNING = _chip("Spinning", "Spinning")
BEAT_AT = _chip("Beat at", "Beat at")
EXTRA_EFFORT = _chip("Extra effort", "Extra effort")
HOLD_CONTACT = _chip("Hold contact", "Hold contact")

# Movement
RISE = _chip("Stand up as the step", "Stand up as the step")
YARDS_CLOSER = _chip("Yards closer", "Yards closer")
DIRECTION = _chip("Direction", "Direction")
YARDS = _chip("Yards", "Yards")
JUMP = _chip("Jump", "Jump")
STUNT = _chip("Stunt", "Stunt")
VAULTS = _chip("Vaults", "Vaults")
SKID_PENALTY = _chip("Skid penalty", "Skid penalty")
YARDS_SWUNG = _chip("Yards swung", "Yards swung")

# What can come up once the dice are rolled, as when the attacker meets a Stop Hit
PUSH = _chip("Push", "Push")
KEEP_CONTACT = _chip("Keep contact", "Keep contact")
OWN_LIMB_HIT = _chip("Own limb hit", "Own limb hit")
DEFENSE = _chip("Defense", "Defense")
RETREAT = _chip("Retreat", "Retreat")
YARDS_OF_RETREAT = _chip("Yards of retreat", "Yards of retreat")
ACROBATIC = _chip("Acrobatic", "Acrobatic")
RIPOSTE = _chip("Riposte", "Riposte")

_LOWER_CASE = (TARGET, WEAPON, BLOW, LOCATION, CLOSING_SPEED, SHOTS)
_LATER_IDS = ("Second ", "Third ", "Fourth ", "Fifth ", "Sixth ", "Seventh ", "Eighth ")
_NUMBERED_ID, _DESTROYED_ID = "Blow ", " is destroyed"
_ORDINALS = ("Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth")
_MOST_BLOWS = 40
"""More than a Rapid Strike and every Extra Attack come to."""


def destroyed(weapon: str) -> SavedChip:
    return SavedChip(weapon + _DESTROYED_ID, f"{weapon} is destroyed")


def is_of_a_later_blow(id: str) -> bool:
    return id.startswith((*_LATER_IDS, _NUMBERED_ID)) and id != SECOND_STEP.id


@cache
def _by_id() -> dict[str, tuple[SavedChip, int]]:
    return {chip.of_blow(nth).id: (chip, nth) for chip in _ALL for nth in range(_MOST_BLOWS)}


def stored_as(id: str) -> tuple[SavedChip, int]:
    """The chip behind a saved key, and which blow it is of. An unknown key stands for itself."""
    if id.endswith(_DESTROYED_ID):
        return destroyed(id.removesuffix(_DESTROYED_ID)), 0
    return _by_id().get(id, (SavedChip(id, id), 0))
