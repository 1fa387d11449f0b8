"""The outcomes of the powers that undo or move: Succor, Dispel and Havoc."""

from tracker.engine.abilities.rules import Result
from tracker.engine.abilities.use import Hit
from tracker.engine.play.questions import Option
from tracker.engine.state.abilities import Quantity
from tracker.engine.state.effects import LASTING
from tracker.games.savage_worlds.attack import hits
from tracker.games.savage_worlds.model.sheet import Blow, Table
from tracker.games.savage_worlds.rules import injury


def _unshake(table: Table, hit: Hit) -> None:
    fighter = table[hit.target]
    if fighter.condition.shaken and not injury.recovery_refusal(fighter):
        table.set(fighter.id, shaken=False)
        table.result(f"{fighter.name} is no longer Shaken")


def _throw(table: Table, hit: Hit) -> None:
    hits.land(table, hit.target, Blow(kind="shove", by=hit.use.who or None, amount=hit.amount))


def _dispel(table: Table, hit: Hit) -> None:
    """The target is whoever cast the power, since it is they who resist."""
    caster, who = table[hit.target], hit.use.who or hit.target
    cast = [
        (bearer, effect)
        for bearer in table.state.combatants
        for effect in bearer.effects_of(LASTING)
        if effect.source == caster.id and effect.pool
    ]
    if not cast:
        table.result(f"{caster.name} has no power to dispel")
        return
    options = [Option(str(at), e.label, f"on {bearer.name}") for at, (bearer, e) in enumerate(cast)]
    prompt = f"One of {caster.name}’s powers ends."
    bearer, effect = cast[int(table.ask(who, "dispels", "Dispels", options, prompt=prompt))]
    table.result(f"{effect.label} ends on {bearer.name}")
    table.lift_effect(bearer.id, effect)


RESULTS = (
    Result("unshake", "an end to Shaken", apply=_unshake, wording="ends Shaken", blank=None),
    Result(
        "thrown", "thrown back", apply=_throw, wording="thrown {amount}″", blank=Quantity(dice=2)
    ),
    Result(
        "dispel",
        "dispelling",
        special=True,
        apply=_dispel,
        wording="ends a power that they cast",
        blank=None,
    ),
)
