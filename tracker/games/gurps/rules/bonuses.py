"""What advantages, features and lasting effects add. Rows are saved with these ids."""

from collections.abc import Iterator, Mapping
from functools import cache

from tracker.engine.resources import read_toml
from tracker.engine.state.abilities import Feature
from tracker.engine.state.features import indexed
from tracker.engine.state.model import derived
from tracker.engine.state.modifiers import Modifier, total
from tracker.games.gurps.model.sheet import Fighter, Sheet
from tracker.games.gurps.model.traits import LEVELLED

# Stats. The rolls of an attribute go by the sheet's field for it.
ATTRIBUTES = ("st", "dx", "iq", "ht", "will", "per")
ACTIONS, POWERS, RESISTANCE = "actions", "powers", "resistance"
ATTACKS, DAMAGE, EXTRA_ATTACKS = "attacks", "damage", "extra-attacks"
DEFENSES, DODGE, PARRY, BLOCK, DR = "defenses", "dodge", "parry", "block", "dr"
MOVE, SPEED = "move", "speed"
KNOCKDOWN, RECOVERY, CONSCIOUSNESS, DEATH = "knockdown", "recovery", "consciousness", "death"
BALANCE, BREAK_FREE = "balance", "break-free"
WILLS, WAITS, PRECOGNITION = "wills", "waits", "precognition"
FRIGHT, FAST_DRAW = "fright", "fast-draw"
ACROBATICS, STRIKING_ST, WOUNDING = "acrobatics", "striking-st", "wounding"
MAGERY, MAGIC_RESISTANCE, MANEUVERS = "magery", "magic-resistance", "maneuvers"

# Switches
IMMUNE = "immune"
UNLIVING, HOMOGENOUS, DIFFUSE = "unliving", "homogenous", "diffuse"
NO_BRAIN, NO_VITALS = "no-brain", "no-vitals"
NO_HEAD, NO_NECK, NO_EYES = "no-head", "no-neck", "no-eyes"
DOUBLE_SHOCK, NO_STUN, FRAGILE = "double-shock", "no-stun", "fragile"
DURABLE, BERSERK, LUCKY = "durable", "berserk", "lucky"
WIDE_VISION, ALL_ROUND_VISION, CANNOT_AIM = "wide-vision", "all-round-vision", "cannot-aim"
CONSTRICTION = "constriction"
NO_FRIGHT, NO_DEFENSE, NO_CONCENTRATION = "no-fright", "no-defense", "no-concentration"
NO_SHOCK, NO_KNOCKDOWN, ALERT = "no-shock", "no-knockdown", "alert"

# Circumstances. Those of DR are the types of damage, and those of recovery the kinds of stun.
MELEE, RANGED, UNARMED = "melee", "ranged", "unarmed"
UNAIMED = "unaimed"

_RULES = {
    RECOVERY: "GU-25",
    KNOCKDOWN: "GU-24",
    WAITS: "GU-54",
    FRIGHT: "GP-28",
    FAST_DRAW: "GP-20",
}
"""Where an advantage's line is explained, if not by the rule of its row."""


def of(fighter: Fighter, stat: str, *circumstances: str) -> tuple[Modifier, ...]:
    """The one list of all that adds to a stat, or turns on a switch."""
    own = fighter.bonuses(stat, *circumstances) if may_have_rows(fighter) else ()
    if not (saved := _saved(fighter.sheet).get(stat)):
        return own
    return (*[line for when, line in saved if not when or when in circumstances], *own)


def added(fighter: Fighter, stat: str, *circumstances: str) -> int:
    """For a number about which nobody is asked."""
    lines = of(fighter, stat, *circumstances)
    return total(lines) if lines else 0


def only_in(fighter: Fighter, stat: str, circumstance: str) -> list[Modifier]:
    """Those that do not hold at all times."""
    if not may_have_rows(fighter):
        return []
    lines = list(fighter.bonuses(stat, circumstance))
    for line in fighter.bonuses(stat):
        lines.remove(line)
    return lines


def may_have_rows(fighter: Fighter) -> bool:
    """Most have none, and a forecast asks for every roll."""
    return bool(fighter.effects or fighter.sheet.features or fighter.sheet.powers)


@cache
def _rows() -> list[Feature]:
    rows = read_toml("gurps", "abilities/advantages")["features"]
    return [Feature.model_validate(row) for row in rows]


@derived
def _saved(sheet: Sheet) -> Mapping[str, list[tuple[str, Modifier]]]:
    """By stat, the lines of the advantages that a sheet saves in fields of their own."""
    found: dict[str, list[tuple[str, Modifier]]] = {}
    for row, level in _advantages(sheet):
        field = row.key if row.key in LEVELLED else ""
        for stat, clauses in indexed([row]).items():
            for _, clause, amount in clauses:
                line = Modifier(amount * level, row.name, _RULES.get(stat, row.rule), field)
                found.setdefault(stat, []).append((clause.when, line))
    return found


def _advantages(sheet: Sheet) -> Iterator[tuple[Feature, int]]:
    """The sheet's own copy of a row stands in for it, until the GM renames that copy."""
    copied = {(feature.key, feature.name) for feature in sheet.features}
    for row in _rows():
        level = getattr(sheet, row.key) if row.key in LEVELLED else int(row.key in sheet.traits)
        if level and (row.key, row.name) not in copied:
            yield row, level
