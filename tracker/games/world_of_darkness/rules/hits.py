"""From a hit to marks on the Health track."""

from tracker.engine.play.questions import Option
from tracker.engine.state.log import Note
from tracker.engine.state.modifiers import Modifier, total
from tracker.engine.text import signed
from tracker.games.world_of_darkness.model import terms
from tracker.games.world_of_darkness.model.gear import Harm
from tracker.games.world_of_darkness.model.sheet import MAX_COUNT, Table
from tracker.games.world_of_darkness.rules import injury, wielding
from tracker.games.world_of_darkness.rules.strike import Strike


def _note_once(table: Table, text: str, rule: str) -> None:
    """Not for every shot of a series."""
    if not any(Note(text, rule) in entry.lines for entry in table.log):
        table.note(text, rule)


def _harm(table: Table, strike: Strike) -> Harm:
    harm, armour = strike.harm or strike.weapon.harm, strike.target.sheet.armour
    if harm == "bashing" or not (strike.fires and strike.weapon.is_gun):
        return harm
    if strike.target.sheet.kindred:
        _note_once(table, "Bullets deal only bashing to Kindred", "WD-41")
        return "bashing"
    covered = armour and armour.bulletproof and not strike.uncovered
    if armour and covered and strike.weapon.piercing <= armour.ballistic:
        _note_once(table, f"{armour.name} makes bullets bashing", "WD-13")
        return "bashing"
    return harm


def damage_bonuses(strike: Strike) -> tuple[Modifier, ...]:
    return strike.attacker.bonuses(terms.DAMAGE, *strike.circumstances)


def with_bonuses(table: Table, strike: Strike, damage: int) -> int:
    """A hit's damage, with the points that Merits and lasting effects add to it."""
    if not (bonuses := table.ticked(damage_bonuses(strike), strike.target.id)):
        return damage
    for each in bonuses:
        table.note(f"{each.label}: damage {signed(each.value)} {each.off}".strip(), each.rule)
    table.use_up(strike.attacker.id, bonuses)
    return min(max(damage + total(bonuses), 0), MAX_COUNT)


def mark(table: Table, strike: Strike, damage: int) -> None:
    injury.wound(table, strike.target.id, damage, _harm(table, strike))


def deal(table: Table, strike: Strike, damage: int) -> None:
    """Mark the damage, and see whether a hit to the head knocks out (WD-9)."""
    damage = with_bonuses(table, strike, damage)
    mark(table, strike, damage)
    check_head(table, strike, damage)


def may_knock_out(strike: Strike) -> bool:
    return strike.location == "head" and not strike.target.sheet.kindred  # WD-14


def check_head(table: Table, strike: Strike, damage: int) -> None:  # WD-14
    target = table[strike.target.id]
    if not may_knock_out(strike) or damage < target.size or target.out:
        return
    if not injury.stays_conscious(table, target.id, "WD-14"):
        injury.knock_out(table, target.id, damage, "WD-14")


def stagger_kindred(table: Table, strike: Strike, damage: int, rule: str) -> None:
    """What would knock out a mortal may knock Kindred down (WD-53, WD-112)."""
    if damage > strike.target.stamina:
        table.note("The damage is above Stamina", rule)
        injury.roll_knockdown(table, strike.target.id)


def disarm(table: Table, strike: Strike, rule: str) -> None:
    """The attacker picks which weapon falls."""
    weapons = {item.id: item for item in wielding.held(table[strike.target.id])}
    if weapons:
        options = [Option(item.id, item.label) for item in weapons.values()]
        chosen = table.ask(
            strike.attacker.id, "weapon-to-drop", "Weapon to drop", options, rule=rule
        )
        wielding.drop(table, weapons[chosen])
