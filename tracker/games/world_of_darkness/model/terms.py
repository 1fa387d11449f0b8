"""The ids of what a Merit or a lasting effect can change. A trait's id is its sheet field."""

ATTACKS, DAMAGE, OFF_HAND = "attacks", "damage", "off-hand"
DEFENSE, ARMOUR, HEALTH, WOUND_PENALTY = "defense", "armour", "health", "wound-penalty"
INITIATIVE, SURPRISE, SPEED = "initiative", "surprise", "speed"

# Switches
NO_WOUND_PENALTY, TWO_PISTOLS, QUICK_DRAW = "no-wound-penalty", "two-pistols", "quick-draw"
DODGE_WITH_BRAWL, DODGE_WITH_WEAPONRY = "dodge-with-brawl", "dodge-with-weaponry"

# Circumstances
CLOSE, RANGED, BRAWLING = "close", "ranged", "brawling"
GENERAL, BALLISTIC = "general", "ballistic"
