"""Where an attack's targets stand: distance, cover and the press around them."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine.play.questions import Option
from tracker.games.world_of_darkness.attack import plan
from tracker.games.world_of_darkness.model.facts import CONCEALMENT, COVER, DISTANCE
from tracker.games.world_of_darkness.model.sheet import Table
from tracker.games.world_of_darkness.rules import moving
from tracker.games.world_of_darkness.rules.strike import REACH, Strike


def ask_situation(table: Table, strikes: Sequence[Strike]) -> list[Strike]:
    """Asked once for each target, before any roll."""
    seen: dict[str, Strike] = {}
    for strike in strikes:
        if strike.target.id not in seen:
            seen[strike.target.id] = _ask(table, strike)
    return [_as_seen(strike, seen[strike.target.id]) for strike in strikes]


def _as_seen(strike: Strike, seen: Strike) -> Strike:
    return replace(
        strike,
        distance=seen.distance,
        uncovered=seen.uncovered,
        thrown_band=seen.thrown_band,
        concealment=seen.concealment,
        own_concealment=seen.own_concealment,
        avoided=seen.avoided,
        other_holders=seen.other_holders,
    )


def _ask(table: Table, strike: Strike) -> Strike:
    who, target = strike.attacker.id, strike.target
    if strike.location and target.sheet.armour:
        uncovered = table.toggle(target.id, "uncovered-there", "Uncovered there", rule="WD-13")
        strike = replace(strike, uncovered=uncovered)
    if strike.is_ranged:
        return _at_range(table, strike)
    if not strike.is_attack:
        others = (table[foe] for foe in strike.attacker.partners if foe != target.id)
        return replace(strike, other_holders=tuple(others))
    distance = min(table.state.fact(DISTANCE, who, target.id), strike.reach)
    table.remember(DISTANCE, distance, who, target.id)
    if target.side != strike.attacker.side and distance <= REACH and not target.out:
        table.engage(who, target.id)
    return replace(strike, distance=distance)


def _at_range(table: Table, strike: Strike) -> Strike:  # WD-15
    who, target = strike.attacker.id, strike.target
    distance = table.fact(DISTANCE, who, target.id)
    moving.note_distance(table, who, target.id, distance)
    if strike.is_thrown:
        bands = [Option(str(at), band, once=True) for at, band in enumerate(plan.BANDS)]
        chosen = table.option(who, "range", "Range", bands, rule="WD-15")
        strike = replace(strike, thrown_band=int(chosen))
    shields = (hold.shield_cover for hold in target.condition.holds)  # WD-24
    return replace(
        strike,
        distance=distance,
        concealment=max((COVER[table.fact(CONCEALMENT, target.id)], *shields)),
        own_concealment=COVER[table.fact(CONCEALMENT, who, advanced=True)],
        avoided=0 if strike.burst else _avoided(table, strike),
    )


def _avoided(table: Table, strike: Strike) -> int:
    """Dice lost to those near the target: by default, the shooter's allies (WD-15)."""
    shooter, target = strike.attacker, strike.target

    def allies(among: Sequence[str]) -> set[str]:
        return {who for who in among if who != shooter.id and table[who].side == shooter.side}

    def ask(id: str, label: str, usual: int) -> int:
        return table.amount(target.id, id, label, 0, 20, usual, rule="WD-15", advanced=not usual)

    grappling = allies(target.partners)
    others = allies(table.state.engaged_with(target.id)) - grappling
    dice = 2 * ask("others-to-avoid", "Others to avoid", len(others))
    if target.condition.holds:
        dice += 4 * ask("grapplers-to-avoid", "Grapplers to avoid", len(grappling))
    return dice
