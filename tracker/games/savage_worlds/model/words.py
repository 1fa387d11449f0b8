"""The game's closed vocabularies."""

from typing import Literal, get_args

Sides = Literal[4, 6, 8, 10, 12]
Attribute = Literal["agility", "smarts", "spirit", "strength", "vigor"]
CoreSkill = Literal[
    "fighting", "shooting", "throwing", "notice", "intimidation", "taunt", "healing"
]
TraitName = Attribute | CoreSkill
Rank = Literal["novice", "seasoned", "veteran", "heroic", "legendary"]
EditionId = Literal["deluxe", "adventure"]
Bonds = Literal["free", "entangled", "bound"]
Principle = Literal["rock", "paper", "scissors"]
Location = Literal["torso", "arms", "legs", "head"]

Stat = str
"""The id of a stat or a switch, as listed in `abilities/stats.py`."""

SOURCES = {
    "power": "powers",
    "heavy": "Heavy weapons",
    "fire": "fire",
    "cold": "cold",
    "electricity": "electricity",
    "acid": "acid",
}
"""The tags that damage can carry, and how each reads. Any other source is a tick."""

Trigger = Literal[
    "approaches", "enters reach", "misses", "misses in melee", "glances", "wounds", "falls", "reels"
]
"""What a foe does to invite a free attack. To reel is to become Shaken."""

DICE: tuple[Sides, ...] = get_args(Sides)
ATTRIBUTES: tuple[Attribute, ...] = get_args(Attribute)
CORE_SKILLS: tuple[CoreSkill, ...] = get_args(CoreSkill)
TRAITS: tuple[TraitName, ...] = (*ATTRIBUTES, *CORE_SKILLS)
BY_SIGHT = frozenset({"fighting", "shooting", "throwing", "notice"})
PHYSICAL_SKILLS = frozenset(
    {"fighting", "shooting", "throwing", "athletics", "boating", "climbing", "driving"}
    | {"lockpicking", "piloting", "riding", "stealth", "swimming"}
)
"""Those linked to Agility or Strength. A sheet's other skills have only their names to go by."""
EDITION_IDS: tuple[EditionId, ...] = get_args(EditionId)
RANKS: tuple[Rank, ...] = get_args(Rank)
PRINCIPLES: tuple[Principle, ...] = get_args(Principle)
LOCATIONS: tuple[Location, ...] = get_args(Location)
"""In the order that breaks Accuracy's ties (SW-122)."""
