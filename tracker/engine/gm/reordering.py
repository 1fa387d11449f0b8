"""The GM moves someone in the order of play. Whoever is acting stays so; nobody acts twice."""

from tracker.engine.errors import BadInput
from tracker.engine.fight.actions import Action
from tracker.engine.fight.game_table import GameTable
from tracker.engine.play.order import move_in_roster
from tracker.engine.state.crowds import crowd_key


def move_to(who: str, anchor: str) -> Action:
    """As when dragged onto the anchor."""

    def perform(table: GameTable) -> None:
        if not _move(table, who, anchor):
            raise BadInput(f"The rules keep {table[who].name} from that place in the order.")

    return Action("Reorder", perform)


def move_by(who: str, way: int) -> Action:
    """To the nearest place that the game allows: earlier with -1, later with 1."""

    def perform(table: GameTable) -> None:
        order = _order(table)
        anchors = order[order.index(who) :: way][1:] if who in order else []
        own = crowd_key(table[who]) if anchors else None
        # Copies are alike, so one of them moves past the rest of them at once.
        others = [a for a in anchors if own is None or crowd_key(table[a]) != own] or anchors
        if not any(_move(table, who, anchor) for anchor in others if not table[anchor].out):
            raise BadInput(f"They can go no {'earlier' if way < 0 else 'later'} in the order.")

    return Action("Reorder", perform)


def _order(table: GameTable) -> list[str]:
    if table.state.stage == "setup":
        return [combatant.id for combatant in table.state.combatants]
    return list(table.game.turns.order(table.state))


def _move(table: GameTable, who: str, anchor: str) -> bool:
    """Returns whether it changed their place. If not, it leaves no trace."""
    if who not in table.state or anchor not in table.state:
        raise BadInput("That combatant has left the fight.")
    before, rewind = _order(table), table.checkpoint()
    way = "ahead of" if before.index(anchor) < before.index(who) else "behind"
    table.entry(who, f"moves {way} {table[anchor].name}")
    if table.state.stage == "setup":
        move_in_roster(table, who, anchor)
    else:
        table.game.turns.reorder(table, who, anchor)
    if _order(table).index(who) == before.index(who):
        rewind()
        return False
    return True
