"""Grappling, crushing, breaking free and pushing, with Athletics (SA-13, SA-16, SA-17, SA-43)."""

from functools import partial

from tracker.engine.errors import BadInput
from tracker.engine.play.questions import Option
from tracker.engine.state.modifiers import Modifier, nonzero
from tracker.games.savage_worlds.actions import contests
from tracker.games.savage_worlds.adventure import bonds, scale, skills
from tracker.games.savage_worlds.attack import hits, melee
from tracker.games.savage_worlds.attack.declare import Declaration, Resolve
from tracker.games.savage_worlds.attack.plan import fighting_modifiers, strength_damage
from tracker.games.savage_worlds.house.levels import bonuses
from tracker.games.savage_worlds.model.sheet import Blow, Fighter, Skill, Table
from tracker.games.savage_worlds.model.words import TraitName
from tracker.games.savage_worlds.rules import athletics, bennies, roll_names, stats
from tracker.games.savage_worlds.rules.injury import Opening
from tracker.games.savage_worlds.rules.rolls import TraitRoll
from tracker.games.savage_worlds.rules.stats import Modifiers

ESCAPE, GRAPPLE, PUSH = "SA-13", "SA-16", "SA-17"
_RUN_UP = 2
_BRUTE_FORCE = Modifier(-2, "By Strength", ESCAPE)


def better(fighter: Fighter, strength_at: int = 0) -> TraitName | Skill:
    """Athletics, or Strength at that modifier."""
    skill = athletics.of(fighter)
    is_stronger = skills.worth(fighter, "strength") + 2 * strength_at > skills.worth(fighter, skill)
    return "strength" if is_stronger else skill


def _ask_trait(
    table: Table, who: str, rule: str, *for_strength: Modifier
) -> tuple[TraitName | Skill, Modifiers]:
    fighter, skill = table[who], athletics.of(table[who])
    strength = stats.trait_roll(fighter, "strength", modifiers=for_strength)
    options = [
        Option("athletics", athletics.NAME, stats.trait_roll(fighter, skill).dice_text),
        Option("strength", "Strength", strength.dice_text),
    ]
    usual = skills.name_of(better(fighter, sum(each.value for each in for_strength))).casefold()
    chosen = table.option(who, "wrestles-with", "Wrestles with", options, usual, rule=rule)
    return ("strength", for_strength) if chosen == "strength" else (skill, ())


def declare_grapple(turn: Declaration) -> Resolve:
    return partial(_grapple, turn, turn.target())


def _grapple(turn: Declaration, foe: str) -> list[Opening]:
    table = turn.table
    if not turn.opens("Grapple on", foe):
        return []
    arrivals, others, drop = contests.come_to_grips(turn, foe)

    def plan() -> TraitRoll:
        fighter = turn.fighter
        # It is no Fighting attack, so neither lying prone nor Martial Artist counts.
        usual = fighting_modifiers(table.state, fighter, table[foe], others, ("melee",))
        gap = Modifier(-abs(scale.of(fighter) - scale.of(table[foe])), "Scale", GRAPPLE)
        modifiers = nonzero(*(each for each in usual if each not in stats.prone(fighter)), gap)
        skill = athletics.of(fighter)
        return contests.plan_against(
            turn, skill, roll_names.GRAPPLE, GRAPPLE, foe, modifiers, drop=drop
        )

    table.preview(plan())
    if not melee.arrives(turn, arrivals):
        return []
    slippery = bonuses(table[foe], "escape")
    if (raises := contests.oppose(table, plan(), foe, athletics.of(table[foe]), slippery)) is None:
        return []
    return hits.land(table, foe, Blow(kind="grapple", by=turn.who, amount=2 if raises else 1))


def declare_crush(turn: Declaration) -> Resolve:
    foe = contests.ask_victim(turn)

    def resolve() -> list[Opening]:
        if not turn.opens("Crush on", foe):
            return []
        return contests.deal_damage(turn.table, strength_damage(turn.fighter), foe)

    return resolve


def declare_escape(turn: Declaration) -> Resolve:
    if turn.fighter.condition.bonds == "free" and not turn.fighter.condition.grappled_by:
        raise BadInput(f"Nothing is holding {turn.fighter.name}.")
    return partial(_escape, turn)


def _escape(turn: Declaration) -> list[Opening]:
    table, who, now = turn.table, turn.who, turn.fighter.condition
    holder = now.grappled_by
    table.retitle(f"struggles against {table[holder].name}" if holder else "struggles")
    if now.bonds == "free" and not holder:
        table.result("already free")
        return []
    if (raises := _struggle(turn, holder)) is None:
        return []
    if now.bonds == "bound" and not raises:
        bonds.set_bonds(table, who, "entangled", holder)
        table.result("only Entangled now")
    else:
        bonds.release(table, who)
        table.result("breaks free")
    return []


def _struggle(turn: Declaration, holder: str | None) -> int | None:
    table, name = turn.table, roll_names.ESCAPE
    trait, own = _ask_trait(table, turn.who, ESCAPE, _BRUTE_FORCE)
    own += bonuses(turn.fighter, "escape")
    if holder:
        theirs, holding = _ask_trait(table, holder, ESCAPE, _BRUTE_FORCE)
        plan = contests.plan_against(turn, trait, name, ESCAPE, holder, own)
        return contests.oppose(table, plan, holder, theirs, holding)
    plan = stats.trait_roll(turn.fighter, trait, name, ESCAPE, (*turn.penalty(), *own))
    if not (score := bennies.roll(table, plan)).success:
        table.result("fails")
    return score.raises if score.success else None


def declare_push(turn: Declaration) -> Resolve:
    return partial(_push, turn, turn.target())


def shoving(fighter: Fighter) -> Modifiers:
    """What either side adds to a Push."""
    shield = fighter.sheet.shield
    braced = nonzero(Modifier(shield.parry, shield.name, PUSH)) if shield else ()
    return (*braced, *bonuses(fighter, "push"))


def _push(turn: Declaration, foe: str) -> list[Opening]:
    table, who = turn.table, turn.who
    if not turn.opens("Push on", foe):
        return []
    arrivals, run_up = contests.run_up(turn, foe, _RUN_UP, PUSH)
    own, theirs = _ask_trait(table, who, PUSH)[0], _ask_trait(table, foe, PUSH)[0]

    def plan() -> TraitRoll:
        modifiers = nonzero(run_up, *shoving(turn.fighter))
        return contests.plan_against(turn, own, roll_names.PUSH, PUSH, foe, modifiers)

    table.preview(plan())
    if not melee.arrives(turn, arrivals):
        return []
    if (raises := contests.oppose(table, plan(), foe, theirs, shoving(table[foe]))) is None:
        return []
    is_smaller = scale.of(table[foe]) < scale.of(turn.fighter)
    inches = (2 if raises else 1) * (2 if is_smaller else 1)
    hits.land(table, foe, Blow(kind="shove", by=who, amount=inches))
    if table[foe].condition.prone or _stays_upright(table, foe, raised=raises > 0):
        return []
    return hits.land(table, foe, Blow(kind="prone", by=who))


def _stays_upright(table: Table, who: str, *, raised: bool) -> bool:
    hard = nonzero(Modifier(-2 * raised, "Pushed with a raise", PUSH))
    plan = stats.trait_roll(table[who], athletics.of(table[who]), roll_names.FOOTING, PUSH, hard)
    return bennies.roll(table, plan).success
