"""Scissors: speed and precision."""

from tracker.games.savage_worlds.house.ability import (
    HALF,
    ONE,
    QUARTER,
    Ability,
    combo,
    focus,
    free_strike,
    reactive,
)

ACCURACY = Ability(
    "accuracy", "Accuracy", "SW-107", ONE, "agility", "", "A raise hits the least armoured location"
)
FAST = Ability(
    "fast",
    "Fast",
    "SW-112",
    HALF,
    "agility",
    "",
    "Pace +1, and a larger running die",
    adds=("pace",),
)
FLURRY = Ability(
    "flurry",
    "Flurry",
    "SW-114",
    ONE,
    "agility",
    "I",
    "Two Fighting dice at −1, or three at −3",
    second_level="+0 and −2",
)
LUNGE = Ability("lunge", "Lunge", "SW-116", ONE, "agility", "", "Reach +1″")
QINGGONG = Ability(
    "qinggong",
    "Qinggong",
    "SW-117",
    HALF,
    "agility",
    "",
    "With Wuxia, flies from solid ground to solid ground",
)
EVADE = Ability(
    "evade",
    "Evade",
    "SW-120",
    ONE,
    "agility",
    "I",
    "Agility cancels one free attack a round",
    second_level="a raise bars them all",
)

ABILITIES = (
    ACCURACY,
    Ability(
        "agility-trick",
        "Agility Trick",
        "SW-108",
        HALF,
        "agility",
        "",
        "+1 to make or resist an Agility trick",
        adds=("agility-trick",),
    ),
    Ability(
        "attack", "Attack", "SW-109", ONE, "agility", "", "+1 to Fighting attacks", adds=("attack",)
    ),
    combo("agility-trick", "Agility Trick", "SW-110", "agility"),
    Ability(
        "defence",
        "Defence",
        "SW-111",
        ONE,
        "agility",
        "",
        "Foes’ attacks take −1",
        adds=("melee against", "ranged against"),
        per_level=-1,
    ),
    FAST,
    focus("finesse", "Finesse", "SW-113", "agility"),
    FLURRY,
    free_strike(
        "alacrity", "Alacrity", "SW-115", "agility", "approaches", "a foe who moves adjacent"
    ),
    LUNGE,
    QINGGONG,
    reactive("riposte", "Riposte", "SW-118", "agility", "misses", "a foe who misses"),
    Ability(
        "slippery",
        "Slippery",
        "SW-119",
        QUARTER,
        "agility",
        "S",
        "+2 a level to resist or escape a hold",
        adds=("escape",),
        per_level=2,
    ),
    EVADE,
)
