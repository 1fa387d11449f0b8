"""What outlasts a fight, besides the pools."""

from tracker.games.fading_suns.model.sheet import State, Table


def carry_over(table: Table, ended: State, rested: bool) -> None:
    """Without rest the fallen stay down, and the dying keep the rounds they had left (FS-31)."""
    for before in () if rested else ended.combatants:
        was = before.condition
        rounds = max(was.dies_after - ended.round, 1) if was.health == "dying" else 0
        table.set(before.id, health=was.health, dies_after=rounds)
