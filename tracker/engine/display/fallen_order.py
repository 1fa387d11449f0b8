"""An order of play that is short of room: the GM's fallen share one place a side, at its end."""

from msgspec import Struct

from tracker.engine.state.encounter import AnyState, Combatant
from tracker.engine.state.kinds import names_by_kind
from tracker.engine.views.timeline import Lanes, Strip


class Fallen(Struct, frozen=True):
    side: int
    members: list[Combatant]

    @property
    def name(self) -> str:
        return f"{len(self.members)} down"

    @property
    def text(self) -> str:
        return ", ".join(names_by_kind(self.members))


def thinned(state: AnyState, body: Strip | Lanes) -> list[int | Fallen]:
    """The numbers of the places that are kept, and then the fallen.

    A player keeps their place, as does someone who has fallen in their own turn.
    """
    places = body.tokens if isinstance(body, Strip) else body.lanes
    down = {c.id: c for c in state.combatants if c.out and not c.player and c.id != state.active}
    acting = body.focus if state.active else None
    kept: list[int | Fallen] = []
    sides: set[str] = set()
    for at, who in enumerate(body.owners or [each.who for each in places]):
        if who in down and at != acting:
            sides.add(down[who].side)
        else:
            kept.append(at)
    return kept + [
        Fallen(number, [each for each in down.values() if each.side == side.name])
        for number, side in enumerate(state.sides)
        if side.name in sides
    ]
