"""A fighter's pools: Willpower, Vitae and each weapon's rounds."""

from tracker.engine.state.pools import Pool
from tracker.games.world_of_darkness.model.sheet import Fighter, State
from tracker.games.world_of_darkness.rules import stats, wielding


def willpower(fighter: Fighter) -> Pool:  # WD-8
    left, most = fighter.condition.willpower, fighter.sheet.willpower
    return Pool("willpower", "Willpower", "willpower", left, most)


def vitae(fighter: Fighter) -> Pool:  # WD-31
    return Pool("vitae", "Vitae", "vitae", fighter.condition.vitae, stats.most_vitae(fighter.sheet))


def pools(state: State, fighter: Fighter) -> list[Pool]:
    found = [willpower(fighter), vitae(fighter)]
    for slot, (weapon, gear) in enumerate(
        zip(fighter.sheet.weapons, fighter.condition.gear, strict=False)
    ):
        if weapon.shoots:
            # A weapon edited to another capacity starts full, so its pool is another one.
            id, label = f"rounds:{weapon.capacity}", wielding.printed_name(weapon, weapon.place)
            found.append(Pool(id, label, f"gear.{slot}.rounds", gear.rounds, weapon.capacity))
    return found
