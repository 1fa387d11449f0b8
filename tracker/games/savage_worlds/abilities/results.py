"""What an outcome can do that is this game's own: damage and healing."""

from tracker.engine.abilities.rules import Result
from tracker.engine.abilities.use import Hit
from tracker.engine.state.abilities import Quantity
from tracker.engine.text import counted
from tracker.games.savage_worlds.attack import free_attacks
from tracker.games.savage_worlds.model.sheet import MAX_WOUNDS, Blow, Table
from tracker.games.savage_worlds.rules import injury, stats


def _damage(table: Table, hit: Hit) -> None:
    toughness = stats.toughness(table[hit.target], ap=hit.outcome.pierce)
    blow = Blow(kind="damage", amount=hit.amount, toughness=toughness)
    free_attacks.follow(table, injury.suffer(table, hit.target, blow))


def heal(table: Table, who: str, healed: int) -> None:
    """Any healing brings the Incapacitated back, to be dealt in next round."""
    fighter = table[who]
    if fighter.condition.dead:
        table.result(f"{fighter.name} is dead")
        return
    wounds = max(fighter.condition.wounds - healed, 0)
    table.set(who, wounds=wounds, incapacitated=False, bleeding_out=False)
    table.result(
        f"{fighter.name} {'is back, with' if fighter.out else 'has'} {counted(wounds, 'wound')}"
    )


def _heal(table: Table, hit: Hit) -> None:
    heal(table, hit.target, hit.amount)


RESULTS = (
    Result(
        "damage",
        "damage",
        apply=_damage,
        sense="harm",
        blank=Quantity(dice=2),
        aces=True,
        pierce="AP",
    ),
    Result(
        "healing",
        "healing",
        apply=_heal,
        sense="heal",
        wording="heals {amount}",
        low=1,
        high=MAX_WOUNDS,
    ),
)
