"""Boxing (WD-48)."""

from msgspec.structs import replace

from tracker.games.world_of_darkness import hits, injury, series
from tracker.games.world_of_darkness.blow import Blow
from tracker.games.world_of_darkness.sheet import Table
from tracker.games.world_of_darkness.styles import UNARMED, Attack, Passive, Style

BOXING = Style(
    id="boxing",
    name="Boxing",
    rule="WD-48",
    prerequisites=(("strength", 3), ("stamina", 2), ("brawl", 2)),
    needs=UNARMED,
    never=frozenset({(1, 3), (1, 5), (3, 4), (4, 5)}),
)


def _winds(blow: Blow, successes: int) -> bool:
    """WD-49."""
    one_strike = blow.mode == "strike" and blow.single
    return one_strike and not blow.target.sheet.kindred and successes >= blow.target.stamina


def _body_blow(table: Table, blow: Blow, successes: int) -> None:
    table.note("Body Blow: the successes reach Stamina", "WD-49")
    injury.lose_action(table, blow.target.id)


def _haymaker(table: Table, blow: Blow, successes: int) -> None:
    """WD-52, WD-53."""
    who = blow.target.id
    hits.deal(table, blow, successes)
    if blow.target.sheet.kindred:
        hits.stagger_kindred(table, blow, successes, "WD-53")
    elif _winds(blow, successes) and not table[who].out:
        if injury.stays_conscious(table, who, "WD-52"):
            _body_blow(table, blow, successes)
        else:
            injury.knock_out(table, who, successes, "WD-52")


RANKS = (
    Passive(
        id="body-blow",
        name="Body Blow",
        style=BOXING,
        rank=1,
        rule="WD-49",
        summary="Successes ≥ Stamina cost an action",
        triggers=_winds,
        then=_body_blow,
    ),
    Passive(
        id="duck-and-weave",
        name="Duck and Weave",
        style=BOXING,
        rank=2,
        rule="WD-50",
        summary="The higher of Dex and Wits against Brawl",
        worked=lambda sheet: f"Defense from {max(sheet.dexterity, sheet.wits)}",
        defending=lambda blow: replace(blow, higher_trait=blow.is_brawl),
    ),
    Attack(
        id="combination-blows",
        name="Combination Blows",
        style=BOXING,
        rank=3,
        rule="WD-51",
        summary="Two blows on one foe, the second −1",
        exposed=True,
        declare=series.twice,
    ),
    Attack(
        id="haymaker",
        name="Haymaker",
        style=BOXING,
        rank=4,
        rule="WD-52",
        summary="One blow that may knock out",
        exposed=True,
        shape=lambda blow: replace(blow, hit=_haymaker),
    ),
    Attack(
        id="brutal-blow",
        name="Brutal Blow",
        style=BOXING,
        rank=5,
        rule="WD-54",
        summary="The blow is lethal",
        willpower=True,
        rides=True,
        shape=lambda blow: replace(blow, harm="lethal"),
    ),
)
