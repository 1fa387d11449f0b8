"""What the GM does by hand: damage and healing."""

from tracker.engine.play.questions import Option, named_options
from tracker.games.world_of_darkness.model.gear import HARMS
from tracker.games.world_of_darkness.model.sheet import MAX_COUNT, Table
from tracker.games.world_of_darkness.rules import injury

_KIND = "Kind"
"""Format 1 saved this id in habits, so it keeps its spelling."""


def harm(table: Table, who: str) -> None:
    chosen = table.option(
        who, _KIND, "Kind", named_options(HARMS), "lethal", rule="WD-26", remember=True
    )
    kind = next(each for each in HARMS if each == chosen)
    injury.wound(table, who, table.amount(who, "damage", "Damage", 1, MAX_COUNT), kind)


def heal(table: Table, who: str) -> None:
    chosen = table.option(
        who, "heals", "Heals", [Option("any", "Mildest first"), *named_options(HARMS)], rule="WD-26"
    )
    kinds = tuple(each for each in HARMS if chosen in (each, "any"))
    injury.heal(table, who, table.amount(who, "healing", "Healing", 1, MAX_COUNT), kinds)
