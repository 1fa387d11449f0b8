"""What the GM does by hand: spending an action, any roll, damage, healing and conditions."""

from tracker.engine.play.questions import Option
from tracker.engine.state.modifiers import Modifier
from tracker.engine.text import number
from tracker.games.gurps.model.condition import MAX_POINTS
from tracker.games.gurps.model.gear import DAMAGE_TYPES, MAX_STAT, Mode
from tracker.games.gurps.model.sheet import Table
from tracker.games.gurps.rules import acting, attack_modes, injury, roll_names, stats
from tracker.games.gurps.rules.injury import Wound
from tracker.games.gurps.rules.locations import LOCATIONS
from tracker.games.gurps.rules.rolls import attempt

_ATTRIBUTES = ("ST", "DX", "IQ", "HT", "Will", "Per")
_POOLS = (Option("hp", "HP"), Option("fp", "FP"))
_FATIGUE = "fatigue"


def harm(table: Table, who: str) -> None:
    """Basic damage, by default of the kind that the acting fighter deals."""
    active = table.state.active
    mode = attack_modes.usual(table[active]).mode if active and active != who else Mode()
    types = [Option(name, name) for name in (*DAMAGE_TYPES, _FATIGUE)]
    kind = table.option(who, "type", "Type", types, mode.type, rule="GU-20")
    if kind == _FATIGUE:
        injury.spend_fp(table, who, table.amount(who, "damage", "Damage", 1, MAX_STAT, unit="FP"))
        return
    divisor = table.amount(
        who, "armor-divisor", "Armor divisor", 1, MAX_STAT, mode.divisor, rule="GU-20"
    )
    places = [Option(place.id, place.name) for place in LOCATIONS.values()]
    place = LOCATIONS[table.option(who, "location", "Location", places, rule="GU-21")]
    bare = table.toggle(who, "ignore-dr", "Ignore DR", rule="GU-20")
    basic = table.amount(who, "damage", "Damage", 1, MAX_POINTS)
    injury.take(table, who, Wound(basic, kind, divisor, place, ignores_dr=bare))


def heal(table: Table, who: str) -> None:
    fighter = table[who]
    pool = table.option(who, "restores", "Restores", _POOLS)
    before, full = getattr(fighter.condition, pool), getattr(fighter.sheet, f"max_{pool}")
    after = max(min(before + table.amount(who, "healing", "Healing", 1, MAX_POINTS), full), before)
    table.set(who, **{pool: after})
    table.result(f"{fighter.name} {pool.upper()} {number(before)} → {number(after)}")
    now = table[who].condition
    if now.status in ("unconscious", "collapsed") and table.toggle(
        who, "comes-round", "Comes round", min(now.hp, now.fp) > 0
    ):
        table.set(who, status="fighting")
        table.result("comes round")


def roll_trait(table: Table, who: str) -> bool:
    fighter = table[who]
    levels = [stats.attribute(fighter, name) for name in _ATTRIBUTES]
    levels += stats.skills(fighter, *(skill.name for skill in fighter.sheet.skills))
    options = [Option(str(at), level.label, str(level.value)) for at, level in enumerate(levels)]
    level = levels[int(table.option(who, "trait", "Trait", options, "1"))]
    lines = []
    if foe := table.state.get(fighter.turn.evaluating):
        reads = table.toggle(who, "to-read-foe", f"To read {foe.name}", rule="GU-37")
        lines.append(Modifier(3 * reads, "Evaluate", "GU-37"))
    if level.stat in ("st", "ht", "will", "per") or table.state.active != who:  # GU-23
        plan = stats.no_nuisance(
            fighter, stats.resistance(fighter, roll_names.named_for(level), "GU-06", level, *lines)
        )
        check = table.roll(plan)
    else:
        plan = stats.skill_roll(table.state, fighter, level, "GU-06", lines)
        check = attempt(table, plan)
    table.result(f"{level.label} {plan.show(check).verdict}")
    return check.success


def spend_action(table: Table, who: str) -> None:
    table.require(*acting.barred(table.state, table[who]))
    acting.take(table, who, "other")
