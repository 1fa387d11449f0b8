"""The Contest of Wills (GU-68)."""

from tracker.engine.play.questions import Option
from tracker.engine.play.recorded_calls import recorded
from tracker.engine.state.effects import Effect
from tracker.engine.state.modifiers import Modifier
from tracker.engine.state.moves import Refusal
from tracker.engine.text import signed
from tracker.games.gurps.model.sheet import Fighter, Table
from tracker.games.gurps.rules import (
    acting,
    bonuses,
    conditions,
    effects,
    position,
    roll_names,
    stats,
)
from tracker.games.gurps.rules.rolls import SuccessRoll, wins_round

_ANSWERS = (Option("accept", "Accept"), Option("refuse", "Refuse", "rolls Will"))
_AFTERMATH = (Option("fight", "Fights on"), Option("yield", "Backs down", "leaves the fight"))


def _beyond_challenge(foe: Fighter) -> Refusal | None:
    if foe.condition.unchallengeable:
        return Refusal("GU-68", f"{foe.name} has shrugged off a challenge")
    if foe.links("wills") or foe.stunned or foe.out:
        return Refusal("GU-68", f"{foe.name} cannot answer a challenge now")
    return None


def challenge(table: Table, who: str) -> None:
    state = table.state
    foe = table.target(who, refusal=lambda other: _beyond_challenge(state[other]))
    table.entry(who, f"Contest of Wills with {table[foe].name}")
    acting.take(table, who, "concentrate")
    prompt = f"{table[who].name} challenges {table[foe].name} to a Contest of Wills."
    if table.ask(foe, "challenge", "Challenge", _ANSWERS, prompt=prompt, rule="GU-68") == "refuse":
        will = stats.attribute(table[foe], "Will")
        if table.roll(stats.resistance(table[foe], roll_names.WILL, "GU-68", will)).success:
            table.set(foe, unchallengeable=True)
            table.result(f"{table[foe].name} shrugs it off")
            return
        table.result(f"{table[foe].name} is drawn in")
    position.link(table, "wills", who, foe)
    contest_round(table, who, foe)


def concentrate(table: Table, who: str) -> None:
    table.entry(who, "concentrates")
    acting.take_with_step(table, who, "concentrate")
    for contest in table[who].links("wills", leads=True):
        contest_round(table, who, contest.foe)


def _best_combat_skill(fighter: Fighter) -> int:
    levels = (skill.level for skill in fighter.sheet.skills if skill.kind != "other")
    return max(levels, default=fighter.sheet.dx)


def will_roll(fighter: Fighter, foe: Fighter) -> SuccessRoll:
    trained = stats.skills(fighter, "Intimidation", "Mental Strength")
    return stats.resistance(
        fighter,
        roll_names.CONTEST_OF_WILLS,
        "GU-68",
        stats.best(stats.attribute(fighter, "Will"), *trained),
        *bonuses.of(fighter, bonuses.WILLS),
        Modifier(
            max(_best_combat_skill(fighter) - _best_combat_skill(foe), 0) // 3,
            "The better fighter",
            "GU-68",
        ),
    )


@recorded
def contest_round(table: Table, who: str, foe: str) -> None:
    """One round of a Regular Contest."""
    own = table.roll(will_roll(table[who], table[foe]))
    theirs = table.roll(will_roll(table[foe], table[who]))
    if (won := wins_round(own, theirs)) is None:
        table.result("neither yields")
        return
    loser, value = foe if won else who, -abs(own.margin - theirs.margin)
    for contest in table[who].links("wills", foe=foe):
        position.unlink(table, who, contest)
    worst = min([value, *(effect.value for effect in table[loser].effects_of(effects.DAUNTED))])
    table.end_effects(loser, effects.DAUNTED)
    label = f"Daunted: attacks {signed(worst)}"
    table.add_effect(
        loser,
        Effect(kind=effects.DAUNTED, label=label, rule="GU-68", value=worst, use="recentered"),
    )
    table.result(f"{table[loser].name} loses by {-value}")
    prompt = f"{table[loser].name} has lost the Contest of Wills."
    if (
        table.ask(loser, "backs-down", "Backs down", _AFTERMATH, prompt=prompt, rule="GU-68")
        == "yield"
    ):
        conditions.put_out(table, loser, "backed down")


def recenter(table: Table, who: str) -> None:
    table.entry(who, "is recentered")
    table.end_effects(who, effects.DAUNTED)
