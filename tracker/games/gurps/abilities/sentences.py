"""GURPS's own words for parts of a power's sentence."""

from tracker.engine.state.abilities import AbilitySheet, Lasting, Power
from tracker.engine.text import counted, signed
from tracker.games.gurps.rules.magic import energy, figures


def span(seconds: int) -> str:
    for size, unit in ((3600, "hour"), (60, "minute")):
        if seconds and not seconds % size:
            return counted(seconds // size, unit)
    return counted(seconds, "second")


def _each(power: Power) -> str:
    if figures.MOST.of(power) or figures.is_missile(power):
        return " a level"
    return " a yard of radius" * (figures.is_spell(power) and power.targets == "area")


def of_use(sheet: AbilitySheet, power: Power) -> dict[str, str]:
    words, most, seconds = {}, figures.MOST.of(power), figures.SECONDS.of(power)
    if energy.is_energy(power) and power.cost:
        words["price"] = f"{power.cost} energy{_each(power)}" + f" (to {most})" * (most > 1)
    level = f"level {power.level}" * (power.level > 1 and not most)
    timing = (level, f"{seconds} s" if seconds > 1 else "", *_cycles(power))
    words["time"] = ", ".join(filter(None, timing))
    if figures.is_shot(power):
        gun, lead = figures.gun_of(power), "Missile, " * figures.is_missile(power)
        burst = f", RoF {gun.rof}" * (gun.rof > 1)
        words["range"] = f"{lead}Acc {gun.acc}, {gun.half_damage}/{gun.max_range}{burst}"
    if power.roll.trait == figures.OWN_SKILL.id:
        skill, modifier = figures.SKILL.of(power), power.roll.modifier
        retry = f" (−{each} for each earlier try)" if (each := figures.RETRY.of(power)) else ""
        own = f"skill {skill}" if skill else "own skill"
        words["roll"] = own + f" {signed(modifier)}" * bool(modifier) + retry
    return words


def _cycles(power: Power) -> tuple[str, ...]:
    if not figures.CYCLES.applies(power):
        return ()
    delay, cycles, ht = figures.DELAY.of(power), figures.CYCLES.of(power), figures.HT.of(power)
    return (
        f"after {span(delay)}" if delay else "",
        f"{cycles} cycles {span(figures.interval(power))} apart" if cycles > 1 else "",
        f"until an HT{signed(ht) if ht else ''} roll" if figures.HT.applies(power) else "",
    )


def of_lasting(lasting: Lasting, power: Power | None) -> dict[str, str]:
    """A duration ends as the user's turn starts (GP-14), so it reads as plain time."""
    count, words = lasting.count, {}
    if lasting.ends == "turn-start" and count.plus > 1 and not (count.dice or count.per):
        words["until"] = f"for {span(count.plus)}"
    if "until" in words and power and figures.MOST.of(power) and lasting.feature.bonuses:
        words["until"] = f"for each level, {words['until']}"
    if power and figures.is_spell(power) and lasting.upkeep:
        words["upkeep"] = f"upkeep {lasting.upkeep}{_each(power)}"
    return words
