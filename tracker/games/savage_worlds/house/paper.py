"""Paper: awareness, wit and will."""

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

BLINDSENSE = Ability(
    "blindsense", "Blindsense", "SW-94", HALF, "smarts", "", "Within 6″, darkness costs at most −2"
)
VENGEANCE = free_strike(
    "vengeance", "Vengeance", "SW-101", "spirit", "wounds", "a foe who deals a wound"
)
UNERRING = Ability(
    "unerring",
    "Unerring",
    "SW-106",
    ONE,
    "smarts",
    "",
    "A miss that totals 2 or more deals half damage",
)

ABILITIES = (
    Ability(
        "attentive",
        "Attentive",
        "SW-93",
        HALF,
        "smarts",
        "S",
        "Foes’ Gang Up drops by 1 a level",
        adds=("gang up",),
    ),
    BLINDSENSE,
    combo("intimidation", "Intimidation", "SW-95", "spirit"),
    combo("smarts-trick", "Smarts Trick", "SW-96", "smarts"),
    combo("taunt", "Taunt", "SW-97", "smarts"),
    Ability(
        "cool-headed",
        "Cool-Headed",
        "SW-98",
        ONE,
        "smarts",
        "",
        "Draws one more card and keeps the best",
        adds=("cards",),
    ),
    Ability(
        "fearless",
        "Fearless",
        "SW-99",
        QUARTER,
        "spirit",
        "SI",
        "+1 a level on Fear tests",
        adds=("fear",),
    ),
    focus("chi", "Chi", "SW-100", "spirit"),
    VENGEANCE,
    reactive("opportunist", "Opportunist", "SW-102", "smarts", "reels", "a newly Shaken foe"),
    Ability(
        "reroll-trait",
        "Reroll Trait",
        "SW-103",
        HALF,
        "spirit",
        "",
        "+1 to the result kept after a benny reroll",
        adds=("reroll",),
    ),
    Ability(
        "smarts-trick",
        "Smarts Trick",
        "SW-104",
        HALF,
        "smarts",
        "",
        "+1 to make or resist a Smarts trick",
        adds=("smarts-trick",),
    ),
    Ability(
        "tenacious",
        "Tenacious",
        "SW-105",
        QUARTER,
        "spirit",
        "",
        "+1 to recover from Shaken",
        adds=("unshake",),
    ),
    UNERRING,
)
