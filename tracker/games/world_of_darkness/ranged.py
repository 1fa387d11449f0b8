"""What distance, cover and aim do to a shot or a throw, all pure."""

from tracker.engine.state.modifiers import Modifier, nonzero
from tracker.engine.state.moves import Refusal
from tracker.games.world_of_darkness.blow import Blow
from tracker.games.world_of_darkness.facts import FULL_COVER

BANDS = ("Short", "Medium", "Long")
BEYOND = len(BANDS)


def ranges(blow: Blow) -> list[int]:
    weapon, archer = blow.weapon, blow.attacker
    limits = (weapon.short, weapon.medium, weapon.long)
    if weapon.kind == "bow":  # WD-20
        pull = archer.strength + blow.bow_strength
        short = 3 * (pull + archer.sheet.size + archer.sheet.athletics)
        limits = (short, 2 * short, 4 * short)
    return [
        limit * blow.range_scale + bonus
        for limit, bonus in zip(limits, blow.range_bonus, strict=True)
    ]


def band(blow: Blow) -> int:
    """WD-15: 0 is short range."""
    if not blow.is_ranged:
        return 0
    if blow.is_thrown:
        return blow.thrown_band
    return next((at for at, limit in enumerate(ranges(blow)) if blow.distance <= limit), BEYOND)


def refusal(blow: Blow) -> Refusal | None:
    """WD-15."""
    if band(blow) == BEYOND:
        return Refusal("WD-15", f"Beyond the long range of {ranges(blow)[-1]} yards")
    if blow.concealment == FULL_COVER:
        return Refusal("WD-15", f"{blow.target.name} is in full cover")
    return None


def modifiers(blow: Blow) -> tuple[Modifier, ...]:
    """WD-15, WD-16."""
    at, share = min(band(blow), BEYOND - 1), 2 if blow.halves_cover else 1
    cover = 0 if blow.over_cover else min(blow.concealment, 3)
    own_cover = min(max(blow.own_concealment - 1, 0), 2)
    return nonzero(
        Modifier(min(blow.aim, blow.aim_cap), "Aim", "WD-16"),
        Modifier(int(at > 0 and blow.arm.gear.sighted_uses > 0), "Sighted in", "WD-103"),
        Modifier(-2 * at, f"{BANDS[at]} range", "WD-15"),
        Modifier(-(cover // share), "Concealment", "WD-15"),
        Modifier(-(own_cover // share), "Own concealment", "WD-15"),
        Modifier(-(blow.avoided // share), "Into close combat", "WD-15"),
    )
