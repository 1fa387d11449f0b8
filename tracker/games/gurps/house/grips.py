"""Defensive Grip and Reverse Grip."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.play.offers import Offer, refusals
from tracker.engine.state.modifiers import Modifier
from tracker.engine.state.moves import Refusal
from tracker.games.gurps.house import beats
from tracker.games.gurps.model.gear import Weapon
from tracker.games.gurps.model.sheet import Fighter, State, Table, set_held, set_turn
from tracker.games.gurps.rules import acting, conditions, stats, wielding
from tracker.games.gurps.rules.rolls import attempt

STANCE = "Stance"
"""The group of offers behind the card's chip."""

GRIPS = {
    grip: acting.OFFERS[f"grip:{grip}"]["label"] for grip in ("normal", "defensive", "reverse")
}


def gripped(fighter: Fighter) -> Weapon | None:
    """The weapon whose grip is the fighter's stance."""
    return next((weapon for weapon, _ in wielding.in_hand(fighter) if weapon.is_melee), None)


def barred(fighter: Fighter, weapon: Weapon, grip: str) -> Refusal | None:
    both_on_it = wielding.two_handed(weapon, fighter.held(weapon.name))
    if grip == "defensive" and not (both_on_it or wielding.free_hands(fighter)):
        return Refusal("GU-49", "Needs a free hand")
    thrusts = any(mode.stroke == "thrust" for mode in weapon.modes)
    if grip == "reverse" and not (thrusts and weapon.reach <= 2):
        return Refusal("GU-50", "Needs a thrusting weapon of reach 2 or less")
    return None


def _change(weapon: Weapon, grip: str, table: Table, who: str) -> None:
    if table[who].held(weapon.name).grip == grip:
        return
    table.entry(who, f"changes to {GRIPS[grip]}")
    if table.state.stage == "fighting":
        acting.take(table, who, "ready")
    if beats.break_contact(table, who, weapon.name):
        set_held(table, who, weapon.name, grip=grip)


def _flip(weapon: Weapon, grip: str, table: Table, who: str) -> None:
    """Change grip for free on a skill roll. Failure drops the weapon and ends the turn (GU-50)."""
    table.entry(who, f"flips to {GRIPS[grip]}")
    set_turn(table, who, grip_flipped=True)
    haste = Modifier(-4 if weapon.hands == 2 else -6, "Free grip change", "GU-50")
    level = stats.weapon_skill(table[who], weapon)
    if attempt(table, stats.skill_roll(table.state, table[who], level, "GU-50", [haste])).success:
        set_held(table, who, weapon.name, grip=grip)
    else:
        conditions.lose(table, who, weapon)
        acting.take(table, who, "do-nothing")


def offers(state: State, fighter: Fighter) -> Iterator[Offer]:
    if (weapon := gripped(fighter)) is None:
        return
    if (now := fighter.held(weapon.name).grip) == "normal" and not state.settings.grips:
        return
    refused = acting.barred(state, fighter) if state.stage == "fighting" else ()
    for grip in GRIPS:
        bars = () if grip == now else (*refused, barred(fighter, weapon, grip))
        change = partial(_change, weapon, grip)
        yield acting.offer(f"grip:{grip}", change, *bars, group=STANCE, current=grip == now)
    other = "normal" if now == "reverse" else "reverse"
    if now != "defensive" and barred(fighter, weapon, other) is None:
        again = Refusal("GU-50", "Only once a turn") if fighter.turn.grip_flipped else None
        yield Offer(
            "flip-grip",
            f"Flip to {GRIPS[other]}",
            partial(_flip, weapon, other),
            STANCE,
            summary="Free on a skill roll; failure drops it",
            rule="GU-50",
            refusals=(*refused, *refusals((again, wielding.unusable(fighter, weapon)))),
        )
