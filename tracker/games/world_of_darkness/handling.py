"""Drawing, dropping, loading and aiming."""

from collections.abc import Sequence

from tracker.engine.play.offers import refusals
from tracker.engine.play.questions import Option
from tracker.engine.state.moves import Move, Refusal, Shortcut
from tracker.engine.text import counted
from tracker.games.world_of_darkness import actions, arms, house, lock
from tracker.games.world_of_darkness.arms import Arm
from tracker.games.world_of_darkness.gear import Carried, Gear, Place
from tracker.games.world_of_darkness.house.sniping import BATTLESIGHT_ZERO
from tracker.games.world_of_darkness.sheet import MAX_COUNT, Fighter, State, Table
from tracker.games.world_of_darkness.styles import Reload

CROSSBOW_ACTIONS = 3  # WD-18


def fresh_gear(state: State, fighter: Fighter, weapon: Carried) -> Gear:
    """WD-103, WD-104."""
    zeroed = (
        BATTLESIGHT_ZERO.known_to(fighter)
        and BATTLESIGHT_ZERO.works_with(fighter, weapon)
        and lock.prerequisite_refusal(state, fighter, BATTLESIGHT_ZERO.style) is None
    )
    uses = 2 * weapon.damage * (1 + zeroed) if weapon.sighted and weapon.is_gun else 0
    return Gear(place=weapon.place, rounds=weapon.capacity * weapon.shoots, sighted_uses=uses)


def pick(table: Table, who: str, among: Sequence[Arm], what: str = "Weapon") -> Arm:
    """A chip only if there is a choice. The first is the default."""
    if len(among) == 1:
        return among[0]
    by_id = {arm.id: arm for arm in among}
    options = [Option(arm.id, arm.label, arms.status(arm)) for arm in among]
    return by_id[table.option(who, what, what, options)]


def not_in_hand(fighter: Fighter) -> list[Arm]:
    return [arm for arm in arms.carried_by(fighter) if not arm.in_hand]


def draw_refusals(state: State, fighter: Fighter) -> tuple[Refusal, ...]:
    if any(arms.quick_draws(fighter, arm) for arm in not_in_hand(fighter)):
        return refusals([actions.helpless_refusal(fighter)])
    return actions.free_action_refusals(state, fighter)


def _hand(table: Table, fighter: Fighter, arm: Arm) -> Place:
    """The second of a pair goes to the off hand."""
    held = arms.held(fighter)
    pair = len(held) == 1 and held[0].gear.place == "main" and held[0].name == arm.name
    options = (Option("main", "Main hand"), Option("off", "Off hand"))
    chosen = table.option(
        fighter.id, "Into", "Into", options, "off" if pair else "main", rule="WD-9"
    )
    return "off" if chosen == "off" else "main"


def draw(table: Table, who: str) -> None:
    """WD-18."""
    fighter = table[who]
    arm = pick(table, who, not_in_hand(fighter))
    hand = _hand(table, fighter, arm)
    table.entry(who, f"{'picks up' if arm.gear.place == 'dropped' else 'draws'} {arm.name}")
    if arms.quick_draws(fighter, arm):
        arms.quick_draw(table, arm, hand)
        return
    table.require(*actions.free_action_refusals(table.state, fighter))
    if arm.gear.place == "hidden":
        actions.expose(table, who)
    if actions.spend_action(table, who):
        arms.take_in_hand(table, arm, hand)


def let_go(table: Table, who: str) -> None:
    arm = pick(table, who, arms.held(table[who]))
    table.entry(who, f"drops {arm.name}")
    arms.change_gear(table, arm, place="dropped")


def loadable(fighter: Fighter) -> list[Arm]:
    """The emptiest first."""
    shooting = (arm for arm in arms.held(fighter) if arm.weapon.shoots)
    return sorted(shooting, key=lambda arm: arm.gear.rounds - arm.weapon.capacity)


def full_refusal(among: Sequence[Arm]) -> Refusal | None:
    full = among and all(arm.gear.rounds >= arm.weapon.capacity for arm in among)
    return Refusal("WD-18", "Fully loaded") if full else None


def reload(table: Table, who: str) -> None:
    """WD-18."""
    arm = pick(table, who, loadable(table[who]))
    table.entry(who, f"reloads {arm.name}")
    if arm.weapon.is_gun and arm.weapon.feed == "loose":
        actions.expose(table, who)
    if not actions.spend_action(table, who):
        return
    if arm.weapon.kind == "crossbow" and (done := arm.gear.loading + 1) < CROSSBOW_ACTIONS:
        arms.change_gear(table, arm, loading=done)
        table.result(f"{counted(CROSSBOW_ACTIONS - done, 'more action')} to go")
    else:
        arms.load(table, arm)


def _reloadable(fighter: Fighter, maneuver: Reload) -> list[Arm]:
    return [arm for arm in loadable(fighter) if maneuver.works_with(fighter, arm.weapon)]


def free_reload_refusals(state: State, fighter: Fighter, maneuver: Reload) -> tuple[Refusal, ...]:
    """WD-45, WD-65."""
    usable = _reloadable(fighter, maneuver)
    again = maneuver.id in fighter.turn.used
    return refusals(
        (
            actions.helpless_refusal(fighter) or actions.grapple_refusal(fighter),
            *lock.maneuver_refusals(state, fighter, maneuver),
            Refusal(maneuver.rule, "Only once a turn") if again else None,
            full_refusal(usable) if usable else Refusal("WD-18", "Nothing in hand to load"),
        )
    )


def free_reload(maneuver: Reload, table: Table, who: str) -> None:
    table.entry(who, maneuver.name)
    lock.use(table, who, maneuver)
    if usable := _reloadable(table[who], maneuver) or loadable(table[who]):
        arms.load(table, pick(table, who, usable))


def require_rounds(table: Table, who: str, arm: Arm, needed: int) -> None:
    """WD-18. A reflexive reload is made within the attack, unless the GM says not."""
    fighter = table[who]
    if arm.gear.rounds >= needed:
        return
    for maneuver in house.known(fighter, Reload):
        helps = maneuver.works_with(fighter, arm.weapon) and arm.weapon.capacity >= needed
        usable = helps and not free_reload_refusals(table.state, fighter, maneuver)
        if usable and table.toggle(who, maneuver.name, maneuver.name, True, rule=maneuver.rule):
            lock.use(table, who, maneuver)
            arms.load(table, arm)
            return
    reason = f"{arm.name} has {counted(arm.gear.rounds, 'round')}; this needs {needed}"
    remedy = Shortcut("Reload", Move(who, "reload")) if loadable(fighter) else None
    table.require(Refusal("WD-18", reason, remedy))


def aim(table: Table, who: str) -> None:
    """WD-16. The cap is applied at the shot, since a style can raise it."""
    target, now = table.target(who), table[who].condition
    table.entry(who, f"aims at {table[target].name}")
    if actions.spend_action(table, who, keeps_aim=True):
        turns = min(now.aim_turns + 1, MAX_COUNT) if now.aim_at == target else 1
        table.set(who, aim_turns=turns, aim_at=target)
        table.result(f"{counted(turns, 'turn')} of aim")
