"""The ids of what a Merit or a lasting effect can change. A trait's id is its sheet field."""

ATTACKS, DAMAGE, OFF_HAND = "attacks", "damage", "off-hand"
DEFENSE, ARMOUR, HEALTH, WOUND_PENALTY = "defense", "armour", "health", "wound-penalty"
INITIATIVE, SURPRISE, SPEED = "initiative", "surprise", "speed"
SIZE, ACTIONS, PHYSICAL_POOLS, POISON = "size", "actions", "physical-pools", "poison-rolls"

# Switches
NO_WOUND_PENALTY, TWO_PISTOLS, QUICK_DRAW = "no-wound-penalty", "two-pistols", "quick-draw"
DODGE_WITH_BRAWL, DODGE_WITH_WEAPONRY = "dodge-with-brawl", "dodge-with-weaponry"
FLEEING, NO_ACTIONS, NO_WILLPOWER_BONUS = "fleeing", "no-actions", "no-willpower-bonus"
STARVING, CAUSES_NO_TAINT, TAINT_IS_ANGER = "starving", "causes-no-taint", "taint-is-anger"
MIST, FINESSE, KEPT_BY_ACTION = "mist", "finesse", "kept-by-action"
DISARMS, SOVEREIGN, KEEN_SENSES = "disarms", "sovereign", "keen-senses"

# Circumstances
CLOSE, RANGED, BRAWLING = "close", "ranged", "brawling"
GENERAL, BALLISTIC = "general", "ballistic"
PHYSICAL = "physical"
