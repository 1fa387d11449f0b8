"""What a fighter can do, and the maneuvers too short for a file of their own."""

from collections.abc import Iterator
from functools import partial

from tracker.engine.play.offers import Offer, refusals
from tracker.engine.state.modifiers import total
from tracker.engine.state.moves import Move, Refusal, Shortcut
from tracker.engine.text import number
from tracker.games.gurps.actions import aim_evaluate_defend, moving, readying, waiting
from tracker.games.gurps.attack import declare, grappling, sequence
from tracker.games.gurps.attack.declare import ATTACK
from tracker.games.gurps.attack.plan import Approach, determined, skill_now
from tracker.games.gurps.house import acrobatics, cinematic, feints, grips, openings, styles, wills
from tracker.games.gurps.model.condition import Maneuver
from tracker.games.gurps.model.sheet import Fighter, State
from tracker.games.gurps.rules import acting, attack_modes, effects, position, stats
from tracker.games.gurps.rules.attack_modes import Strike

ATTACKS: dict[Maneuver, tuple[str, str]] = {
    "attack": ("GU-09", "A step and a blow; any defense"),
    "all-out-attack": ("GU-08", "+4, two blows or more damage; no defense"),
    "committed-attack": ("GU-32", "+2 to hit or +1 damage; weak defenses"),
    "defensive-attack": ("GU-33", "Less damage; +1 Parry or Block, or probe"),
    "move-and-attack": ("GU-08", "Full Move; −4, at most 9; no parry"),
}
TRICKS = {
    feints.FEINT: "Skill against skill lowers a defense",
    feints.BEAT: "Strength knocks a weapon aside",
    feints.RUSE: "Wits against Per lower a defense",
}
PRESETS: dict[str, str] = {
    **{maneuver: acting.NAMES[maneuver] for maneuver in ATTACKS},
    **feints.NAMES,
    **{maneuver: acting.NAMES[maneuver] for maneuver in ("move", "all-out-defense", "wait")},
}
"""The maneuvers that a signature move can be made of."""

OTHERS = "Maneuvers"
"""The group of those that are no attack."""
_HOLDS = {
    grappling.BREAK_FREE: "A Quick Contest of ST",
    grappling.TAKEDOWN: "A Quick Contest; the loser falls",
    grappling.PIN: "A Regular Contest of ST",
}


def _attack_text(state: State, fighter: Fighter, strike: Strike, maneuver: Maneuver) -> str:
    if maneuver == "move-and-attack":
        return f"{stats.move(state, fighter)} yd"
    if strike.gun and declare.melee_only(maneuver):
        return ""
    option = "determined" if maneuver in ("all-out-attack", "committed-attack") else ""
    bonus = determined(Approach(maneuver, option), strike)
    return f"at {number(total((*skill_now(state, fighter, strike), bonus)))}"


def _attacks(state: State, fighter: Fighter, strike: Strike) -> Iterator[Offer]:
    refused = acting.barred(state, fighter)
    for maneuver, (rule, summary) in ATTACKS.items():
        stuck = moving.stuck(state, fighter) if maneuver == "move-and-attack" else None
        yield Offer(
            maneuver,
            acting.NAMES[maneuver],
            partial(sequence.attack, maneuver, ATTACK),
            "Attacks",
            partial(_attack_text, state, fighter, strike, maneuver),
            summary,
            rule,
            (*refused, *refusals((stuck,))),
        )
    closed = state.settings.beat_needs_opening and not openings.foes_open(state, fighter)
    lacking = {
        feints.BEAT: Refusal("GU-41", "No opening: needs a parry or block") if closed else None
    }
    for kind, summary in TRICKS.items():
        yield Offer(
            kind,
            feints.NAMES[kind],
            partial(sequence.attack, "feint", kind),
            "Feints",
            "" if strike.gun else f"at {number(feints.level_with(fighter, kind, strike).value)}",
            summary,
            feints.RULES[kind],
            (*refused, *refusals((lacking.get(kind),))),
        )


def _grapples(state: State, fighter: Fighter) -> Iterator[Offer]:
    allowed: dict[str, Refusal | None] = {}
    for link in fighter.links("grapple"):
        for kind, refusal in grappling.holds(state, fighter.id, link.foe):
            allowed[kind] = refusal if allowed.get(kind, refusal) else None
    able = (*acting.already_acted(state, fighter), *refusals((acting.stunned(fighter),)))
    for kind, refusal in allowed.items():
        refused = able if kind == grappling.BREAK_FREE else acting.barred(state, fighter)
        yield Offer(
            kind,
            grappling.NAMES[kind],
            partial(sequence.attack, "attack", kind),
            "Grappling",
            summary=_HOLDS[kind],
            rule="GU-17",
            refusals=(*refused, *refusals((refusal,))),
        )


def _others(state: State, fighter: Fighter, strike: Strike) -> Iterator[Offer]:
    refused = acting.barred(state, fighter)
    offer = partial(Offer, group=OTHERS, rule="GU-08", refusals=refused)
    mobile = (*refused, *refusals((moving.stuck(state, fighter),)))
    yards = f"{stats.move(state, fighter)} yd"
    yield offer(
        "move",
        "Move",
        moving.move,
        detail=yards,
        summary="Close in, get away, do a stunt",
        refusals=mobile,
    )
    yield offer(
        "ready",
        "Ready",
        readying.ready,
        detail="a weapon",
        summary="Draw, reload, recover a weapon",
    )
    if any(weapon.gun for weapon in fighter.sheet.weapons):
        unready = (
            None if aim_evaluate_defend.ready_guns(fighter) else Refusal("GU-19", "No gun is ready")
        )
        steady = (*refused, *refusals((unready,)))
        yield offer(
            "aim",
            "Aim",
            aim_evaluate_defend.aim,
            detail=f"Acc +{gun.acc}" if (gun := strike.gun) else "",
            summary="Adds Acc to the next shot",
            rule="GU-19",
            refusals=steady,
        )
    yield offer(
        "evaluate",
        "Evaluate",
        aim_evaluate_defend.evaluate,
        detail="+3",
        summary="A bonus next turn; sees through tricks",
        rule="GU-37",
    )
    yield offer(
        "all-out-defense",
        "All-Out Defense",
        aim_evaluate_defend.all_out_defense,
        detail="+2",
        summary="+2 to one defense, or two tries",
    )
    yield offer("wait", "Wait", waiting.wait, summary="Act on a trigger, or Stop Hit")
    yield offer(
        "evade",
        "Evade",
        acrobatics.evade,
        summary="Move past a foe who blocks the way",
        rule="GU-51",
        refusals=mobile,
    )
    yield offer(
        "concentrate",
        "Concentrate",
        wills.concentrate,
        summary="Keep up a contest, or prepare a leap",
    )
    busy = Refusal("GU-68", "Already in a Contest of Wills") if fighter.links("wills") else None
    yield offer(
        "contest-of-wills",
        "Contest of Wills",
        wills.challenge,
        summary="Stare a foe down; the loser attacks worse",
        rule="GU-68",
        refusals=(*refused, *refusals((busy,))),
    )
    yield offer(
        "do-nothing",
        "Do Nothing",
        acting.do_nothing,
        detail="roll to recover" * fighter.stunned,
        summary="Pass, and recover from a stun",
        refusals=acting.already_acted(state, fighter),
        instant=not fighter.stunned,
    )


def _free(state: State, fighter: Fighter) -> Iterator[Offer]:
    offer = partial(Offer, group="Free actions", instant=True)
    if (wait := fighter.turn.wait) and not fighter.out:
        summary = f"{waiting.RESPONSES[wait.response]}: {wait.trigger}"
        yield offer(
            waiting.FIRE,
            "Fire the Wait",
            waiting.fire,
            summary=summary,
            rule="GU-08",
            instant=False,
        )
    if position.held_by(fighter):
        own_turn = acting.out_of_turn(state, fighter)
        yield offer(
            "let-go",
            "Let Go",
            position.let_go,
            summary="End contact or a grapple",
            rule="GU-43",
            refusals=own_turn,
        )
    if fighter.effect(effects.DAUNTED):
        yield offer(
            "recenter",
            "Recenter",
            wills.recenter,
            summary="Shake off a lost Contest of Wills",
            rule="GU-68",
        )
    if not fighter.turns:
        summary = "Starts the fight mentally stunned"
        yield offer(
            "surprised",
            "Surprised",
            acting.surprise,
            summary=summary,
            rule="GU-05",
            current=fighter.stunned,
            anytime=True,
        )


def offers(state: State, who: str) -> Iterator[Offer]:
    """The style's moves come straight after the plain attack (GU-01)."""
    fighter = state[who]
    strike = attack_modes.usual(fighter)
    attacks = _attacks(state, fighter, strike)
    yield (plain := next(attacks))
    others = (*attacks, *_grapples(state, fighter), *_others(state, fighter, strike))
    yield from styles.signature_moves(fighter, {offer.id: offer for offer in (plain, *others)})
    yield from others
    yield from _free(state, fighter)
    yield from grips.offers(state, fighter)
    yield from moving.posture_offers(state, fighter)
    yield from cinematic.offers(state, fighter)
    yield from styles.offers(fighter)


def keeps_presets(state: State, move: Move) -> bool:
    return move.who in state and styles.maneuver_of(state[move.who], move.offer)[0] in PRESETS


def cut_in(state: State, who: str) -> Shortcut | None:
    waits = state[who].turn.wait and not state[who].out
    return Shortcut("Fire the Wait", Move(who, waiting.FIRE)) if waits else None
