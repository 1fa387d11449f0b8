"""Making use of the room: a Feat by name, and anything at hand swung or thrown (FS-34)."""

from tracker.engine.abilities import resolving
from tracker.engine.abilities.use import Use as PowerUse
from tracker.engine.limits import MAX_POWER_DICE
from tracker.engine.play.questions import Option
from tracker.engine.state.abilities import Outcome, Power, Quantity
from tracker.engine.text import capital
from tracker.games.fading_suns.abilities import casting
from tracker.games.fading_suns.abilities.vocabulary import ABILITIES
from tracker.games.fading_suns.attack import declare
from tracker.games.fading_suns.attack.resolve import strike
from tracker.games.fading_suns.model.gear import MAX_DICE_LISTED, Weapon
from tracker.games.fading_suns.model.sheet import Carried, Equipped, Table
from tracker.games.fading_suns.rules import feats, openings, paying
from tracker.games.fading_suns.rules.simultaneity import at_snapshot, save_snapshot
from tracker.games.fading_suns.rules.wielding import Use, ordinary_action

_FOUND = "found"
_NOT_ON_THE_SHEET = -1
_USUAL_DICE, _SHORT, _LONG = 2, 5, 10
"""As a rock's."""


def feat(table: Table, who: str) -> None:
    """With damage dice it is an attack, which may be dodged."""
    cost = paying.ask_cost(table, who)
    check = feats.ask_check(table, who)
    name = capital(table.words(who, "name", "Name", "Feat"))
    dice = table.amount(who, "dice", "Damage dice", 0, MAX_POWER_DICE, 0, rule="FS-34")
    if not dice:
        with paying.acting(table, who, cost, name):
            feats.roll_feat(table, who, cost.penalties, check)
        return
    damage = Outcome(kind="damage", amount=Quantity(dice=dice))
    power = Power(name=name, roll=check, is_attack=True, range_kind="sight", outcomes=(damage,))
    table.require(openings.too_slow_for_a_power(at_snapshot(table[who]), cost))
    target = declare.ask_target(table, who, casting.action_of(power))
    with paying.acting(table, who, cost, name):
        save_snapshot(table, who, cost, target)
        use = PowerUse(power, who, (target,), modifiers=cost.penalties)
        resolving.resolve(table, ABILITIES, use)


def _ask_item(table: Table, who: str, *, thrown: bool) -> Equipped:
    """Something found, or for a throw any of their own melee weapons."""
    held = {str(item.at): item for item in at_snapshot(table[who]).blades if thrown}
    options = [Option(at, item.weapon.name, f"{item.weapon.dice}d") for at, item in held.items()]
    options.insert(0, Option(_FOUND, "Something at hand"))
    if held and (chosen := table.option(who, "throws", "Throws", options)) != _FOUND:
        return held[chosen]
    name = capital(table.words(who, "name", "What", "Something at hand"))
    dice = table.amount(who, "dice", "Dice", 0, MAX_DICE_LISTED, _USUAL_DICE, rule="FS-34")
    return Equipped(_NOT_ON_THE_SHEET, Weapon(name=name, dice=dice), Carried())


def at_hand(table: Table, who: str) -> None:
    """A plain Strike or throw, with a thing that need not be on the sheet."""
    cost = paying.ask_cost(table, who)
    ways = [Option("melee", "Swung"), Option("ranged", "Thrown")]
    means = table.option(who, "how", "How", ways, rule="FS-34")
    thrown = means == "ranged"
    item = _ask_item(table, who, thrown=thrown)
    if thrown:
        missile = item.weapon.change(kind="thrown", short=_SHORT, long=_LONG, initiative=0, blast=0)
        item = item._replace(weapon=missile)
    use = Use(ordinary_action(table.state.tables, means), item)
    table.require(openings.too_slow_for_a_power(at_snapshot(table[who]), cost))
    attack = declare.ask_attack(table, who, use, cost)
    headline = f"{item.weapon.name} {'at' if thrown else 'on'} {table[attack.target].name}"
    with paying.acting(table, who, cost, headline):
        save_snapshot(table, who, cost, attack.target)
        strike(table, attack)
        if item.at != _NOT_ON_THE_SHEET:
            table.put(table[who].with_carried(item.at, place="dropped"))
            table.result(f"{item.weapon.name} dropped")
