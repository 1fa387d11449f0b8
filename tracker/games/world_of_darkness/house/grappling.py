"""Grappling (WD-82)."""

from functools import partial

from msgspec.structs import replace

from tracker.engine.play.questions import Option
from tracker.engine.state.effects import Effect
from tracker.engine.state.moves import Refusal
from tracker.games.world_of_darkness import arms, hits, holds, injury
from tracker.games.world_of_darkness.blow import Blow
from tracker.games.world_of_darkness.house import chokes
from tracker.games.world_of_darkness.sheet import SUBMISSION, Fighter, Table
from tracker.games.world_of_darkness.styles import Attack, Declaration, Passive, Style

GRAPPLING = Style(
    id="grappling",
    name="Grappling",
    rule="WD-82",
    prerequisites=(("strength", 2), ("dexterity", 3), ("stamina", 3), ("brawl", 2)),
    never=frozenset({(2, 3)}),
)

TAKEDOWNS = (
    Option("throw", "Throw", "the foe is prone; no grapple"),
    Option("ground", "Take down", "both prone and grappling"),
)


def _sprawl(blow: Blow) -> Blow:
    """WD-83."""
    if blow.mode != "overpower":
        return blow
    return replace(blow, resistance=1 + max(blow.target.strength, blow.target.sheet.dexterity))


def take_down(how: str, table: Table, blow: Blow, successes: int) -> None:
    """WD-84."""
    who, foe = blow.attacker.id, blow.target.id
    table.set(foe, prone=True)
    if how == "throw":
        table.result(f"{blow.target.name} is thrown prone")
        return
    table.set(who, prone=True)
    holds.grapple(table, who, foe)
    holds.change_hold(table, foe, who, grounded=True)
    holds.change_hold(table, who, foe, grounded=True)
    table.result("both are on the ground")


def _declare_takedown(declared: Declaration) -> list[Blow]:
    how = declared.table.option(declared.who, "Takedown", "Takedown", TAKEDOWNS, rule="WD-84")
    return [replace(declared.first, hit=partial(take_down, how))]


def _squeeze(table: Table, blow: Blow, successes: int) -> None:
    """WD-85."""
    if chokes.tighten(table, blow, "arm"):
        injury.knock_out(table, blow.target.id, successes, "WD-85", blow.attacker.id, CHOKEHOLD.id)


def _slip(table: Table, blow: Blow, successes: int) -> None:
    holds.change_hold(table, blow.target.id, blow.attacker.id, choke="", choke_count=0)
    table.result("the choke slips")


def _needs_bones(attacker: Fighter, target: Fighter) -> Refusal | None:
    return Refusal("WD-88", f"{target.name} is boneless") if target.sheet.boneless else None


def locks_joint(blow: Blow, successes: int) -> bool:
    """WD-88."""
    return successes > blow.target.sheet.size


def submit(table: Table, blow: Blow, successes: int) -> None:
    """WD-88."""
    target = blow.target
    holds.immobilize(table, blow, successes)
    if locks_joint(blow, successes):
        label, ends = "Submission hold: acting costs 1L", table.state.until_round_ends(1)
        table.end_effects(target.id, SUBMISSION)
        table.add_effect(target.id, Effect(kind=SUBMISSION, label=label, rule="WD-88", ends=ends))
        table.result(f"{target.name} is in a submission hold")


def wrench(table: Table, blow: Blow, successes: int) -> None:
    """WD-88: the first success is lethal, unless claws make it worse."""
    hits.mark(table, replace(blow, harm="lethal") if blow.weapon.harm == "bashing" else blow, 1)
    hits.mark(table, blow, successes - 1)


def _declare_submission(declared: Declaration) -> list[Blow]:
    first = declared.first
    options = (
        Option("immobilize", "Immobilize", "successes above Size lock a joint"),
        Option("damage", "Damage", "the first success is lethal"),
    )
    if declared.table.option(declared.who, "Hold", "Hold", options, rule="WD-88") == "immobilize":
        return [replace(first, hit=submit)]
    return [replace(first, arm=arms.body(first.attacker), damages=True, hit=wrench)]


TAKEDOWN = Attack(
    id="takedown",
    name="Takedown/Throw",
    style=GRAPPLING,
    rank=2,
    rule="WD-84",
    summary="A grab that puts the foe on the ground",
    mode="grab",
    declare=_declare_takedown,
)
CHOKEHOLD = Attack(
    id="chokehold",
    name="Chokehold",
    style=GRAPPLING,
    rank=3,
    rule="WD-85",
    summary="Stamina turns in a row put a foe out",
    mode="overpower",
    shape=lambda blow: replace(blow, hit=_squeeze, miss=_slip),
    target_refusal=partial(chokes.needs_breath, "WD-85"),
)
SUBMISSION_HOLD = Attack(
    id="submission-hold",
    name="Submission Hold",
    style=GRAPPLING,
    rank=4,
    rule="WD-88",
    summary="A hold that deals lethal damage",
    mode="overpower",
    declare=_declare_submission,
    target_refusal=_needs_bones,
)

RANKS = (
    Passive(
        id="sprawl",
        name="Sprawl",
        style=GRAPPLING,
        rank=1,
        rule="WD-83",
        summary="Harder to overpower: 1 + Str or Dex",
        worked=lambda sheet: f"foes −{1 + max(sheet.strength, sheet.dexterity)}",
        defending=_sprawl,
    ),
    TAKEDOWN,
    CHOKEHOLD,
    SUBMISSION_HOLD,
)
