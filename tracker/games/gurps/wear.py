"""The wear of a fight: how it looks, and what outlasts it."""

from tracker.engine.views.health import Health, those_true
from tracker.games.gurps import body, stats
from tracker.games.gurps.condition import Condition
from tracker.games.gurps.sheet import Fighter, State, Table, set_held


def health(fighter: Fighter) -> Health:
    now = fighter.condition
    if fighter.out:
        return Health("dead" if now.status == "dead" else "down", now.status.capitalize())
    troubles = those_true(
        (fighter.stunned, "Stunned"),
        (now.crippled or now.severed, "Crippled"),
        (stats.tired(fighter), "Tired"),
        (fighter.grappled, "Pinned" if fighter.pinned else "Grappled"),
    )
    if stats.reeling(fighter):  # GU-26
        return Health("badly hurt", "Reeling", troubles)
    if now.hp < fighter.sheet.max_hp:
        return Health("hurt", "Injured", troubles)
    return Health("unhurt", "Unhurt", troubles)


def carry_over(table: Table, ended: State, rested: bool) -> None:
    for fighter in table.state.combatants:
        who, was = fighter.id, ended[fighter.id].condition
        # GU-22: no rest brings a limb back.
        table.set(who, severed=was.severed, crippled=[p for p in was.crippled if p in was.severed])
        if not rested:
            _carry(table, who, was)
        body.suffer_crippling(table, who)


def _carry(table: Table, who: str, was: Condition) -> None:
    table.set(who, hp=was.hp, fp=was.fp, crippled=was.crippled, death_rolls=was.death_rolls)
    if was.status not in ("fighting", "backed down"):
        body.put_out(table, who, was.status)
    for held in was.gear:
        set_held(table, who, held.name, shots=held.shots)
        if held.place == "broken":
            set_held(table, who, held.name, place="broken")
