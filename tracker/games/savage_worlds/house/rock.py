"""Rock: hitting hard, and standing up to it."""

from tracker.games.savage_worlds.house.ability import (
    HALF,
    ONE,
    THIRD,
    TWO_THIRDS,
    Ability,
    combo,
    focus,
    free_strike,
    reactive,
)

HARDY = Ability("hardy", "Hardy", "SW-84", HALF, "vigor", "", "A second Shaken result never wounds")
IGNORE_PAIN = Ability(
    "ignore-pain",
    "Ignore Pain",
    "SW-85",
    HALF,
    "vigor",
    "I",
    "Ignores 1 of the wound penalty a level",
    adds=("wound penalty",),
)
KNOCKBACK = Ability(
    "knockback",
    "Knockback",
    "SW-86",
    ONE,
    "strength",
    "",
    "Drives the foe back 1″ a raise; +d6 into a wall",
)
NATURAL_ARMOUR = Ability(
    "natural-armour",
    "Natural Armour",
    "SW-87",
    THIRD,
    "vigor",
    "S",
    "Armour 1 a level, in place of worn armour",
)

ABILITIES = (
    Ability(
        "bonus-damage",
        "Bonus Damage",
        "SW-79",
        THIRD,
        "strength",
        "SI",
        "+1 damage a level on a raise",
        adds=("raise damage",),
    ),
    combo("push", "Push", "SW-80", "strength"),
    Ability(
        "damage",
        "Damage",
        "SW-81",
        TWO_THIRDS,
        "strength",
        "SI",
        "+1 damage a level",
        adds=("damage",),
    ),
    focus("power", "Power", "SW-82", "strength"),
    free_strike("cleave", "Cleave", "SW-83", "strength", "falls", "a foe, after felling one"),
    HARDY,
    IGNORE_PAIN,
    KNOCKBACK,
    NATURAL_ARMOUR,
    Ability(
        "penetrating", "Penetrating", "SW-88", THIRD, "strength", "S", "+1 AP a level", adds=("ap",)
    ),
    Ability(
        "push",
        "Push",
        "SW-89",
        HALF,
        "strength",
        "S",
        "+1 a level to make or resist a Push",
        adds=("push",),
    ),
    reactive(
        "retaliation", "Retaliation", "SW-90", "vigor", "glances", "a foe whose hit is harmless"
    ),
    Ability(
        "soak", "Soak", "SW-91", HALF, "vigor", "S", "+1 a level on Soak rolls", adds=("soak",)
    ),
    Ability(
        "tough",
        "Tough",
        "SW-92",
        TWO_THIRDS,
        "vigor",
        "S",
        "+1 Toughness a level",
        adds=("toughness",),
    ),
)
