"""Declaring an attack: the weapon, the target and the circumstances."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.engine.play.offers import refusals
from tracker.engine.play.questions import Option
from tracker.engine.play.targets import TARGET
from tracker.engine.state.facts import ENGAGED
from tracker.engine.state.moves import Refusal
from tracker.engine.text import dotted
from tracker.games.fading_suns.attack import blasts
from tracker.games.fading_suns.attack.resolve import Attack, strike
from tracker.games.fading_suns.house import fencing
from tracker.games.fading_suns.model.content import Action
from tracker.games.fading_suns.model.facts import BLIND, COVER, DISTANCE, LIGHT
from tracker.games.fading_suns.model.sheet import Fighter, State, Table
from tracker.games.fading_suns.rules import feats, injury, openings, paying, slots
from tracker.games.fading_suns.rules.simultaneity import at_snapshot, save_snapshot
from tracker.games.fading_suns.rules.slots import Cost
from tracker.games.fading_suns.rules.wielding import Use, use_refusals, uses_of

WEAPON = "weapon"
SECOND_TARGET = ("second-target", "Second target")
_LONGEST_CHARGE = 99


def objections(state: State, fighter: Fighter, use: Use, cost: Cost) -> tuple[Refusal, ...]:
    """Why this action may not be done with this weapon, besides any bar to acting at all."""
    slow = openings.too_slow(state, fighter, use, cost)
    return refusals((*use_refusals(state, fighter, use), slow))


def best_use(state: State, fighter: Fighter, uses: Sequence[Use], cost: Cost) -> Use:
    def merit(use: Use) -> tuple[int, bool, bool, int, int]:
        draws = use.action.special == "draw" and use.item is not None and not use.item.in_hand
        rams = use.item is not None and use.item.weapon.guard > 0
        against = len(objections(state, fighter, use, cost))
        return -against, draws, not rams, use.dice, use.initiative

    return max(uses, key=merit) if len(uses) > 1 else uses[0]


def ask_use(
    table: Table, who: str, uses: Sequence[Use], cost: Cost, id: str = WEAPON, label: str = "Weapon"
) -> Use:
    """Which weapon or punch to use. It is a chip if there is more than one."""
    state, fighter = table.state, at_snapshot(table[who])
    use = best_use(state, fighter, uses, cost)
    if len(uses) > 1:
        options = [
            Option(
                each.id,
                each.item.weapon.name if each.item else each.action.name,
                f"{each.dice}d",
                next(iter(objections(state, fighter, each, cost)), None),
            )
            for each in uses
        ]
        chosen = table.option(who, id, label, options, use.id)
        use = next(each for each in uses if each.id == chosen)
    table.require(*objections(state, fighter, use, cost))
    return use


def foes_up(state: State, who: str) -> list[str]:
    return [foe.id for foe in state.foes(who) if not foe.down]


def ask_target(
    table: Table,
    who: str,
    action: Action,
    id: str = TARGET,
    label: str = "Target",
    default: str | None = None,
) -> str:
    state = table.state

    def describe(other: str) -> str:
        fighter = state[other]
        if fighter.down:
            return injury.health_text(fighter)
        helpless = slots.defence_cost(state, fighter).refusals and not fencing.free_parries(fighter)
        return dotted(f"Vitality {fighter.condition.vitality}", "no defence" if helpless else "")

    def refusal(other: str) -> Refusal | None:
        if action.follow_up == "disarm" and not any(
            item.in_hand for item in state[other].equipment
        ):
            return Refusal("FS-35", f"{state[other].name} holds no weapon")
        return None

    among = foes_up(state, who) or [foe.id for foe in state.foes(who)]
    default = default if default in among else None
    return table.target(
        who, id, label, among=among, default=default, describe=describe, refusal=refusal
    )


def ask_sight(table: Table, who: str) -> None:
    """Chips for the light and for blindness (FS-33)."""
    table.fact(LIGHT, advanced=True)
    table.fact(BLIND, who, advanced=True)


def ask_attack(table: Table, who: str, use: Use, cost: Cost) -> Attack:
    target = ask_target(table, who, use.action)
    feats.settle(table, who, use.skill)
    attack = Attack(at_snapshot(table[who]), target, use, cost.penalties)
    if not use.action.close:  # FS-32, FS-33
        table.fact(DISTANCE, who, target)
        table.fact(COVER, target)
    if use.action.special == "charge":
        state = table.state
        usual = 0 if state.fact(ENGAGED, who, target) else state.fact(DISTANCE, who, target)
        run = table.amount(
            who, "run", "Run", 0, _LONGEST_CHARGE, usual, unit="m", rule="FS-34", once=True
        )
        attack = replace(attack, metres=run)
    ask_sight(table, who)
    one_hand = use.item is not None and use.action.special != "double"
    if one_hand and table.toggle(who, "off-hand", "Off hand", rule="FS-33", advanced=True):
        attack = replace(attack, own_penalties=(fencing.off_hand(table.state, attack.attacker),))
    return attack


def _headline(attack: Attack, target: Fighter) -> str:
    action, item = attack.use.action, attack.use.item
    if item is not None and item.weapon.kind == "thrown":
        return f"{item.weapon.name} at {target.name}"
    if item is not None and item.weapon.guard:  # FP-9
        return f"{item.weapon.name} rams {target.name}"
    return f"{action.name} {'on' if action.close else 'at'} {target.name}"


def make_attack(action: Action, table: Table, who: str) -> None:
    cost = paying.ask_cost(table, who)
    use = ask_use(table, who, uses_of(at_snapshot(table[who]), action), cost)
    attack = ask_attack(table, who, use, cost)
    with paying.acting(table, who, cost, _headline(attack, table[attack.target])):
        save_snapshot(table, who, cost, attack.target)
        if action.special == "draw" and use.item is not None:  # FS-38
            table.put(table[who].with_carried(use.item.at, place="hand"))
        if action.special == "athletic":  # FS-38
            feats.roll_feat(table, who, cost.penalties, feats.ask_check(table, who))
        if use.item is not None and use.item.weapon.blast and not action.close:
            blasts.launch(table, attack, use.item.weapon, cost)
        else:
            strike(table, attack)
        if action.special == "double":
            _second_weapon(table, attack, cost)


def strike_again(table: Table, attack: Attack, cost: Cost, id: str, label: str) -> Attack | None:
    """A later blow of the same action, at a target of its own, if anyone is left to strike it."""
    who = attack.attacker.id
    if table[who].out or (table[attack.target].down and not foes_up(table.state, who)):
        return None
    target = ask_target(table, who, attack.use.action, id, label, attack.target)
    save_snapshot(table, who, cost, target)
    again = replace(attack, attacker=at_snapshot(table[who]), target=target)
    with table.aside(who, f"strikes again, at {table[target].name}"):
        strike(table, again)
    return again


def _second_weapon(table: Table, first: Attack, cost: Cost) -> None:
    """The off-hand attack of a Double Strike (FS-38)."""
    fighter, used = first.attacker, first.use.item
    others = (item for item in fighter.blades if used is None or item.at != used.at)
    use = Use(first.use.action, max(others, key=lambda item: item.weapon.dice, default=used))
    second = replace(first, use=use, own_penalties=(fencing.off_hand(table.state, fighter),))
    strike_again(table, second, cost, *SECOND_TARGET)
