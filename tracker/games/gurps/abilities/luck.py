"""Calling on Luck in the middle of an attack, for the defense against it."""

from tracker.engine.abilities import declaring, resolving
from tracker.engine.abilities.rules import BY_THE_GM, AnyRules
from tracker.engine.state.abilities import Power
from tracker.games.gurps.model.sheet import Table
from tracker.games.gurps.rules import bonuses


def _is_luck(power: Power) -> bool:
    features = (each.lasting.feature for each in power.outcomes if each.lasting)
    is_lucky = any(each.switch == bonuses.LUCKY for left in features for each in left.switches)
    return is_lucky and power.trigger == BY_THE_GM


def offer(rules: AnyRules, table: Table, who: str) -> None:
    if bonuses.added(table[who], bonuses.LUCKY):
        return
    powers = filter(_is_luck, table[who].sheet.powers)
    luck = next(
        (p for p in powers if not any(declaring.refusals(rules, table.state, who, p))), None
    )
    if luck and table.toggle(who, "luck", f"Use {luck.name}", rule=luck.rule, once=True):
        with table.aside(who, luck.name):
            resolving.resolve(table, rules, declaring.declare(rules, table, who, luck, [who]))
