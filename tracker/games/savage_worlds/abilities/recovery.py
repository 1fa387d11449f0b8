"""The outcomes that end Shaken, give or take fatigue, and regenerate wounds."""

from tracker.engine.abilities.rules import Result
from tracker.engine.abilities.use import Hit
from tracker.games.savage_worlds.abilities import results
from tracker.games.savage_worlds.model.sheet import MAX_FATIGUE, MAX_WOUNDS, Table
from tracker.games.savage_worlds.rules import injury


def _unshake(table: Table, hit: Hit) -> None:
    fighter = table[hit.target]
    if fighter.condition.shaken and not injury.recovery_refusal(fighter):
        table.set(fighter.id, shaken=False)
        table.result(f"{fighter.name} is no longer Shaken")


def _tire(table: Table, hit: Hit) -> None:
    """A negative amount takes fatigue away (SW-22)."""
    fighter = table[hit.target]
    if hit.amount < 0 and fighter.condition.fatigue:
        left = max(fighter.condition.fatigue + hit.amount, 0)
        table.set(fighter.id, fatigue=left)
        table.result(f"{fighter.name}: {f'Fatigue −{left}' if left else 'no longer fatigued'}")
    elif hit.amount > 0:
        table.result(f"{fighter.name} tires")
        injury.tire_by(table, hit.target, hit.amount)


def weary(table: Table, who: str) -> None:
    """A level of fatigue, but never the one that Incapacitates."""
    if table[who].condition.fatigue < MAX_FATIGUE and not table[who].out:
        table.result(f"{table[who].name} tires")
        injury.tire(table, who)


def _regenerate(table: Table, hit: Hit) -> None:
    """The wound that Incapacitated them counts as one more than the card shows."""
    fighter = table[hit.target]
    wounds = fighter.condition.wounds
    lasting = sum(effect.value for effect in fighter.effects_of(injury.UNHEALING))
    if lasting and lasting >= wounds + fighter.out:
        table.result("the wounds from its weakness stay")
    else:
        results.heal(table, hit.target, min(hit.amount, wounds - lasting))


UNSHAKE = Result("unshake", "an end to Shaken", apply=_unshake, wording="ends Shaken", blank=None)
FATIGUE = Result("fatigue", "fatigue", apply=_tire, low=-MAX_FATIGUE, high=MAX_FATIGUE + 1)
WEARINESS = Result(
    "weariness",
    "fatigue, but never the third",
    special=True,
    apply=lambda table, hit: weary(table, hit.target),
    wording="{label}",
    blank=None,
)
REGENERATION = Result(
    "regeneration",
    "regeneration",
    special=True,
    apply=_regenerate,
    sense="heal",
    wording="heals {amount}",
    low=1,
    high=MAX_WOUNDS,
)
