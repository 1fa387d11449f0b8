"""Mantok, which turns Wyrd into damage."""

from tracker.engine.state.modifiers import Modifier, nonzero
from tracker.engine.state.moves import Refusal
from tracker.games.fading_suns.house.arts import practises
from tracker.games.fading_suns.model.content import Action
from tracker.games.fading_suns.model.sheet import Fighter, Table
from tracker.games.fading_suns.rules.stats import Modifiers

_FIGHT_NEEDED = 8
_BOUGHT_AUTOMATICALLY = 3


def _refusal(fighter: Fighter, action: Action) -> Refusal | None:
    if fighter.sheet.fight < _FIGHT_NEEDED:
        return Refusal("FS-48", f"Needs Fight {_FIGHT_NEEDED}")
    if action.means != "unarmed" or action.seizes:
        return Refusal("FS-49", "Only for an unarmed strike")
    return None


def buy_dice(table: Table, who: str, action: Action) -> Modifiers:
    """Spend Wyrd on damage dice, after the hit and before any is rolled (FS-48, FS-49)."""
    fighter, pool = table[who], table.state.settings.pool_name
    wyrd = fighter.condition.wyrd
    if not wyrd or not practises(table.state, fighter, "wyrd-dice"):
        return ()
    refusal = _refusal(fighter, action)
    if refusal and not table.toggle(
        who, "spend-wyrd", f"Spend {pool}", refusal=refusal, advanced=True
    ):
        return ()
    usual = _BOUGHT_AUTOMATICALLY if table.automatic else 0
    bought = table.amount(who, "wyrd-dice", f"{pool} dice", 0, wyrd, usual, rule="FS-48")
    if bought:
        table.set(who, wyrd=wyrd - bought)
        table.result(f"{pool} {wyrd} → {wyrd - bought}")
    return nonzero(Modifier(bought, f"Bought with {pool}", "FS-48"))
