"""Every way that a fighter can attack, with its dice and damage, for paper and `riposte show`."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.abilities.use import Use
from tracker.engine.state.modifiers import Modifier, total
from tracker.engine.views.printed_sheet import Attack
from tracker.games.world_of_darkness.abilities import casting
from tracker.games.world_of_darkness.attack import plan
from tracker.games.world_of_darkness.model import terms
from tracker.games.world_of_darkness.model.sheet import Fighter, State, Table
from tracker.games.world_of_darkness.rules import wielding
from tracker.games.world_of_darkness.rules.rolls import dice_text
from tracker.games.world_of_darkness.rules.strike import Strike
from tracker.games.world_of_darkness.rules.wielding import Wielded

NOBODY = Fighter(name="Nobody")


def weapons(fighter: Fighter) -> tuple[Wielded, ...]:
    """Those carried, and then the body's."""
    sheet = fighter.sheet
    claws = [Wielded(wielding.PROTEAN_CLAWS)] if sheet.has_vitae and sheet.claws else []
    return (*wielding.carried_by(fighter), wielding.BARE, *claws)


def in_main_hand(item: Wielded) -> Wielded:
    return replace(item, gear=item.gear.change(place="main"))


def dice_of(fighter: Fighter, item: Wielded) -> str:
    return dice_text(total(plan.own(Strike(fighter, NOBODY, item))))


def attacks(state: State, fighter: Fighter) -> Iterator[Attack]:
    for item in weapons(fighter):
        yield Attack(item.name, dice_of(fighter, in_main_hand(item)), wielding.rating(item.weapon))


def power_bonuses(table: Table, use: Use) -> tuple[Modifier, ...]:
    strike = casting.strike_of(table, use, use.targets[0])
    return strike.attacker.bonuses(terms.ATTACKS, *strike.circumstances)
