"""Where an attack's targets stand: distance, cover and the press around them."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine.play.questions import Option
from tracker.games.world_of_darkness import holds, movement, ranged
from tracker.games.world_of_darkness.blow import REACH, Blow
from tracker.games.world_of_darkness.facts import CONCEALMENT, COVER, DISTANCE
from tracker.games.world_of_darkness.sheet import Table


def situate(table: Table, blows: Sequence[Blow]) -> list[Blow]:
    """Asked once for each target, before any roll."""
    seen: dict[str, Blow] = {}
    for blow in blows:
        if blow.target.id not in seen:
            seen[blow.target.id] = _ask(table, blow)
    return [_as_seen(blow, seen[blow.target.id]) for blow in blows]


def _as_seen(blow: Blow, seen: Blow) -> Blow:
    return replace(
        blow,
        distance=seen.distance,
        uncovered=seen.uncovered,
        thrown_band=seen.thrown_band,
        concealment=seen.concealment,
        own_concealment=seen.own_concealment,
        avoided=seen.avoided,
        other_holders=seen.other_holders,
    )


def _ask(table: Table, blow: Blow) -> Blow:
    who, target = blow.attacker.id, blow.target
    if blow.location and target.sheet.armour:
        blow = replace(
            blow,
            uncovered=table.toggle(target.id, "Uncovered there", "Uncovered there", rule="WD-13"),
        )
    if blow.is_ranged:
        return _at_range(table, blow)
    if not blow.is_attack:
        others = (table[foe] for foe in holds.partners(blow.attacker) if foe != target.id)
        return replace(blow, other_holders=tuple(others))
    distance = min(table.state.fact(DISTANCE, who, target.id), blow.reach)
    table.remember(DISTANCE, distance, who, target.id)
    if target.side != blow.attacker.side and distance <= REACH and not target.out:
        table.engage(who, target.id)
    return replace(blow, distance=distance)


def _at_range(table: Table, blow: Blow) -> Blow:
    """WD-15."""
    who, target = blow.attacker.id, blow.target
    distance = table.fact(DISTANCE, who, target.id)
    movement.note_distance(table, who, target.id, distance)
    if blow.is_thrown:
        bands = [Option(band, band, once=True) for band in ranged.BANDS]
        chosen = table.option(who, "Range", "Range", bands, rule="WD-15")
        blow = replace(blow, thrown_band=ranged.BANDS.index(chosen))
    shields = (hold.shield_cover for hold in target.condition.holds)  # WD-24
    return replace(
        blow,
        distance=distance,
        concealment=max((COVER[table.fact(CONCEALMENT, target.id)], *shields)),
        own_concealment=COVER[table.fact(CONCEALMENT, who, advanced=True)],
        avoided=0 if blow.burst else _avoided(table, blow),
    )


def _avoided(table: Table, blow: Blow) -> int:
    """WD-15: by default, the shooter's allies who are fighting the target."""
    shooter, target = blow.attacker, blow.target

    def allies(among: Sequence[str]) -> set[str]:
        return {who for who in among if who != shooter.id and table[who].side == shooter.side}

    def ask(what: str, usual: int) -> int:
        return table.amount(target.id, what, what, 0, 20, usual, rule="WD-15", advanced=not usual)

    grappling = allies(holds.partners(target))
    dice = 2 * ask("Others to avoid", len(allies(table.state.engaged_with(target.id)) - grappling))
    return dice + (4 * ask("Grapplers to avoid", len(grappling)) if target.condition.holds else 0)
