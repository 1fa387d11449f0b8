"""Vitality, Wyrd, a shield's hits and ammunition."""

from tracker.engine.state.pools import Pool
from tracker.games.fading_suns.model.sheet import Fighter, State


def pools(state: State, fighter: Fighter) -> list[Pool]:
    """Gear that is missing or never runs out holds 0, so that an edit which changes it fills it."""
    sheet, now = fighter.sheet, fighter.condition
    hits = sheet.shield.hits if sheet.shield else 0
    return [
        Pool("vitality", "Vitality", "vitality", now.vitality, sheet.vitality),
        Pool("wyrd", state.settings.pool_name, "wyrd", now.wyrd, sheet.wyrd),
        Pool("shield", "Shield", "shield_hits", now.shield_hits, hits),
        *(
            Pool(f"shots:{at}", gun.name, f"weapons.{at}.shots", carried.shots, gun.shots or 0)
            for at, gun, carried in fighter.equipment
        ),
    ]
