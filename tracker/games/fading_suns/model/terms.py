"""The ids of what a Blessing or a lasting effect can change. A trait's id is its sheet field."""

ATTACKS, DAMAGE_DICE, DEFENCES, ARMOUR_DICE = "attacks", "damage-dice", "defences", "armour-dice"
INITIATIVE, WOUND_PENALTY = "initiative", "wound-penalty"
DAMAGE, GOALS = "damage", "goals"

# Switches
NO_WOUND_PENALTY, ACTION_UPKEEP, FREE_REPEATS = "no-wound-penalty", "action-upkeep", "free-repeats"

# Kinds of power
PSYCHIC, RITE = "psychic", "rite"

# Circumstances, besides each defence's own id
CLOSE, RANGED, UNARMED = "close", "ranged", "unarmed"
