"""The fields of the follow-up that a weapon carries (GP-13)."""

from collections.abc import Iterator

from tracker.engine.abilities.fields import Fields
from tracker.engine.abilities.rules import HURTS
from tracker.engine.abilities.wording import of_power
from tracker.engine.state.abilities import AbilitySheet, Outcome, Power, Quantity
from tracker.engine.views.forms import Derived, FormPart, Item, Pick
from tracker.games.gurps.abilities.vocabulary import ABILITIES
from tracker.games.gurps.model.gear import Content

_BURN = Outcome(kind="damage", detail="burn", amount=Quantity(dice=1))
_BLANK = Power(name="New follow-up", kind="power", trigger=HURTS, outcomes=(_BURN,))


def of_weapon(path: str, power: Power | None, tables: Content) -> Iterator[FormPart]:
    """It starts from any of the tables' powers that goes off on a hit."""
    known = (*tables.powers, *(each.power for each in tables.weapons), _BLANK, power)
    owner, riders = AbilitySheet(), {p.name: p for p in known if p and p.trigger == HURTS}
    riders |= {power.name: power} if power else {}
    items = (Item("None", None), *(Item(name, each) for name, each in riders.items()))
    yield Pick(path, "Follow-up", "Venom, or a charge, on its hits", not power, items=items)
    if power:
        yield Derived("", of_power(ABILITIES, owner, power))
        yield from Fields(ABILITIES, owner, ABILITIES.spendable).power(path, power)
        if power.trigger != HURTS:
            yield Derived("", "A follow-up goes off only if it is used on a hit that hurts.")
