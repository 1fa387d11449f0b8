"""The ids of what a Blessing or a lasting effect can change. A trait's id is its sheet field."""

ATTACKS, DAMAGE_DICE, DEFENCES, ARMOUR_DICE = "attacks", "damage-dice", "defences", "armour-dice"
INITIATIVE, WOUND_PENALTY = "initiative", "wound-penalty"

# Switches
NO_WOUND_PENALTY = "no-wound-penalty"

# Circumstances, besides each defence's own id
CLOSE, RANGED, UNARMED = "close", "ranged", "unarmed"
