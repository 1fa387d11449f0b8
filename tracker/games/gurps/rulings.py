"""What the GM does by hand: damage, healing, any roll, conditions and corrections."""

from collections.abc import Callable, Iterator

from tracker.engine.modifiers import Modifier
from tracker.engine.questions import Option
from tracker.engine.soundness import repeated
from tracker.engine.text import number, quoted
from tracker.games.gurps import body, hands, injury, stats, strikes, timeline, turns
from tracker.games.gurps.condition import MAX_POINTS, Condition, Held
from tracker.games.gurps.gear import DAMAGE_TYPES, MAX_STAT, Mode
from tracker.games.gurps.injury import Wound
from tracker.games.gurps.locations import LOCATIONS
from tracker.games.gurps.rolls import attempt
from tracker.games.gurps.sheet import Fighter, Sheet, State, Table, set_turn

_ATTRIBUTES = ("ST", "DX", "IQ", "HT", "Will", "Per")
_POOLS = (Option("hp", "HP"), Option("fp", "FP"))
_FATIGUE = "fatigue"

CONDITIONS: dict[str, Callable[[Table, str], None]] = {
    "Stunned": body.stun,
    "Surprised": lambda table, who: body.stun(table, who, "mental"),
    "Prone": body.fall,
    "Disarmed": body.drop_everything,
    "Unconscious": lambda table, who: body.put_out(table, who, "unconscious"),
}


def harm(table: Table, who: str) -> None:
    """Basic damage, by default of the kind that the acting fighter deals."""
    active = table.state.active
    mode = strikes.usual(table[active]).mode if active and active != who else Mode()
    types = [Option(name, name) for name in (*DAMAGE_TYPES, _FATIGUE)]
    kind = table.option(who, "Type", types, mode.type, rule="GU-20")
    if kind == _FATIGUE:
        injury.spend_fp(table, who, table.amount(who, "Damage", 1, MAX_STAT, unit="FP"))
        return
    divisor = table.amount(who, "Armor divisor", 1, MAX_STAT, mode.divisor, rule="GU-20")
    places = [Option(place.id, place.name) for place in LOCATIONS.values()]
    place = LOCATIONS[table.option(who, "Location", places, rule="GU-21")]
    bare = table.toggle(who, "Ignore DR", rule="GU-20")
    basic = table.amount(who, "Damage", 1, MAX_POINTS)
    injury.take(table, who, Wound(basic, kind, divisor, place, ignores_dr=bare))


def heal(table: Table, who: str) -> None:
    fighter = table[who]
    pool = table.option(who, "Restores", _POOLS)
    before, full = getattr(fighter.condition, pool), getattr(fighter.sheet, f"max_{pool}")
    after = max(min(before + table.amount(who, "Healing", 1, MAX_POINTS), full), before)
    table.set(who, **{pool: after})
    table.result(f"{fighter.name} {pool.upper()} {number(before)} → {number(after)}")
    now = table[who].condition
    if now.status in ("unconscious", "collapsed") and table.toggle(
        who, "Comes round", min(now.hp, now.fp) > 0
    ):
        table.set(who, status="fighting")
        table.result("comes round")


def roll_trait(table: Table, who: str) -> None:
    fighter = table[who]
    levels = [stats.attribute(fighter, name) for name in _ATTRIBUTES]
    levels += stats.skills(fighter, *(skill.name for skill in fighter.sheet.skills))
    options = [Option(str(at), level.label, str(level.value)) for at, level in enumerate(levels)]
    level = levels[int(table.option(who, "Trait", options, "1"))]
    lines = []
    if foe := table.state.get(fighter.turn.evaluating):
        reads = table.toggle(who, f"To read {foe.name}", rule="GU-37")
        lines.append(Modifier(3 * reads, "Evaluate", "GU-37"))
    if level.stat in ("st", "ht", "will", "per") or table.state.active != who:  # GU-23
        plan = stats.no_nuisance(
            fighter, stats.resistance(fighter, level.label, "GU-06", level, *lines)
        )
        check = table.roll(plan)
    else:
        plan = stats.feat(table.state, fighter, level, "GU-06", lines)
        check = attempt(table, plan)
    table.result(f"{level.label} {plan.show(check).verdict}")


def spend_action(table: Table, who: str) -> None:
    table.require(*turns.barred(table.state, table[who]))
    turns.take(table, who, "other")


def _gear(sheet: Sheet, known: dict[str, Held]) -> list[Held]:
    """A weapon not yet known goes where the sheet carries it, if that hand is free."""
    weapons = {weapon.name: weapon for weapon in sheet.weapons}
    held = [(weapons[name], h) for name, h in known.items() if name in weapons and h.in_hand]
    busy = {hand for pair in held for hand in hands.hands_on(*pair)}
    gear = []
    for name, weapon in weapons.items():
        if (now := known.get(name)) is None:
            now = hands.issued(weapon)
            if now.place == "main" and "main" in busy and sheet.has("Ambidexterity"):
                now = now.change(place="off")
            if now.in_hand and not busy.isdisjoint(hands.hands_on(weapon, now)):
                now = now.change(place="stowed")
            busy.update(hands.hands_on(weapon, now) if now.in_hand else ())
        gear.append(
            now.change(name=name, shots=min(now.shots, weapon.gun.shots if weapon.gun else 0))
        )
    return gear


def fresh(fighter: Fighter) -> Fighter:
    sheet = fighter.sheet
    style = sheet.styles[0].name if sheet.styles else ""
    rested = Condition(hp=sheet.max_hp, fp=sheet.max_fp, style=style, gear=tuple(_gear(sheet, {})))
    return fighter.change(condition=rested)


def corrected(table: Table, before: Fighter) -> None:
    who = before.id
    _follow_sheet(table, before)
    fighter, was = table[who], before.condition
    now = fighter.condition
    if now.hp != was.hp:  # A corrected figure calls for no rolls, now or at the next scratch.
        table.set(who, death_rolls=min(max(-now.hp // fighter.sheet.max_hp, 0), 4))
    if fighter.out and not before.out:
        body.put_out(table, who, now.status)
    if fighter.stunned and not before.stunned:
        body.stun(table, who, now.stun)
    if (now.crippled, now.severed) != (was.crippled, was.severed):
        body.suffer_crippling(table, who)
    if now.turn.maneuver != "wait" and now.turn.wait:
        set_turn(table, who, wait=None)
    for link in was.links:
        if link not in now.links:
            body.unlink(table, who, link)
    body.check_links(table, who)
    if table.state.stage != "setup":
        timeline.break_ties(table, by_hand=False)


def _follow_sheet(table: Table, before: Fighter) -> None:
    who = before.id
    sheet, old, now = table[who].sheet, before.sheet, table[who].condition
    if sheet == old:
        return
    # A new maximum keeps the damage taken.
    for pool, grown in (("hp", sheet.max_hp - old.max_hp), ("fp", sheet.max_fp - old.max_fp)):
        if getattr(now, pool) == getattr(before.condition, pool):
            table.set(who, **{pool: min(max(getattr(now, pool) + grown, -MAX_POINTS), MAX_POINTS)})
    known = {held.name: held for held in now.gear}
    if len(sheet.weapons) == len(old.weapons):
        for was, weapon in zip(old.weapons, sheet.weapons, strict=True):
            renamed = not (old.weapon(weapon.name) or sheet.weapon(was.name))
            if renamed and was.name in known and was.skill == weapon.skill:
                known[weapon.name] = known.pop(was.name)
    reissued = table.state.stage == "setup" and sheet.weapons != old.weapons
    table.set(who, gear=_gear(sheet, {} if reissued else known))
    if table[who].style is None:
        table.set(who, style=sheet.styles[0].name if sheet.styles else "")


def leave(table: Table, who: str) -> None:
    for fighter in table.state.combatants:
        now, turn = fighter.condition, fighter.turn
        kept = {
            "links": tuple(link for link in now.links if link.foe != who),
            "openings": tuple(opening for opening in now.openings if opening.foe != who),
            "aim": None if now.aim and now.aim.foe == who else now.aim,
            "turn": turn.change(evaluating=None) if turn.evaluating == who else turn,
        }
        if any(getattr(now, field) != value for field, value in kept.items()):
            table.set(fighter.id, **kept)


def flaws(state: State) -> Iterator[str]:
    for fighter in state.combatants:
        sheet, now = fighter.sheet, fighter.condition
        for kind, named in (("weapons", sheet.weapons), ("styles", sheet.styles)):
            for name in repeated([each.name for each in named]) if len(named) > 1 else ():
                yield f"{fighter.name} has two {kind} named {quoted(name)}."
        foes = [link.foe for link in now.links] + [opening.foe for opening in now.openings]
        for foe in (*foes, *([now.aim.foe] if now.aim else ())):
            if foe not in state or foe == fighter.id:
                yield f"{fighter.name}’s hold, opening or Aim names no other combatant."
