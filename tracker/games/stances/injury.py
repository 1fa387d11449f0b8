"""Taking damage: broken concentration, falling and Blood's last stand."""

from collections.abc import Iterable

from tracker.engine.play.questions import Option, Reaction
from tracker.games.stances.rolls import StanceRoll, dice_modifiers, head_count
from tracker.games.stances.sheet import Stance, Table, halves
from tracker.games.stances.stats import rounded

LAST_STAND = Reaction("last-stand", "Last stand", "ST-19")


def ask_roll(table: Table, who: str, what: str, verdicts: tuple[str, str, str]) -> StanceRoll:
    """ST-07: the GM may change either count for one roll."""
    own_side, enemies = head_count(table.state, table[who])
    if own_side + enemies > 2:
        most = len(table.state.combatants)
        own_side = table.amount(
            who,
            "Own side in reach",
            "Own side in reach",
            1,
            most,
            own_side,
            rule="ST-07",
            once=True,
        )
        enemies = table.amount(
            who, "Enemies in reach", "Enemies in reach", 1, most, enemies, rule="ST-07", once=True
        )
    modifiers = dice_modifiers(table[who], own_side, max(enemies, 1))
    return StanceRoll(
        who=who, id=what, what=what, rule="ST-03", modifiers=modifiers, verdicts=verdicts
    )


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


def last_stands(table: Table, fallen: Iterable[tuple[str, str | None]]) -> None:
    """ST-20: each of those just struck, with their opponent, the attacker first."""
    for who, opponent in [(who, opponent) for who, opponent in fallen if table[who].out]:
        fighter = table[who]
        if table.state.stance(fighter).last_stand and not fighter.condition.last_stand_spent:
            table.set(who, last_stand_spent=True)
            with table.aside(who, "Last stand"):
                _last_stand(table, who, opponent)


def _last_stand(table: Table, who: str, opponent: str | None) -> None:
    faces_opponent = opponent is not None and not table[opponent].out
    if not faces_opponent and not table.state.foes(who):
        table.note("No enemy is standing", "ST-20")
        table.result("lapses")
        return
    prompt = f"{table[who].name} is at 0 Hits, and may attack once more."
    options = [Option("attack", "Attack", "a kill brings them back")]
    if not table.react(who, LAST_STAND, options, prompt=prompt, decline="Stay down"):
        table.result("declined")
        return
    target = (
        opponent
        if opponent and faces_opponent
        else table.target(who, "Last stand on", "Last stand on")
    )
    table.retitle(f"Last stand on {table[target].name}")
    if not table.roll(ask_roll(table, who, "Last stand roll", ("miss", "hit", "hit"))).deals:
        table.result("miss")
        return
    stance, was_standing = table.state.stance(table[who]), not table[target].out
    strike(table, target, stance.damage, stance)
    if was_standing and table[target].out:
        table.set(who, hits=1)
        table.note("The last stand kills", "ST-19")
        table.result(f"{table[who].name} is back up at ½")
        last_stands(table, [(target, who)])
