"""From a blow that lands to marks on the track."""

from tracker.engine.play.questions import Option
from tracker.engine.state.log import Note
from tracker.games.world_of_darkness import arms, injury
from tracker.games.world_of_darkness.blow import Blow
from tracker.games.world_of_darkness.gear import Harm
from tracker.games.world_of_darkness.sheet import Table


def _note_once(table: Table, text: str, rule: str) -> None:
    """Not for every shot of a series."""
    if not any(Note(text, rule) in entry.lines for entry in table.log):
        table.note(text, rule)


def _harm(table: Table, blow: Blow) -> Harm:
    harm, armour = blow.harm or blow.weapon.harm, blow.target.sheet.armour
    if harm == "bashing" or not (blow.fires and blow.weapon.is_gun):
        return harm
    if blow.target.sheet.kindred:
        _note_once(table, "Bullets deal only bashing to Kindred", "WD-41")
        return "bashing"
    covered = armour and armour.bulletproof and not blow.uncovered
    if armour and covered and blow.weapon.piercing <= armour.ballistic:
        _note_once(table, f"{armour.name} makes bullets bashing", "WD-13")
        return "bashing"
    return harm


def mark(table: Table, blow: Blow, damage: int) -> None:
    injury.wound(table, blow.target.id, damage, _harm(table, blow))


def deal(table: Table, blow: Blow, damage: int) -> None:
    """WD-9: a point for each success."""
    mark(table, blow, damage)
    check_head(table, blow, damage)


def check_head(table: Table, blow: Blow, damage: int) -> None:
    """WD-14."""
    target = table[blow.target.id]
    if blow.location != "head" or damage < target.sheet.size or target.sheet.kindred or target.out:
        return
    if not injury.stays_conscious(table, target.id, "WD-14"):
        injury.knock_out(table, target.id, damage, "WD-14")


def stagger_kindred(table: Table, blow: Blow, damage: int, rule: str) -> None:
    """WD-53, WD-112: what would knock out a mortal may knock Kindred down."""
    if damage > blow.target.stamina:
        table.note("The damage is above Stamina", rule)
        injury.roll_knockdown(table, blow.target.id)


def disarm(table: Table, blow: Blow, rule: str) -> None:
    """The attacker picks which weapon falls."""
    weapons = {arm.id: arm for arm in arms.held(table[blow.target.id])}
    if weapons:
        options = [Option(arm.id, arm.label) for arm in weapons.values()]
        arms.drop(
            table,
            weapons[
                table.ask(blow.attacker.id, "Weapon to drop", "Weapon to drop", options, rule=rule)
            ],
        )
