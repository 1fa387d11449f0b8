"""A Blocking spell, which is cast as a defense (GP-8)."""

from collections.abc import Iterator

from tracker.engine.abilities.rules import Result
from tracker.engine.abilities.use import Attempt, Use
from tracker.engine.state.abilities import Power
from tracker.engine.state.moves import Refusal
from tracker.games.gurps.abilities import figures, traits
from tracker.games.gurps.abilities.spells import energy
from tracker.games.gurps.attack import defense_plan
from tracker.games.gurps.attack.defense_plan import Threat
from tracker.games.gurps.model.sheet import Fighter, Table, set_turn
from tracker.games.gurps.rules.defenses import Defense
from tracker.games.gurps.rules.rolls import Check

STOPS_A_SHOT, STOPS_A_BLOW = "stops-a-shot", "stops-a-blow"
RESULTS = tuple(
    # The defense reads these, so there is nothing left to apply.
    Result(id, label, apply=lambda table, hit: None, wording=label, blank=None)
    for id, label in ((STOPS_A_SHOT, "stops a shot"), (STOPS_A_BLOW, "stops a blow"))
)


def _spells(fighter: Fighter) -> dict[str, Power]:
    powers = enumerate(fighter.sheet.powers)
    return {f"spell:{at}": each for at, each in powers if each.trigger == figures.BLOCKING.id}


def defenses(table: Table, who: str, threat: Threat) -> Iterator[Defense]:
    """Only the modifiers to casting count, so no Feint, retreat or shield does."""
    fighter, wanted = table[who], STOPS_A_SHOT if threat.shot else STOPS_A_BLOW
    for id, power in _spells(fighter).items():
        if power.roll.trait and any(each.kind == wanted for each in power.outcomes):
            plan = traits.use_roll(table, Attempt(who, power.roll, "use", Use(power, who, (who,))))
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
    check = table.roll(traits.use_roll(table, Attempt(who, power.roll, "use", use)))
    table.result(f"{power.name} {'stops it' if check.success else 'fails'}")
    if spoiled := figures.being_cast(table[who]):
        table.result(f"{spoiled.name} is spoiled")
    table.set(who, casting=None, aim=None)
    set_turn(table, who, blocked_by_spell=True)
    energy.settle(table, use, traits.degree_of(check))
    return Check(check.roll, check.success, min(check.margin, 0), critical=False)
