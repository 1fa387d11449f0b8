"""The roll of an attack or a charge, and the last stands that may follow."""

from collections.abc import Iterable
from functools import partial

from tracker.engine.abilities.rules import HURTS
from tracker.engine.play.questions import Option, Reaction
from tracker.engine.state.modifiers import Modifier, total
from tracker.engine.text import counted, signed
from tracker.games.stances import rules
from tracker.games.stances.model import HALVES, Table, halves
from tracker.games.stances.rules import StanceRoll

LAST_STAND = Reaction("last-stand", "Last stand", "ST-19")


def ask_roll(
    table: Table, who: str, roll: StanceRoll, more: tuple[Modifier, ...] = ()
) -> StanceRoll:
    """Plan a roll, letting the GM change either head count for it alone (ST-07)."""
    own_side, enemies = rules.head_count(table.state, table[who])
    if own_side + enemies > 2:
        most = len(table.state.combatants)
        count = partial(table.amount, who, low=1, high=most, rule="ST-07", once=True)
        own_side = count("own-side-in-reach", "Own side in reach", default=own_side)
        enemies = count("enemies-in-reach", "Enemies in reach", default=enemies)
    return rules.plan(roll, table[who], own_side, enemies, more)


def resolve_attack(table: Table, who: str, target: str) -> None:
    standing = [(a, b) for a, b in ((who, target), (target, who)) if not table[a].out]
    own, opponent = table.state.stance(table[who]), table.state.stance(table[target])
    charges = table[who].condition.charges
    rules.lose_charges(table, who)  # ST-14
    result = table.roll(ask_roll(table, who, rules.ATTACK_ROLL))
    if result.deals:
        damage = rules.attack_damage(own, charges)
        times = f" × {rules.MULTIPLIERS[charges]} for {counted(charges, 'charge')}" * bool(charges)
        table.note(f"{own.name} deals {halves(own.damage)}{times}", "ST-13")
        for bonus in (more := table.ticked(table[who].bonuses(rules.BLOW))):
            table.note(f"{bonus.label} {signed(bonus.value)} {bonus.off}".strip())
        table.use_up(who, more)
        if (damage := damage + total(more) * HALVES) > 0:
            rules.strike(table, target, damage, own)
            table.set_off(HURTS, who, target)
    if result.takes:
        damage = rules.return_damage(table.state.settings, own, opponent)
        table.note(f"Return damage {halves(damage)}", "ST-05")
        rules.strike(table, who, damage, opponent)
    last_stands(table, standing)


def resolve_charge(table: Table, who: str, target: str) -> None:
    was_standing, charges = not table[who].out, rules.charges_after(table.state, who)
    table.set(who, charges=charges)  # ST-12: gained before the roll
    table.result(counted(charges, "charge"))
    if table.roll(ask_roll(table, who, rules.CHARGE_ROLL)).takes:
        opponent = table.state.stance(table[target])
        table.note(f"A charging fighter takes {opponent.name}’s {halves(opponent.damage)}", "ST-12")
        rules.strike(table, who, opponent.damage, opponent)
        last_stands(table, [(who, target)] if was_standing else [])


def last_stands(table: Table, fallen: Iterable[tuple[str, str | None]]) -> None:
    """Each of those just struck, with their opponent, the attacker first (ST-20)."""
    for who, opponent in [(who, opponent) for who, opponent in fallen if table[who].out]:
        fighter = table[who]
        if table.state.stance(fighter).last_stand and not fighter.condition.last_stand_spent:
            table.set(who, last_stand_spent=True)
            with table.aside(who, "Last stand"):
                _last_stand(table, who, opponent)


def _last_stand(table: Table, who: str, opponent: str | None) -> None:
    faces_opponent = opponent is not None and not table[opponent].out
    if not faces_opponent and not table.state.foes(who):
        table.note("No enemy is standing", "ST-20")
        table.result("lapses")
        return
    prompt = f"{table[who].name} is at 0 Hits, and may attack once more."
    options = [Option("attack", "Attack", "a kill brings them back")]
    if not table.react(who, LAST_STAND, options, prompt=prompt, decline="Stay down"):
        table.result("declined")
        return
    target = (
        opponent
        if opponent and faces_opponent
        else table.target(who, "last-stand-on", "Last stand on")
    )
    table.retitle(f"Last stand on {table[target].name}")
    if not table.roll(ask_roll(table, who, rules.LAST_STAND_ROLL)).deals:
        table.result("miss")
        return
    stance, was_standing = table.state.stance(table[who]), not table[target].out
    rules.strike(table, target, stance.damage, stance)
    if was_standing and table[target].out:
        table.set(who, hits=1)
        table.note("The last stand kills", "ST-19")
        table.result(f"{table[who].name} is back up at ½")
        last_stands(table, [(target, who)])
