"""Vhemtaar'ullan, which forbids killing."""

from tracker.games.fading_suns.house.arts import practises
from tracker.games.fading_suns.model.sheet import Table


def lock_out_if_lethal(table: Table, who: str, target: str) -> None:
    """A close attack that brings its target to 0 Vitality locks the art (FS-56, FS-57)."""
    if table[target].condition.vitality == 0 and practises(table.state, table[who], "lock-out"):
        table.put(table[who].with_sheet(locked_out=True))
        table.note("A lethal blow locks the art until self-exorcism", "FS-56")
        table.result(f"{table[who].name} is locked out")


def exorcise(table: Table, who: str) -> None:
    table.entry(who, "regains the art")
    table.put(table[who].with_sheet(locked_out=False))
