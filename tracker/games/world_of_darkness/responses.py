"""Responsive actions: Hand Bind, Lock and Block, and Riposte."""

from msgspec import Struct

from tracker.engine.play.offers import refusals
from tracker.engine.play.questions import DECLINE, Option, Reaction
from tracker.engine.state.modifiers import Modifier, nonzero
from tracker.engine.state.moves import Refusal
from tracker.games.world_of_darkness import actions, arms, defense, house, lock, pools
from tracker.games.world_of_darkness.arms import Arm
from tracker.games.world_of_darkness.blow import REACH, Blow
from tracker.games.world_of_darkness.sheet import Fighter, State, Table, set_turn
from tracker.games.world_of_darkness.spending import check
from tracker.games.world_of_darkness.styles import Response

REACTIONS = {
    each.id: Reaction(each.id, each.name, each.rule, gm="never" if each.willpower else "always")
    for each in house.MANEUVERS.values()
    if isinstance(each, Response)
}


class Answer(Struct, frozen=True):
    response: Response
    arm: Arm


def own_refusals(state: State, fighter: Fighter, response: Response) -> tuple[Refusal, ...]:
    """WD-38: those that do not depend on the attacker."""
    unspent = fighter.turn.action in ("ready", "holding")
    return refusals(
        (
            actions.helpless_refusal(fighter),
            None if unspent else Refusal("WD-38", "Needs an unspent action"),
            actions.grapple_refusal(fighter),
            *lock.maneuver_refusals(state, fighter, response),
        )
    )


def _refusals(state: State, blow: Blow, response: Response) -> tuple[Refusal, ...]:
    responder = state[blow.target.id]
    needed = blow.attacker.condition.initiative
    slower = responder.condition.initiative < needed
    too_slow = Refusal("WD-38", f"Needs Initiative {needed} or more") if slower else None
    return refusals((*own_refusals(state, responder, response), too_slow))


def _answers(blow: Blow, response: Response) -> bool:
    """WD-58: a bind meets Brawl and Weaponry. WD-73: a Riposte, any attacker in reach."""
    return blow.is_attack and blow.distance <= REACH if response.counter else blow.is_close


def offer(table: Table, blow: Blow) -> Answer | None:
    """WD-38: declared before the attacker rolls, against that roll alone."""
    if blow.target.out:
        return None
    for response in house.known(blow.target, Response):
        if _answers(blow, response) and (arm := _ask(table, blow, response)):
            who = blow.target.id
            table.result(f"{blow.target.name} responds with {response.name}")
            arm = arms.quick_draw(table, arm)  # WD-39
            lock.use(table, who, response)
            if not actions.spend_action(table, who):
                return None
            if response.counter:
                set_turn(table, who, dodge=defense.dodges(table[who])[0])
            return Answer(response, arm)
    return None


def _ask(table: Table, blow: Blow, response: Response) -> Arm | None:
    responder, attacker = table[blow.target.id], blow.attacker
    who, ready = responder.id, lock.ready_arms(responder, response)
    if refused := _refusals(table.state, blow, response):
        # Nobody is asked, but a folded chip says why, and lets the GM overrule.
        if not table.toggle(
            who, response.name, response.name, refusal=refused[0], rule="WD-38", advanced=True
        ):
            return None
        table.require(*refused)
        return (*ready, *arms.at_hand(responder))[0]
    names = [arm.name for arm in ready]
    usable = {arm.id: arm for at, arm in enumerate(ready) if arm.name not in names[:at]}
    options = [Option(arm.id, arm.name if len(usable) > 1 else "Yes") for arm in usable.values()]
    effect = response.summary[0].lower() + response.summary[1:]
    price = "the action and 1 Willpower" if response.willpower else "the action"
    chosen = table.react(
        who,
        REACTIONS[response.id],
        options,
        DECLINE if attacker.side == responder.side else None,
        prompt=f"{attacker.name} attacks. {responder.name} may respond, for {price}: {effect}.",
    )
    return usable[chosen] if chosen else None


def bind(table: Table, blow: Blow, answer: Answer, successes: int) -> int:
    """WD-58, WD-59, WD-78: the responder's successes. Neither Defense nor armour resists."""
    who, foe, arm = blow.target.id, blow.attacker, answer.arm
    against = nonzero(
        Modifier(-successes, f"{foe.name}’s successes", "WD-59"),
        Modifier(-foe.celerity, f"{foe.name}’s Celerity", "WD-59"),
    )
    skill = "brawl" if arm.weapon.is_brawl else "weaponry"  # WD-77
    extra = (*pools.wielding(table[who], arm), *against)
    return check(table, who, "Bind", answer.response.rule, "strength", skill, extra=extra).successes
