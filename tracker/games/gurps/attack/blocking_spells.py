"""A Blocking spell, which is cast as a defense (GP-8)."""

from collections.abc import Iterator

from tracker.engine.abilities.rules import Result
from tracker.engine.abilities.use import Degree, Use
from tracker.engine.state.abilities import Power
from tracker.engine.state.modifiers import Modifier
from tracker.engine.state.moves import Refusal
from tracker.games.gurps.attack import defense_plan
from tracker.games.gurps.attack.defense_plan import Threat
from tracker.games.gurps.model.sheet import Fighter, Table, set_turn
from tracker.games.gurps.rules import bonuses, roll_names, stats
from tracker.games.gurps.rules.defenses import Defense
from tracker.games.gurps.rules.magic import energy, figures, skill
from tracker.games.gurps.rules.rolls import Check, SuccessRoll

STOPS_A_SHOT, STOPS_A_BLOW = "stops-a-shot", "stops-a-blow"
RESULTS = tuple(
    # The defense reads these, so there is nothing left to apply.
    Result(id, label, apply=lambda table, hit: None, wording=label, blank=None)
    for id, label in ((STOPS_A_SHOT, "stops a shot"), (STOPS_A_BLOW, "stops a blow"))
)


def _spells(fighter: Fighter) -> dict[str, Power]:
    powers = enumerate(fighter.sheet.powers)
    return {f"spell:{at}": each for at, each in powers if each.trigger == figures.BLOCKING.id}


def _roll(table: Table, who: str, power: Power, *lines: Modifier) -> SuccessRoll:
    """Always of its own skill."""
    fighter, level = table[who], skill.level(table[who], power)
    lines += (Modifier(power.roll.modifier, "Modifier"), *bonuses.of(fighter, bonuses.POWERS))
    lines += skill.penalties(table.state, fighter, power)
    return stats.resistance(fighter, roll_names.named_for(level), "GP-8", level, *lines)


def defenses(table: Table, who: str, threat: Threat) -> Iterator[Defense]:
    """Only the modifiers to casting count, so no Feint, retreat or shield does."""
    fighter, wanted = table[who], STOPS_A_SHOT if threat.shot else STOPS_A_BLOW
    for id, power in _spells(fighter).items():
        if any(each.kind == wanted for each in power.outcomes):
            plan = _roll(table, who, power)
            refusal = defense_plan.helpless(table.state, fighter, threat) or _barred(fighter, power)
            yield Defense(id, power.name, "spell", plan.modifiers, refusal=refusal)


def _barred(fighter: Fighter, power: Power) -> Refusal | None:
    if fighter.stunned or fighter.incapacitated or fighter.turn.recovering:
        return Refusal("GP-8", "Stunned: no Blocking spell")
    if fighter.turn.blocked_by_spell:
        return Refusal("GP-8", "One Blocking spell between turns")
    return energy.beyond(fighter, energy.source(power), power.cost)


def is_wise(fighter: Fighter, defense: Defense) -> bool:
    """Unasked, nobody tires himself or gives up a casting for it."""
    power = _spells(fighter)[defense.id]
    is_cheap = energy.can_spare(fighter, energy.source(power), power.cost)
    return is_cheap and not figures.being_cast(fighter)


def cast(table: Table, who: str, defense: Defense) -> Check:
    """However well it is made, it stops one hit of a burst."""
    power = _spells(table[who])[defense.id]
    use = Use(
        power, who, (who,), power.cost, modifiers=energy.ask_hp(table, who, power, power.cost)
    )
    check = table.roll(_roll(table, who, power, *use.modifiers))
    table.result(f"{power.name} {'stops it' if check.success else 'fails'}")
    if spoiled := figures.being_cast(table[who]):
        table.result(f"{spoiled.name} is spoiled")
    table.set(who, casting=None, aim=None)
    set_turn(table, who, blocked_by_spell=True)
    energy.settle(table, use, Degree(check.success, own=check))
    return Check(check.roll, check.success, min(check.margin, 0), critical=False)
