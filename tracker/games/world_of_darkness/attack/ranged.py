"""What distance, cover and aim do to a shot or a throw, all pure."""

from tracker.engine.state.modifiers import Modifier, nonzero
from tracker.engine.state.moves import Refusal
from tracker.games.world_of_darkness.model.facts import FULL_COVER
from tracker.games.world_of_darkness.rules.strike import Strike

BANDS = ("Short", "Medium", "Long")
BEYOND = len(BANDS)


def ranges(strike: Strike) -> list[int]:
    weapon, archer = strike.weapon, strike.attacker
    limits = (weapon.short, weapon.medium, weapon.long)
    if weapon.kind == "bow":  # WD-20
        pull = archer.strength + strike.bow_strength
        short = 3 * (pull + archer.sheet.size + archer.sheet.athletics)
        limits = (short, 2 * short, 4 * short)
    return [
        limit * strike.range_scale + bonus
        for limit, bonus in zip(limits, strike.range_bonus, strict=True)
    ]


def band(strike: Strike) -> int:
    """WD-15: 0 is short range."""
    if not strike.is_ranged:
        return 0
    if strike.is_thrown:
        return strike.thrown_band
    return next((at for at, limit in enumerate(ranges(strike)) if strike.distance <= limit), BEYOND)


def refusal(strike: Strike) -> Refusal | None:
    """WD-15."""
    if band(strike) == BEYOND:
        return Refusal("WD-15", f"Beyond the long range of {ranges(strike)[-1]} yards")
    if strike.concealment == FULL_COVER:
        return Refusal("WD-15", f"{strike.target.name} is in full cover")
    return None


def modifiers(strike: Strike) -> tuple[Modifier, ...]:
    """WD-15, WD-16."""
    at, share = min(band(strike), BEYOND - 1), 2 if strike.halves_cover else 1
    cover = 0 if strike.over_cover else min(strike.concealment, 3)
    own_cover = min(max(strike.own_concealment - 1, 0), 2)
    return nonzero(
        Modifier(min(strike.aim, strike.aim_cap), "Aim", "WD-16"),
        Modifier(int(at > 0 and strike.item.gear.sighted_uses > 0), "Sighted in", "WD-103"),
        Modifier(-2 * at, f"{BANDS[at]} range", "WD-15"),
        Modifier(-(cover // share), "Concealment", "WD-15"),
        Modifier(-(own_cover // share), "Own concealment", "WD-15"),
        Modifier(-(strike.avoided // share), "Into close combat", "WD-15"),
    )
