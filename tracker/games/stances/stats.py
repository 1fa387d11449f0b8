"""The arithmetic of damage, all pure."""

from tracker.games.stances.sheet import Settings, Stance

MULTIPLIERS = (1, 1, 3, 5, 9)  # ST-13


def rounded(damage: int, giver: Stance, taker: Stance) -> int:
    """ST-18, ST-22: a Partial Hit goes in Tree's favour, unless both round."""
    if damage % 2 == 0 or giver.rounds == taker.rounds:
        return damage
    return damage + 1 if giver.rounds else max(damage - 1, 1)


def blow(own: Stance, charges: int) -> int:
    """ST-13, before rounding."""
    return own.damage * MULTIPLIERS[charges]


def return_damage(settings: Settings, own: Stance, opponent: Stance) -> int:
    """ST-05, before rounding. ST-14: charges never multiply it."""
    return opponent.damage + (own.damage if settings.return_damage == "both" else 0)
