"""Someone with one of each kind of the GM's own abilities, in any game."""

from tests.support.play import Play
from tracker.engine.abilities.offers import power_id

MANA = {"id": "pool-7", "name": "Orlok’s ichor", "most": 6, "short": "OI"}
LORE = 'Orlok sees through them;  "all" [ways], at C:\\dusk.\nEven at noon.'
KNACK = {"name": "Orlok’s gift", "bonuses": [{"stat": "rolls", "tick": "Orlok is near"}]}
SIGHT = {"name": "Orlok’s eyes", "text": LORE}
HEX = {
    "name": "Orlok’s hex",
    "pool": "pool-7",
    "cost": 2,
    "trigger": "gm",
    "outcomes": [
        {
            "kind": "lasting",
            "lasting": {
                "feature": {"name": "Orlok’s mark", "bonuses": [{"stat": "rolls", "amount": -1}]},
                "ends": "round-end",
                "count": {"plus": 3},
                "upkeep": 1,
            },
        },
        {"kind": "reminder", "text": "Orlok knows where they are"},
    ],
    "options": [{"name": "Orlok’s wrath", "levels": 1}],
}


def witch(game, **fields):
    sheet = {"pools": [MANA], "features": [KNACK, SIGHT], "powers": [HEX]}
    return game.combatant_type.model_validate({"name": "Witch", "sheet": sheet, **fields})


def hexed(game, **fields):
    """Ann, a player's, under the Witch's hex."""
    ann = game.combatant_type.model_validate({"name": "Ann", "player": True})
    play = Play(game, ann, witch(game, **fields))
    play.declare("Witch", power_id(0)).apply()
    return play
