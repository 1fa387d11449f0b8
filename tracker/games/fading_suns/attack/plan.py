"""The plans of attacks, defences and Escapes, shared by maneuvers, cards and automatic play."""

from collections.abc import Iterator

from tracker.engine.state.features import with_item
from tracker.engine.state.modifiers import Modifier, nonzero
from tracker.games.fading_suns.house import arts, fencing, jox_kai_von
from tracker.games.fading_suns.model import terms
from tracker.games.fading_suns.model.content import Action, Defence, Passive
from tracker.games.fading_suns.model.facts import BLIND, COVER, DISTANCE, LIGHT
from tracker.games.fading_suns.model.gear import Weapon
from tracker.games.fading_suns.model.sheet import Fighter, State
from tracker.games.fading_suns.rules import rolls
from tracker.games.fading_suns.rules.rolls import GoalRoll
from tracker.games.fading_suns.rules.stats import (
    Modifiers,
    goal_roll,
    pair,
    strength,
    strength_bonus,
)
from tracker.games.fading_suns.rules.wielding import Use, passive

TRAINING = "training"
"""The id of the modifier that a learned Parry or Martial Block gives."""
_LIGHT = {"dim": (-2, "Dim light"), "dark": (-4, "Dark or fog")}
_TRAINING: dict[Defence, Passive] = {"parry": "parry", "block": "martial-block"}


def _sight(state: State, fighter: Fighter, other: str | None, close: bool) -> Iterator[Modifier]:
    """The penalty for poor light or blindness, unless they fight by touch (FS-33, FS-54)."""
    penalty = (-6, "Blind") if state.fact(BLIND, fighter.id) else _LIGHT.get(state.fact(LIGHT))
    if penalty is not None:
        felt = close and jox_kai_von.touches(state, fighter, other)
        yield Modifier(*penalty, "FS-54" if felt else "FS-33", off="by touch" if felt else "")


def _prone(fighter: Fighter) -> Modifier:
    return Modifier(-2 if fighter.condition.prone else 0, "Prone", "FS-33")


def _shooting(
    state: State, fighter: Fighter, weapon: Weapon, target: str | None
) -> Iterator[Modifier]:
    if weapon.gun:
        yield Modifier(fighter.condition.aim, "Aim", "FS-34")
    if target is None:
        return
    metres = state.fact(DISTANCE, fighter.id, target)
    if metres > weapon.long:
        yield Modifier(-4, "Past long range", "FS-32")
    elif metres > weapon.short:
        yield Modifier(-2, "Past short range", "FS-32")
    yield _cover(state, target)


def _cover(state: State, target: str) -> Modifier:
    return Modifier(-2 if state.fact(COVER, target) else 0, "Cover", "FS-33")


def circumstances(action: Action, weapon: str = "") -> tuple[str, ...]:
    """Those in which a bonus to attacks or to damage may hold."""
    armed = terms.UNARMED if not weapon else with_item(weapon)
    return (terms.CLOSE if action.close else terms.RANGED, armed)


def circumstances_of(use: Use) -> tuple[str, ...]:
    return circumstances(use.action, use.item.weapon.name if use.item else "")


def _hindrances(state: State, fighter: Fighter, action: Action) -> Iterator[Modifier]:
    if action.close:
        yield _prone(fighter)
    for effect in fencing.pending_effects(state, fighter, action):
        yield Modifier(effect.value, effect.item, effect.rule)


def ability(state: State, fighter: Fighter, use: Use) -> Modifiers:
    """Dexterity, the skill and the art. Melee actions never take a column (FS-42)."""
    name = use.action.column if use.action.means == "unarmed" else None
    return pair(fighter, "dexterity", use.skill) + arts.column(state, fighter, name)


def attack_plan(
    state: State, fighter: Fighter, use: Use, target: str | None = None, penalties: Modifiers = ()
) -> GoalRoll:
    action = use.action
    own = [Modifier(action.goal, action.name, action.rule)]
    passing = [*penalties, *_sight(state, fighter, target, action.close)]
    if use.item is not None:
        weapon = use.item.weapon
        own.append(Modifier(weapon.goal, weapon.name, "FS-32"))
        if strength(fighter) < weapon.strength:
            own.append(Modifier(-2, f"Below Strength {weapon.strength}", "FS-32"))
        if not action.close:
            passing += _shooting(state, fighter, weapon, target)
    passing += _hindrances(state, fighter, action)
    passing += fighter.bonuses(terms.ATTACKS, *circumstances_of(use))
    usual = ability(state, fighter, use) + nonzero(*own)
    return goal_roll(fighter, rolls.ATTACK, "Attack", action.rule, usual, passing)


def power_plan(
    state: State,
    fighter: Fighter,
    action: Action,
    own: Modifiers,
    target: str,
    penalties: Modifiers,
) -> GoalRoll:
    """A power that is an attack, with `own` in place of Dexterity and a skill (FS-33)."""
    passing = (
        *penalties,
        *_sight(state, fighter, target, action.close),
        *(() if action.close else (_cover(state, target),)),
        *_hindrances(state, fighter, action),
        *fighter.bonuses(terms.ATTACKS, *circumstances(action, action.name)),
    )
    return goal_roll(fighter, rolls.ATTACK, "Attack", action.rule, own, passing)


def damage_dice(fighter: Fighter, use: Use) -> Modifiers:
    """The dice of the action and weapon, with Strength's for a close attack (FS-27)."""
    source = use.item.weapon.name if use.item and not use.action.dice else use.name
    might = strength_bonus(fighter) if use.action.close else ()
    added = fighter.bonuses(terms.DAMAGE_DICE, *circumstances_of(use))
    return (Modifier(use.dice, source, use.action.rule), *might, *added)


def _training(state: State, fighter: Fighter, defence: Defence) -> Modifiers:
    """What a learned Parry or Martial Block adds to the goal."""
    learned = passive(state, fighter, _TRAINING[defence]) if defence in _TRAINING else None
    return (
        nonzero(Modifier(learned.goal, learned.name, learned.rule, id=TRAINING)) if learned else ()
    )


def defence_plan(
    state: State,
    fighter: Fighter,
    defence: Defence,
    penalties: Modifiers = (),
    *,
    attacker: str | None = None,
    close: bool = True,
) -> GoalRoll:
    """The goal of a dodge, parry or block (FS-26, FS-42)."""
    if defence == "parry":
        own = pair(fighter, "dexterity", "melee")
    elif defence == "block":
        own = pair(fighter, "dexterity", "fight") + arts.column(state, fighter, "block")
    else:
        own = pair(fighter, "dexterity", "dodge")
        own = arts.artist_pair(state, fighter, "dodge", own) if close else own
    own += _training(state, fighter, defence)
    passing = (
        *penalties,
        *_sight(state, fighter, attacker, close),
        _prone(fighter),
        *fighter.bonuses(terms.DEFENCES, defence),
    )
    return goal_roll(fighter, rolls.DEFENCES[defence], defence.capitalize(), "FS-26", own, passing)


def escape_plan(state: State, fighter: Fighter, penalties: Modifiers = ()) -> GoalRoll:
    """The goal to resist a grab or throw, or to leave a grip (FS-35, FS-42)."""
    own = arts.artist_pair(state, fighter, "escape", pair(fighter, "strength", "vigor"))
    return goal_roll(fighter, rolls.ESCAPE, "Escape", "FS-35", own, penalties)
