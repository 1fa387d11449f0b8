"""The one roll, the arithmetic of damage, and what damage does to a fighter."""

from random import Random
from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.dice import chances
from tracker.engine.dice.rolls import Outcomes, Roll, Shown, read_dice, throw_dice
from tracker.engine.errors import BadInput
from tracker.engine.limits import MAX_DICE
from tracker.engine.state.log import Die
from tracker.engine.state.modifiers import Modifier, nonzero, total
from tracker.engine.state.pools import Pool
from tracker.engine.text import counted, signed
from tracker.engine.views.health import Health
from tracker.games.stances.model import (
    HALVES,
    MAX_CHARGES,
    Fighter,
    Settings,
    Stance,
    State,
    Table,
    halves,
)

BLOW = "blow"
"""The stat that adds whole Hits to the damage of an attack."""
FACES = range(1, 7)


class Result(Struct, frozen=True):
    faces: tuple[int, ...]
    highest: int

    @property
    def deals(self) -> bool:
        return self.highest >= 4  # ST-04

    @property
    def takes(self) -> bool:
        return self.highest <= 5  # ST-04, ST-11


class StanceRoll(Roll[Result], frozen=True, kw_only=True):
    """The attacker keeps the highest die (ST-03)."""

    who: str = ""
    rule: str = "ST-03"
    verdicts: tuple[str, str, str]
    """What 1-3, 4-5 and 6 mean for this roll."""

    total_label: ClassVar[str] = "Dice"

    @property
    def total(self) -> int:
        return min(max(total(self.modifiers), 1), MAX_DICE)  # ST-06

    @property
    def call(self) -> str:
        return counted(self.total, "die", "dice")

    @property
    def hint(self) -> str:
        return "Type the die" if self.total == 1 else "Type the dice, or just the highest"

    def throw(self, dice: Random) -> Result:
        faces = throw_dice(dice, self.total, 6)
        return Result(faces, max(faces))

    def outcomes(self) -> Outcomes[Result]:
        highest = chances.highest_of(self.total, 6)
        return [(Result((face,), face), chance) for face, chance in highest.items()]

    @property
    def is_test(self) -> bool:
        return True

    def passes(self, outcome: Result) -> bool:
        return outcome.deals

    def read(self, text: str) -> Result:
        typed = read_dice(text, self.total, 6, figures=FACES, figure="highest die")
        if typed.figure is not None and typed.figure not in FACES:
            raise BadInput(f"The highest die is 1 to 6, not {typed.figure}.")
        faces = typed.faces if typed.figure is None else (typed.figure,)
        return Result(faces, max(faces))

    def show(self, outcome: Result) -> Shown:
        kept = outcome.faces.index(outcome.highest)
        dice = tuple(Die(str(face), at == kept) for at, face in enumerate(outcome.faces))
        return Shown(dice, self.verdicts[outcome.deals + (not outcome.takes)])


ATTACK_ROLL = StanceRoll(id="Attack", what="Attack", verdicts=("is hit", "both hit", "clean hit"))
CHARGE_ROLL = StanceRoll(id="Charge", what="Charge", verdicts=("is hit", "is hit", "unhurt"))
LAST_STAND_ROLL = StanceRoll(
    id="Last stand roll", what="Last stand roll", verdicts=("miss", "hit", "hit")
)
FEAT_ROLL = StanceRoll(id="Feat", what="Feat", verdicts=("failure", "success at a cost", "success"))


def head_count(state: State, fighter: Fighter) -> tuple[int, int]:
    """Those standing on the fighter's side, the fighter always included, and the rest (ST-07)."""
    own_side = state.head_count.get(fighter.side, 0)
    return own_side + fighter.out, sum(state.head_count.values()) - own_side


def plan(
    roll: StanceRoll, fighter: Fighter, own_side: int, enemies: int, more: tuple[Modifier, ...] = ()
) -> StanceRoll:
    """That roll with this fighter's dice. A duel stays at two (ST-06, ST-07)."""
    lines = (
        Modifier(2, "Base", "ST-03"),
        *nonzero(
            Modifier(own_side - 1, "Allies", "ST-06"),
            Modifier(1 - max(enemies, 1), "Enemies beyond the first", "ST-07"),
        ),
        *more,
        *fighter.gm_modifiers(),
    )
    floor = nonzero(Modifier(max(1 - total(lines), 0), "Never fewer than 1", "ST-06"))
    return replace(roll, who=fighter.id, modifiers=lines + floor)


MULTIPLIERS = (1, 1, 3, 5, 9)  # ST-13


def rounded(damage: int, giver: Stance, taker: Stance) -> int:
    """A Partial Hit goes in Tree's favour, unless both round (ST-18, ST-22)."""
    if damage % 2 == 0 or giver.rounds == taker.rounds:
        return damage
    return damage + 1 if giver.rounds else max(damage - 1, 1)


def attack_damage(own: Stance, charges: int) -> int:
    """The stance's damage multiplied for the charges, before rounding (ST-13)."""
    return own.damage * MULTIPLIERS[charges]


def blow(fighter: Fighter, own: Stance, charges: int) -> int:
    """With what features and effects add, which charges do not multiply. No tick counts here."""
    return max(attack_damage(own, charges) + total(fighter.bonuses(BLOW)) * HALVES, 0)


def blow_bonuses(fighter: Fighter) -> str:
    """Such as "Rage +1, Ambush +2 if ticked"."""
    return ", ".join(
        f"{each.label} {signed(each.value)}{' if ticked' * bool(each.tick)}"
        for each in fighter.bonuses(BLOW)
    )


def charges_after(state: State, who: str) -> int:
    """How many charges they would have after charging once more (ST-11, ST-14, ST-17)."""
    charges = state[who].condition.charges
    return min(charges + 1, MAX_CHARGES) if charges else state.stance(state[who]).first_charges


def return_damage(settings: Settings, own: Stance, opponent: Stance) -> int:
    """What an attacker takes, before rounding. Charges never multiply it (ST-05, ST-14)."""
    return opponent.damage + (own.damage if settings.return_damage == "both" else 0)


def strike(table: Table, who: str, damage: int, giver: Stance) -> None:
    """Damage from another fighter, which Tree may round."""
    taken = rounded(damage, giver, table.state.stance(table[who]))
    if taken != damage:
        table.note(f"{halves(damage)} is rounded to {halves(taken)}", "ST-18")
    wound(table, who, taken)


def wound(table: Table, who: str, damage: int) -> None:
    fighter = table[who]
    before = fighter.condition
    hits = max(before.hits - damage, 0)  # ST-09
    table.set(who, hits=hits)
    table.result(
        f"{fighter.name}: {halves(before.hits)} → {halves(hits)}{'' if hits else ', down'}"
    )
    if not before.charges:
        return
    cumulative = table.state.settings.threshold == "cumulative"
    tally = before.tally + damage if cumulative else damage  # ST-16
    threshold = table.state.stance(fighter).threshold
    if hits and tally < threshold:
        table.set(who, tally=tally if cumulative else 0)
        return
    lose_charges(table, who)
    if hits:
        table.note(f"{halves(tally)} taken reaches the threshold of {halves(threshold)}", "ST-15")
        table.result(f"{fighter.name}’s charge breaks")


def lose_charges(table: Table, who: str) -> None:
    table.set(who, charges=0, tally=0)  # ST-16


def pools(state: State, fighter: Fighter) -> tuple[Pool]:
    """Hits alone outlast a fight: the last stand is once in each (ST-19)."""
    return (Pool("hits", "Hits", "hits", fighter.condition.hits, fighter.sheet.hits, per=HALVES),)


def health(fighter: Fighter) -> Health:
    hits, most = fighter.condition.hits, fighter.sheet.hits
    if fighter.out:
        return Health("down", "Down")
    if hits >= most:
        return Health("unhurt", "Unhurt")
    return Health("badly hurt", "Badly hurt") if hits * 3 <= most else Health("hurt", "Hurt")
