"""The wear of a fight: how it looks, and what outlasts it."""

from tracker.engine.views.health import Grade, Health, those_true
from tracker.games.savage_worlds import arms
from tracker.games.savage_worlds.card import fallen_text
from tracker.games.savage_worlds.sheet import Fighter, State, Table

_BY_WOUNDS: tuple[tuple[Grade, str], ...] = (
    ("unhurt", "Unhurt"),
    ("hurt", "Wounded"),
    ("badly hurt", "Badly wounded"),
    ("badly hurt", "Badly wounded"),
)


def health(fighter: Fighter) -> Health:
    now = fighter.condition
    if fighter.out:
        return Health("dead" if now.dead else "down", fallen_text(fighter))
    troubles = those_true(
        (now.shaken, "Shaken"),
        (now.fatigue == 1, "Fatigued"),
        (now.fatigue > 1, "Exhausted"),
        (now.prone, "Prone"),
        (now.grappled_by, "Grappled"),
    )
    if now.shaken and not now.wounds:
        return Health("hurt", "Shaken", troubles[1:])
    return Health(*_BY_WOUNDS[now.wounds], troubles)


def carry_over(table: Table, ended: State, rested: bool) -> None:
    for fighter in table.state.combatants:
        before = ended[fighter.id]
        was = before.condition
        if rested:  # SW-20
            table.set(fighter.id, scars=[scar for scar in was.scars if scar.permanent])
            continue
        table.set(
            fighter.id,
            wounds=was.wounds,
            fatigue=was.fatigue,
            bennies=was.bennies,
            incapacitated=was.incapacitated,
            bleeding_out=was.bleeding_out,
            dead=was.dead,
            injuries=was.injuries,
            injuries_permanent=was.injuries_permanent,
            weapons=[
                issued.change(shots=old.shots)
                for issued, old in zip(arms.carried(fighter), arms.carried(before), strict=True)
            ],
        )
    if not rested:
        table.set_timeline(gm_bennies=ended.timeline.gm_bennies)  # SW-10
