"""What the fencing actions do besides attack (FS-38), and what they cost (FS-59)."""

from collections.abc import Iterator

from tracker.engine.state.effects import Effect
from tracker.engine.state.modifiers import Modifier
from tracker.engine.text import counted, signed
from tracker.games.fading_suns.model.content import Action
from tracker.games.fading_suns.model.sheet import HINDERED, Fighter, Sheet, State, Table
from tracker.games.fading_suns.rules import rolls
from tracker.games.fading_suns.rules.stats import goal_roll, pair
from tracker.games.fading_suns.rules.wielding import passive

RULE = "FS-38"
FREE_PARRY = "free-parry"
_COMPOUND = "compound"


def cost_text(sheet: Sheet) -> str:
    """What the learned fencing actions cost (FS-59)."""
    learned = len(sheet.fencing)
    return f"{counted(learned, 'freebie point')} or {2 * learned} XP"


def off_hand(state: State, fighter: Fighter) -> Modifier:
    """FS-33, unless Off-hand lifts it."""
    trained = passive(state, fighter, "off-hand")
    return Modifier(-4, "Off hand", "FS-33", off=trained.name if trained else "")


def pending_effects(state: State, fighter: Fighter, action: Action) -> Iterator[Effect]:
    """Those that this attack takes and uses up."""
    for effect in fighter.effects:
        prepared = effect.kind == _COMPOUND and effect.ends.count == state.round
        if effect.kind == HINDERED or (prepared and action.means == "melee"):
            yield effect


def _effect(kind: str, name: str, value: int, **more: object) -> Effect:
    label = f"{name} {signed(value)}"
    return Effect(kind=kind, label=label, item=name, value=value, rule=RULE).change(**more)


def hinder(table: Table, target: str, name: str, penalty: int) -> None:
    ends = table.state.until_round_ends()
    table.add_effect(target, _effect(HINDERED, name, penalty, ends=ends, use="next attack"))
    table.result(f"{signed(penalty)} to {table[target].name}’s next attack")


def after_hit(table: Table, who: str, target: str, action: Action) -> None:
    """A Stop Thrust spoils the foe's next attack, and a Compound Attack prepares one's own."""
    if action.special == "stop-thrust":
        hinder(table, target, action.name, -2)
    elif action.special == "compound":
        ends = table.state.until_round_ends(1)
        effect = _effect(_COMPOUND, action.name, 2, ends=ends, use=f"melee in round {ends.count}")
        if effect not in table[who].effects:
            table.add_effect(who, effect)
        table.result("+2 next round")


def free_parries(fighter: Fighter) -> int:
    effect = fighter.effect(FREE_PARRY)
    return effect.value if effect else 0


def _set_free_parries(table: Table, who: str, count: int) -> None:
    table.end_effects(who, FREE_PARRY)
    if count > 0:
        label, ends = counted(count, "free parry", "free parries"), table.state.until_round_ends()
        effect = Effect(kind=FREE_PARRY, label=label, value=count, rule=RULE, ends=ends)
        table.add_effect(who, effect)


def after_parry(table: Table, who: str) -> None:
    """A free parry is used up; a paid one raises the Wall of Steel."""
    if left := free_parries(table[who]):
        _set_free_parries(table, who, left - 1)
    elif passive(table.state, table[who], "wall-of-steel"):
        _set_free_parries(table, who, 2)


def after_melee(table: Table, who: str) -> None:
    """With Florentine, an attack with two weapons in hand earns a free parry."""
    fighter = table[who]
    if len(fighter.blades) > 1 and passive(table.state, fighter, "florentine"):
        _set_free_parries(table, who, max(free_parries(fighter), 1))


def counters_parry(table: Table, attacker: Fighter) -> Action | None:
    """Counter Parry, if the attacker has it and makes its free roll."""
    counter = passive(table.state, attacker, "counter-parry")
    if counter is None:
        return None
    own = pair(attacker, "wits", "melee")
    goal = Modifier(counter.goal, counter.name, RULE)
    plan = goal_roll(attacker, rolls.COUNTER_PARRY, counter.name, RULE, own, [goal])
    return counter if table.roll(plan).successes else None
