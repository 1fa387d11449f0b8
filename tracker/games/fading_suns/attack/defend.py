"""Dodges, parries and blocks: declared and paid before the attack, rolled after it."""

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.play.questions import DECLINE, Option, Reaction
from tracker.engine.state.modifiers import Modifier
from tracker.engine.state.moves import Refusal
from tracker.engine.text import dotted
from tracker.games.fading_suns.attack.plan import TRAINING, defence_plan
from tracker.games.fading_suns.house import fencing
from tracker.games.fading_suns.model.content import Action, Defence
from tracker.games.fading_suns.model.sheet import Fighter, State, Table
from tracker.games.fading_suns.rules import paying, slots
from tracker.games.fading_suns.rules.rolls import GoalRoll, Result, successes_text
from tracker.games.fading_suns.rules.simultaneity import at_snapshot
from tracker.games.fading_suns.rules.slots import Cost
from tracker.games.fading_suns.rules.stats import Modifiers
from tracker.games.fading_suns.rules.wielding import passive

DEFENCE = Reaction("defence", "Defence", "FS-16")
_MARTIAL_BLOCK = 3  # FS-37


class DefenceOption(Struct, frozen=True):
    """One way to defend, worked out."""

    kind: Defence
    plan: GoalRoll
    cost: Cost

    @property
    def refusal(self) -> Refusal | None:
        return next(iter(self.cost.refusals), None)


def guard(
    state: State, fighter: Fighter, kind: Defence, attacker: str | None = None, close: bool = True
) -> DefenceOption:
    cost, then = slots.defence_cost(state, fighter), at_snapshot(fighter)
    if kind == "parry" and fencing.free_parries(fighter):  # FS-38
        cost = Cost("free", cost.phase, refusals=slots.cannot_defend(fighter))
    if kind == "parry" and not (then.carried_shield or (close and then.blades)):
        lacking = ("FS-26", "No melee weapon in hand") if close else ("FP-9", "No shield in hand")
        cost = replace(cost, refusals=(*cost.refusals, Refusal(*lacking)))
    plan = defence_plan(state, then, kind, cost.penalties, attacker=attacker, close=close)
    return DefenceOption(kind, plan, cost)


def kinds(fighter: Fighter, means: str = "unarmed", *, thrown: bool = False) -> list[Defence]:
    """The defences against an attack of these means. All serve against an unarmed one (FS-26)."""
    found: list[Defence] = ["dodge"]
    weapons = fighter.sheet.weapons
    if (means != "ranged" and any(weapon.kind == "melee" for weapon in weapons)) or (
        thrown and any(weapon.guard for weapon in weapons)
    ):
        found.append("parry")
    if means == "unarmed":
        found.append("block")
    return found


def shield_dice(fighter: Fighter) -> Modifiers:
    """What joins the armour if a parry succeeds and the blow still lands (FP-9)."""
    shield = at_snapshot(fighter).carried_shield
    return (Modifier(shield.guard, shield.name, "FP-9"),) if shield else ()


def _bonus(state: State, fighter: Fighter, kind: Defence) -> int:
    return _MARTIAL_BLOCK if kind == "block" and passive(state, fighter, "martial-block") else 0


def _cut(action: Action, kind: Defence) -> int:
    return action.cuts if kind in action.cuts_from else 0


def is_prudent(fighter: Fighter, cost: Cost, reaction: Reaction) -> bool:
    """Unasked, nobody borrows, gives up a grip, or defends away a whole round."""
    if fighter.orders.get(reaction.id) == "always":
        return True
    if cost.how == "borrowed" or fighter.condition.grip is not None:
        return False
    others = (slot for at, slot in enumerate(fighter.turn.slots) if at != cost.slot)
    acts = any(slot.status in ("coming", "held") or slot.spent_on == "action" for slot in others)
    return cost.slot is None or acts


def option(fighter: Fighter, name: str, plan: GoalRoll, cost: Cost) -> Option:
    lets_go = "lets go" if fighter.condition.grip else ""
    detail = dotted(plan.call, paying.price(cost, fighter.turn.early_defences), lets_go)
    return Option(name, plan.what, detail, next(iter(cost.refusals), None))


def declare(
    table: Table, who: str, attacker: str, action: Action, *, thrown: bool = False
) -> DefenceOption | None:
    """Offer the target a defence and pay for it, before the attack is rolled (FS-13, FS-16)."""
    state, fighter = table.state, table[who]
    if fighter.down:
        return None
    open_to_them = kinds(fighter, action.means, thrown=thrown)
    guards = [guard(state, fighter, kind, attacker, action.close) for kind in open_to_them]

    def worth(each: DefenceOption) -> tuple[bool, int]:
        edge = _bonus(state, fighter, each.kind) - _cut(action, each.kind)
        return each.cost.how == "free", each.plan.total + edge

    wise = (g for g in guards if not g.refusal and is_prudent(fighter, g.cost, DEFENCE))
    best = max(wise, key=worth, default=None)
    chosen = table.react(
        who,
        DEFENCE,
        [option(fighter, each.kind, each.plan, each.cost) for each in guards],
        best.kind if best else DECLINE,
        prompt=f"{table[attacker].name} attacks {fighter.name}: {action.name}.",
        decline="No defence",
    )
    taken = next((each for each in guards if each.kind == chosen), None)
    if taken is not None:
        table.require(*taken.cost.refusals)
        paying.pay_defence(table, who, taken.cost, taken.kind)
        if taken.kind == "parry":
            fencing.after_parry(table, who)
    return taken


def roll(table: Table, taken: DefenceOption, attacker: Fighter) -> Result:
    plan = taken.plan
    trained = any(modifier.id == TRAINING for modifier in plan.modifiers)
    if taken.kind == "parry" and trained and (counter := fencing.counters_parry(table, attacker)):
        lines = (replace(m, off=counter.name) if m.id == TRAINING else m for m in plan.modifiers)
        plan = replace(plan, modifiers=tuple(lines))
    return table.roll(plan)


def stopping_power(table: Table, taken: DefenceOption, result: Result, action: Action) -> int:
    """The successes that a defence takes away: doubled, then added to, then cut (FS-26)."""
    if not result.successes:
        return 0
    added, cut = _bonus(table.state, table[taken.plan.who], taken.kind), _cut(action, taken.kind)
    if result.critical:
        table.note(f"A critical defence counts {successes_text(result.resists)}", "FS-24")
    if added:
        table.note(f"Martial Block adds {successes_text(added)}", "FS-37")
    if cut:
        table.note(f"{action.name} cuts {cut} from the {taken.kind}", "FS-26")
    return max(result.resists + added - cut, 0)
