"""The wear of a fight: how it looks, and what outlasts it."""

from tracker.engine.views.health import Health
from tracker.games.stances.sheet import Fighter, State, Table


def health(fighter: Fighter) -> Health:
    hits, most = fighter.condition.hits, fighter.sheet.hits
    if fighter.out:
        return Health("down", "Down")
    if hits >= most:
        return Health("unhurt", "Unhurt")
    return Health("badly hurt", "Badly hurt") if hits * 3 <= most else Health("hurt", "Hurt")


def carry_over(table: Table, ended: State) -> None:
    """Hits alone: ST-19's last stand is once in each fight."""
    for fighter in table.state.combatants:
        table.set(fighter.id, hits=ended[fighter.id].condition.hits)
