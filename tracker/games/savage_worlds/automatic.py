"""Automatic play: sensible moves for whoever is up, best first."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.abilities.automatic import power_moves
from tracker.engine.abilities.declaring import TARGETS
from tracker.engine.abilities.offers import shake_off_id, takes_an_action
from tracker.engine.play.targets import TARGET, last_target, nearest
from tracker.engine.state.modifiers import total
from tracker.engine.state.moves import Answer, Move
from tracker.games.savage_worlds.abilities.vocabulary import ABILITIES
from tracker.games.savage_worlds.actions import carried_powers, readying
from tracker.games.savage_worlds.attack import approach, melee, ranged
from tracker.games.savage_worlds.attack.declare import WEAPON
from tracker.games.savage_worlds.attack.plan import fighting_modifiers, gangers
from tracker.games.savage_worlds.house import styles
from tracker.games.savage_worlds.house.abilities import FLURRY
from tracker.games.savage_worlds.model.edges import FRENZY, MARTIAL_ARTIST, SWEEP
from tracker.games.savage_worlds.model.sheet import Fighter, State
from tracker.games.savage_worlds.rules import injury, position, restraints, stats, wielding


def moves(state: State) -> Iterator[Move]:
    fighter = state.get(state.active)
    if fighter is None or fighter.out or not state.contested:
        return
    if fighter.condition.turn == "acting":
        yield from _moves(state, fighter)
    elif fighter.condition.ran:
        yield from _closing(state, fighter, _target(state, fighter))


def _moves(state: State, fighter: Fighter) -> Iterator[Move]:
    """The last benny is kept for a Soak."""
    who, now = fighter.id, fighter.condition
    spare = now.bennies > 1
    if now.stance is None and (spare or now.stance_paid):
        stances = styles.stance_offers(state, fighter)
        yield from (each.move(who) for each in stances if not each.refusals and not each.current)
    if now.shaken and spare and not injury.recovery_refusal(fighter):
        yield Move(who, "unshake")
    if now.prone and _is_mobile(fighter):
        yield Move(who, "stand")
    if now.shaken or now.free_actions_only or restraints.action_refusal(fighter):
        return
    if now.grappled_by or now.bonds != "free":
        yield Move(who, "escape")
    target = _target(state, fighter)
    if fighter.sheet.powers or fighter.effects:
        yield from _powers(state, fighter, target)
    if not position.adjacent_foes(state, who):
        yield from _blasts(state, fighter, target)
        yield from _shots(state, fighter, target)
    wielded = _best_weapon(fighter)
    if not approach.reach_refusal(state, who, target, wielding.reach(fighter, wielded)):
        attack = "wild-attack" if _goes_wild(state, fighter, state[target]) else "attack"
        yield Move(who, attack, {TARGET: target, WEAPON: wielded.id, **_form(state, fighter)})
    yield from _closing(state, fighter, target)
    if position.gap(state, who, target) and not approach.refusal(fighter):
        yield Move(who, "run")


def _powers(state: State, fighter: Fighter, target: str) -> Iterator[Move]:
    """They first try to get free of whatever holds or burns them."""
    who = fighter.id
    for at, effect in enumerate(fighter.effects):
        if takes_an_action(effect):
            yield Move(who, shake_off_id(at))
    for move in power_moves(ABILITIES, state, who):
        yield Move(who, move.offer, {TARGET: target})


def _is_mobile(fighter: Fighter) -> bool:
    return not approach.refusal(fighter) and stats.movement_left(fighter) > 0


def _closing(state: State, fighter: Fighter, target: str) -> Iterator[Move]:
    if position.gap(state, fighter.id, target) and _is_mobile(fighter):
        yield Move(fighter.id, "close", {TARGET: target})


def _target(state: State, fighter: Fighter) -> str:
    who, last = fighter.id, last_target(fighter)
    foes = [foe.id for foe in state.foes(who)]
    if last in foes and position.is_engaged(state, who, last):
        return last  # Nobody can be nearer, so a crowd need not be measured.
    return nearest(state, who, foes, partial(position.gap, state, who))


def _blasts(state: State, fighter: Fighter, target: str) -> Iterator[Move]:
    """Never into a melee, and a grenade is saved while a shot would do for the only foe."""
    who = fighter.id
    if not any(weapon.power for weapon in fighter.sheet.weapons):
        return
    inches = position.gap(state, who, target)
    foes = [foe.id for foe in state.foes(who) if not position.adjacent_foes(state, foe.id)]
    beside = [foe for foe in foes if foe != target and position.gap(state, who, foe) == inches]
    for wielded in wielding.weapons(fighter) if target in foes else ():
        weapon, power = wielded.weapon, wielded.weapon.fired_power
        is_saved = weapon.grenade and not beside and wielding.missiles(fighter)
        if power and wielded.shots != 0 and not is_saved:
            caught: dict[str, Answer] = {TARGETS: (target, *beside[:2]), TARGET: target}
            yield Move(who, carried_powers.action_for(weapon), {WEAPON: wielded.id, **caught})


def _shots(state: State, fighter: Fighter, target: str) -> Iterator[Move]:
    who = fighter.id
    far = approach.reach_refusal(state, who, target) is not None
    for wielded in wielding.missiles(fighter):
        worthwhile = wielded.weapon.kind == "ranged" and (wielded.is_ready or far)
        if not worthwhile or ranged.range_refusal(state, who, wielded.weapon, target):
            continue
        if not ranged.ammunition_refusal(fighter, wielded):
            yield Move(who, "shoot", {TARGET: target, WEAPON: wielded.id, **_two_shots(wielded)})
        elif wielded.shots != wielded.weapon.shots:
            yield Move(who, "reload", {readying.WEAPON_TO_RELOAD: wielded.id})


def _two_shots(wielded: wielding.Wielded) -> dict[str, Answer]:
    weapon, has_two = wielded.weapon, wielded.shots != 1
    chips = ((ranged.BOTH_BARRELS, weapon.shotgun), (ranged.DOUBLE_TAP, weapon.semi_automatic))
    return {chip: True for chip, can in chips if can and has_two}


def _best_weapon(fighter: Fighter) -> wielding.Wielded:
    ready = wielding.melee_weapons(fighter)[0]
    if ready.place is not None or fighter.edge(MARTIAL_ARTIST):
        return ready
    return next(
        (wielded for wielded in readying.drawable(fighter) if wielded.weapon.kind == "melee"), ready
    )


def _goes_wild(state: State, fighter: Fighter, foe: Fighter) -> bool:
    """Wild Attack a foe whom the die mostly misses, unless a second is adjacent (SW-25)."""
    if len(state.engaged_with(fighter.id)) > 1:
        return False
    gang = gangers(state, fighter.id, foe.id)
    bonus = total(fighting_modifiers(state, fighter, foe, gang))
    return total(stats.parry(foe, fighter)) - bonus > fighter.trait("fighting").sides // 2 + 1


def _form(state: State, fighter: Fighter) -> dict[str, Answer]:
    near = state.engaged_with(fighter.id)
    surrounded = len(position.adjacent_foes(state, fighter.id)) == len(near) > 1
    usable = {form.id for form in melee.forms(fighter) if not form.refusal}
    wanted = (*[SWEEP.id] * surrounded, FLURRY.id, FRENZY.id)
    return {melee.FORMS: tuple(form for form in wanted if form in usable)[:1]}


def notes(state: State) -> tuple[str, ...]:
    return (
        "Each goes for the nearest foe, and shoots or runs the remembered distance. They use their "
        "style, stance and free attacks, Wild Attack a lone foe who is hard to hit, and Wild Cards "
        "Soak.",
        "Nobody rerolls with a benny, holds, grapples, lays suppressive fire, or tries a trick, a "
        "Test or a called shot.",
    )
