"""What a fighter spends, for corrections, the next fight and paper."""

from tracker.engine.state.pools import Pool
from tracker.games.savage_worlds.model.sheet import MAX_BENNIES, Fighter, State
from tracker.games.savage_worlds.rules import wielding


def pools(state: State, fighter: Fighter) -> list[Pool]:
    """Their bennies (SW-10), and the shots in each weapon that counts them (SW-13)."""
    left, most = fighter.condition.bennies, fighter.full_bennies
    found = [Pool("bennies", "Bennies", "bennies", left, most, ceiling=MAX_BENNIES)]
    for each in wielding.weapons(fighter):
        name, holds = each.weapon.name, each.weapon.shots
        if holds and each.shots is not None:
            # A weapon whose capacity is edited is loaded afresh, so it is another pool.
            id = f"shots:{name}:{holds}"
            found.append(Pool(id, name, f"weapons.{each.place}.shots", each.shots, holds))
    return found
