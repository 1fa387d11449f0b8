"""The actions that are not attacks."""

from tracker.engine.play.questions import Option
from tracker.engine.state.modifiers import Modifier
from tracker.engine.state.moves import Refusal
from tracker.engine.text import signed
from tracker.games.fading_suns.attack import declare
from tracker.games.fading_suns.attack.resolve import CLOSE_DISTANCE
from tracker.games.fading_suns.house import fencing
from tracker.games.fading_suns.model.content import Action
from tracker.games.fading_suns.model.facts import DISTANCE
from tracker.games.fading_suns.model.gear import MAX_METRES
from tracker.games.fading_suns.model.sheet import MAX_AIM, Equipped, Fighter, Table
from tracker.games.fading_suns.rules import feats, paying, rolls, upkeep
from tracker.games.fading_suns.rules.rolls import GoalRoll
from tracker.games.fading_suns.rules.simultaneity import at_snapshot, save_snapshot
from tracker.games.fading_suns.rules.stats import Modifiers, goal_roll, pair
from tracker.games.fading_suns.rules.wielding import uses_of

NEW_DISTANCE = "new-distance"


def move(table: Table, who: str) -> None:
    """Spend the action on moving, which disengages (FS-34)."""
    with paying.acting(table, who, paying.ask_cost(table, who), "moves"):
        table.disengage(who)


def change_distance(table: Table, who: str) -> None:
    """A move that says how far from someone it ends."""
    cost, state = paying.ask_cost(table, who), table.state
    other = table.target(who, describe=lambda other: f"{state.fact(DISTANCE, who, other)} m")
    before = state.fact(DISTANCE, who, other)
    usual = CLOSE_DISTANCE if before > CLOSE_DISTANCE else DISTANCE.default
    metres = table.amount(
        who, NEW_DISTANCE, "New distance", 0, MAX_METRES, usual, unit="m", rule="FS-32"
    )
    with paying.acting(table, who, cost, "moves"):
        table.disengage(who)
        table.remember(DISTANCE, metres, who, other)
        table.result(f"{before} → {metres} m from {table[other].name}")


def stand(table: Table, who: str) -> None:
    with paying.acting(table, who, paying.ask_cost(table, who), "stands up"):
        table.set(who, prone=False)


def not_in_hand(fighter: Fighter) -> list[Equipped]:
    return [item for item in fighter.equipment if not item.in_hand]


def reloadable(fighter: Fighter) -> list[Equipped]:
    return [item for item in fighter.equipment if item.weapon.gun and item.weapon.shots is not None]


def reload_refusal(item: Equipped) -> Refusal | None:
    if not item.in_hand:
        return Refusal("FS-34", f"{item.weapon.name} is not in hand")
    if item.carried.shots >= (item.weapon.shots or 0):
        return Refusal("FS-32", f"{item.weapon.name} is full")
    return None


def _ask_weapon(table: Table, who: str, equipment: list[Equipped], usual: Equipped) -> Equipped:
    if len(equipment) == 1:
        return usual
    options = [Option(str(item.at), item.weapon.name) for item in equipment]
    chosen = table.option(who, declare.WEAPON, "Weapon", options, str(usual.at))
    return next(item for item in equipment if str(item.at) == chosen)


def draw(table: Table, who: str) -> None:
    cost, equipment = paying.ask_cost(table, who), not_in_hand(table[who])
    item = _ask_weapon(table, who, equipment, max(equipment, key=lambda item: item.weapon.dice))
    verb = "picks up" if item.carried.place == "dropped" else "draws"
    with paying.acting(table, who, cost, f"{verb} {item.weapon.name}"):
        table.put(table[who].with_carried(item.at, place="hand"))


def emptiest(guns: list[Equipped]) -> Equipped:
    return min(guns, key=lambda item: (reload_refusal(item) is not None, item.carried.shots))


def reload(table: Table, who: str) -> None:
    """Spend the action on filling a gun (FS-32)."""
    cost, guns = paying.ask_cost(table, who), reloadable(at_snapshot(table[who]))
    item = _ask_weapon(table, who, guns, emptiest(guns))
    table.require(reload_refusal(item))
    with paying.acting(table, who, cost, f"reloads {item.weapon.name}"):
        table.put(table[who].with_carried(item.at, shots=item.weapon.shots))
        table.result(f"Shots {item.carried.shots} → {item.weapon.shots}")


def next_aim(fighter: Fighter) -> int:
    return min(fighter.condition.aim + 1, MAX_AIM)


def aim(action: Action, table: Table, who: str) -> None:
    """Add 1 to the next gun attack (FS-34)."""
    cost, bonus = paying.ask_cost(table, who), next_aim(table[who])
    declare.ask_use(table, who, uses_of(at_snapshot(table[who]), action), cost)
    with paying.acting(table, who, cost, "aims"):
        table.set(who, aim=bonus)
        table.result(f"{signed(bonus)} to the next gun attack")


def keep_up(table: Table, who: str) -> None:
    """One action serves for all that need one this round (FP-5)."""
    names = dict.fromkeys(effect.label for _, effect in upkeep.unpaid(table.state, who))
    with paying.acting(table, who, paying.ask_cost(table, who), f"keeps up {', '.join(names)}"):
        table.put(table[who].with_turn(kept_up=True))


def footwork_plan(fighter: Fighter, action: Action, penalties: Modifiers = ()) -> GoalRoll:
    passing = (*penalties, Modifier(action.goal, action.name, action.rule))
    own = pair(fighter, "dexterity", "vigor")
    return goal_roll(fighter, rolls.FOOTWORK, "Footwork", action.rule, own, passing)


def footwork(action: Action, table: Table, who: str) -> None:
    """A roll whose VP come off a foe's next attack (FS-38)."""
    cost, target = paying.ask_cost(table, who), declare.ask_target(table, who, action)
    plan = footwork_plan(at_snapshot(table[who]), action, cost.penalties)
    with paying.acting(table, who, cost, f"{action.name} against {table[target].name}"):
        save_snapshot(table, who, cost, target)
        if won := feats.roll_for_vp(table, plan):
            fencing.hinder(table, target, action.name, -won.vp)
