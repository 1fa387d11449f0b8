"""An artist's flurry: several punches for one action (FS-46)."""

from msgspec.structs import replace

from tracker.engine.play.offers import refusals
from tracker.engine.play.questions import Option
from tracker.engine.play.recorded_calls import recorded
from tracker.engine.state.modifiers import Modifier
from tracker.engine.state.moves import Refusal
from tracker.games.fading_suns.attack import declare
from tracker.games.fading_suns.attack.resolve import Attack, strike
from tracker.games.fading_suns.house import arts, graa
from tracker.games.fading_suns.model.sheet import Fighter, State, Table
from tracker.games.fading_suns.rules import paying
from tracker.games.fading_suns.rules.simultaneity import at_snapshot, save_snapshot
from tracker.games.fading_suns.rules.stats import Modifiers
from tracker.games.fading_suns.rules.wielding import Use, known_actions

FLURRY = "flurry"
PUNCH = "punch"
PUNCHES = "Punches"
"""The key of a saved habit, so it keeps this spelling."""
_EASY_AT = 6  # FS-45
_LATER_TARGETS = (
    declare.SECOND_TARGET,
    ("third-target", "Third target"),
    ("fourth-target", "Fourth target"),
)


def punches(state: State, fighter: Fighter) -> list[Use]:
    actions = known_actions(state, fighter) if state.settings.house_arts else ()
    return [Use(a) for a in actions if a.column == "punch" and a.means == "unarmed" and a.attacks]


def flurry_refusals(state: State, fighter: Fighter) -> tuple[Refusal, ...]:
    used = Refusal("FS-46", "One flurry a round") if fighter.turn.flurry_used else None
    return refusals((arts.untrained(state, fighter), used))


def penalties(fighter: Fighter, count: int) -> list[Modifiers]:
    """The penalties of each punch in a flurry (FS-44, FS-45, FS-52)."""
    if count > 2:
        return [(graa.MANY_PUNCHES,)] * count
    easy = f"Fight {_EASY_AT}+" if fighter.sheet.fight >= _EASY_AT else ""
    return [(), (Modifier(-2, "Second punch", "FS-45" if easy else "FS-44", off=easy),)]


def _ask_count(table: Table, who: str) -> int:
    longer = graa.longer_flurries(table.state, table[who])
    if not longer:
        return 2
    options = [Option(str(n), str(n), refusal=why) for n, why in {2: None, **longer}.items()]
    return int(table.option(who, PUNCHES, "Punches", options, rule="FS-51", remember=True))


@recorded
def flurry(table: Table, who: str) -> None:
    cost = paying.ask_cost(table, who)
    count = _ask_count(table, who)
    use = declare.ask_use(table, who, punches(table.state, table[who]), cost, PUNCH, "Punch")
    target = declare.ask_target(table, who, use.action)
    declare.ask_sight(table, who)
    fighter = at_snapshot(table[who])
    first, *later = penalties(fighter, count)
    attack = Attack(fighter, target, use, cost.penalties, first)
    with paying.acting(table, who, cost, f"Flurry on {table[target].name}"):
        table.put(table[who].with_turn(flurry_used=True))
        save_snapshot(table, who, cost, target)
        strike(table, attack)
        for penalty, question in zip(later, _LATER_TARGETS, strict=False):
            if table[who].sheet.locked_out != fighter.sheet.locked_out:
                table.note("The lock-out stops the flurry", "FS-57")
                break
            again = declare.strike_again(
                table, replace(attack, own_penalties=penalty), cost, *question
            )
            attack = again or attack
