"""Archery (WD-43)."""

from msgspec.structs import replace

from tracker.engine.state.moves import Refusal
from tracker.games.world_of_darkness.model.facts import OPEN_ABOVE
from tracker.games.world_of_darkness.rules.strike import Strike
from tracker.games.world_of_darkness.rules.styles import (
    Attack,
    Declaration,
    Passive,
    Reload,
    Style,
    of_kind,
)

ARCHERY = Style(
    id="archery",
    name="Archery",
    rule="WD-43",
    prerequisites=(("strength", 2), ("dexterity", 2), ("athletics", 2)),
    needs=of_kind("a bow in hand", "bow"),
)


def _plunge(declared: Declaration) -> list[Strike]:
    """Full cover still refuses the shot, since part of the target must show (WD-47)."""
    table, target = declared.table, declared.first.target
    if not table.fact(OPEN_ABOVE, target.id):
        table.require(Refusal("WD-47", f"There is no open sky above {target.name}"))
    solid = table.toggle(
        declared.who, "the-cover-is-solid", "The cover is solid", True, rule="WD-47"
    )
    return [replace(declared.first, over_cover=solid)]


RANKS = ARCHERY.ranks(
    Passive(
        id="draw-and-loose",
        name="Draw and Loose",
        rule="WD-44",
        summary="Strength counts 1 higher with a bow",
        on_paper=lambda sheet: f"Strength {sheet.strength + 1}",
        attacking=lambda strike: replace(strike, bow_strength=1),
    ),
    Reload(
        id="rapid-nock",
        name="Rapid Nock",
        rule="WD-45",
        summary="Nock one arrow a turn for free",
    ),
    Passive(
        id="arcing-fire",
        name="Arcing Fire",
        rule="WD-46",
        summary="A bow reaches twice as far",
        attacking=lambda strike: replace(strike, range_scale=2),
    ),
    Attack(
        id="plunging-fire",
        name="Plunging Fire",
        rule="WD-47",
        summary="Drop an arrow behind solid cover",
        declare=_plunge,
    ),
)
