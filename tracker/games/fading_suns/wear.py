"""The wear of a fight: how it looks, and what outlasts it."""

from tracker.engine.views.health import Health, those_true
from tracker.games.fading_suns.sheet import Fighter, State, Table
from tracker.games.fading_suns.stats import wound_penalty

_FALLEN = {
    "stable": Health("down", "Unconscious"),
    "dying": Health("down", "Dying"),
    "dead": Health("dead", "Dead"),
}


def health(fighter: Fighter) -> Health:
    now = fighter.condition
    if fighter.down:
        return _FALLEN[now.health]  # FS-31
    troubles = those_true(
        (now.prone, "Prone"), (now.gripped_by, "Gripped"), (now.off_balance.penalty, "Off balance")
    )
    if wound_penalty(fighter):  # FS-30
        return Health("badly hurt", "Wounded", troubles)
    if now.vitality < fighter.sheet.vitality:
        return Health("hurt", "Hurt", troubles)
    return Health("unhurt", "Unhurt", troubles)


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
                arm.carried.change(shots=old.carried.shots)
                for arm, old in zip(fighter.arms, before.arms, strict=True)
            ],
        )
