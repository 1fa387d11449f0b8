"""What outlasts a fight, besides the pools."""

from tracker.games.fading_suns.model.sheet import State, Table


def carry_over(table: Table, ended: State) -> None:
    for fighter in table.state.combatants:
        before = ended[fighter.id]
        was = before.condition
        table.set(
            fighter.id,
            vitality=was.vitality,
            health=was.health,
            # FS-31: the dying keep the rounds that they had left.
            dies_after=max(was.dies_after - ended.round, 1) if was.health == "dying" else 0,
            wyrd=was.wyrd,
            shield_hits=was.shield_hits,
            weapons=[
                item.carried.change(shots=old.carried.shots)
                for item, old in zip(fighter.equipment, before.equipment, strict=True)
            ],
        )
