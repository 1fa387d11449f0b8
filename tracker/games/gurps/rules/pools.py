"""What a fighter spends and gets back: HP, FP and each gun's shots."""

from tracker.engine.state.pools import Pool
from tracker.games.gurps.model.condition import MAX_POINTS
from tracker.games.gurps.model.sheet import Fighter, State


def pools(state: State, fighter: Fighter) -> list[Pool]:
    """HP and FP come first."""
    now, sheet = fighter.condition, fighter.sheet
    guns = (
        Pool(f"shots:{held.name}", held.name, f"gear.{at}.shots", held.shots, weapon.gun.shots)
        for at, held in enumerate(now.gear)
        if (weapon := sheet.weapon(held.name)) and weapon.gun and not weapon.natural
    )
    return [
        Pool("hp", "HP", "hp", now.hp, sheet.max_hp, -MAX_POINTS, MAX_POINTS),
        Pool("fp", "FP", "fp", now.fp, sheet.max_fp, -MAX_POINTS, MAX_POINTS),
        *guns,
    ]
