"""The short-lived effects. One that is held against a foe sits on its holder's card."""

from tracker.engine.state.effects import Effect, Ending
from tracker.engine.state.modifiers import Modifier
from tracker.engine.text import signed
from tracker.games.gurps.model.sheet import Fighter, State, Table

FEINT, RUSE, SET_UP, RIPOSTE = "feint", "ruse", "set-up", "riposte"
EVALUATE, PROBE = "evaluate", "probe"
BEAT, SHOCK, OFF_BALANCE, CRIPPLED = "beat", "shock", "off-balance", "crippled"
STUNT, TUMBLING, EXPOSED = "stunt", "tumbling", "exposed"
LEAP, POWER_LEAP, BAD_LEAP, DAUNTED = "leap", "power-leap", "bad-leap", "daunted"
EVALUATE_BONUS = 3  # GU-37

_HELD = {
    FEINT: ("Feint", "GU-11"),
    RUSE: ("Ruse", "GU-47"),
    SET_UP: ("Set-Up", "GU-36"),
    RIPOSTE: ("Riposte", "GU-61"),
    EVALUATE: ("Evaluate", "GU-37"),
    PROBE: ("Probing", "GU-34"),
}

_BETWEEN_ITEMS = "\n"
"""No weapon's name has a line break, so one effect can name both weapons of a Cross Parry."""

NAMING_A_FOE = (*_HELD, EXPOSED)
_FOR_THE_TURN = (*_HELD, SHOCK, LEAP, POWER_LEAP, BAD_LEAP)
FLEETING = (*_FOR_THE_TURN, BEAT, OFF_BALANCE, STUNT, TUMBLING, EXPOSED)
"""Over in a second, so of no account to someone who is out."""


def label_against(foe: Fighter, kind: str, value: int = 0) -> str:
    if kind == EXPOSED:
        return f"+1 damage from {foe.name}"
    return f"{_HELD[kind][0]} {signed(value)} on {foe.name}"


def hold(table: Table, who: str, kind: str, value: int, foe: str, *items: str) -> None:
    """Keep something against a foe until the end of the holder's next turn."""
    _, rule = _HELD[kind]
    label = label_against(table[foe], kind, value)
    ends, item = table.state.until_turn_ends(who), _BETWEEN_ITEMS.join(items)
    effect = Effect(
        kind=kind, label=label, rule=rule, value=value, ends=ends, against=foe, item=item
    )
    table.add_effect(who, effect)
    table.result(label)


def items_of(effect: Effect) -> list[str]:
    return effect.item.split(_BETWEEN_ITEMS)


def hold_riposte(table: Table, who: str, value: int, foe: str, items: tuple[str, ...]) -> None:
    """Only the latest with a weapon is delivered, so an earlier one leaves the card (GU-61)."""
    ends = table.state.until_turn_ends(who)
    earlier = (effect for effect in against(table[who], foe, RIPOSTE) if effect.ends == ends)
    spend(table, who, [effect for effect in earlier if set(items_of(effect)) <= set(items)])
    hold(table, who, RIPOSTE, value, foe, *items)


def mark(table: Table, who: str, kind: str, name: str, value: int, rule: str, ends: Ending) -> None:
    """An effect of which a fighter has one at most."""
    table.end_effects(who, kind)
    label = f"{name} {signed(value)}"
    table.add_effect(who, Effect(kind=kind, label=label, rule=rule, value=value, ends=ends))


def against(fighter: Fighter, foe: str, *kinds: str) -> list[Effect]:
    return [e for e in fighter.effects if e.kind in kinds and e.against == foe]


def spend(table: Table, who: str, effects: list[Effect]) -> None:
    for effect in effects:
        table.end_effect(who, effect)


def due(state: State, fighter: Fighter, kind: str) -> list[Effect]:
    """Of those that count for one turn only, the ones for the turn in which he next acts."""
    turn = fighter.turns + (state.active != fighter.id and not fighter.turn.waited)
    found = fighter.effects_of(kind)
    return [e for e in found if e.ends.count - (e.ends.at == "turn-start") <= turn]


def held_line(effect: Effect, off: str = "") -> Modifier:
    name, rule = _HELD[effect.kind]
    return Modifier(effect.value, name, rule, off=off)


def lines(fighter: Fighter, kind: str, label: str) -> list[Modifier]:
    return [Modifier(effect.value, label, effect.rule) for effect in fighter.effects_of(kind)]


def shock(state: State, fighter: Fighter) -> Modifier:
    """The penalty for recent injury that is due this turn (GU-23)."""
    return Modifier(min((e.value for e in due(state, fighter, SHOCK)), default=0), "Shock", "GU-23")


def daunted(fighter: Fighter) -> list[Modifier]:
    """The penalty on every attack for a lost Contest of Wills (GU-68)."""
    return lines(fighter, DAUNTED, "Lost a Contest of Wills")


def beaten(fighter: Fighter, item: str) -> Modifier:
    """Of two Beats on one thing, the worse counts (GU-40)."""
    worst = min((e.value for e in fighter.effects_of(BEAT) if e.item == item), default=0)
    return Modifier(worst, "Beat", "GU-39")


def carry_into_wait(table: Table, who: str) -> None:
    """A Wait's response is still this turn's action, so what was meant for the turn waits too."""
    now, later = table.state.until_turn_ends(who, 0), table.state.until_turn_starts(who)
    effects = [
        effect.change(ends=later) if effect.ends == now and effect.kind in _FOR_THE_TURN else effect
        for effect in table[who].effects
    ]
    table.put(table[who].change(effects=effects))
