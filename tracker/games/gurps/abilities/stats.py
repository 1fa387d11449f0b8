"""The stats and switches that a feature may name. `rules/bonuses.py` reads them."""

from tracker.engine.abilities.rules import Stat, Term
from tracker.engine.state.features import ITS_ITEM
from tracker.games.gurps.abilities.results import DAMAGE_TYPES
from tracker.games.gurps.abilities.traits import ATTRIBUTES
from tracker.games.gurps.model.sheet import DAZE, INCAPACITATED
from tracker.games.gurps.rules import bonuses

_WITH = (
    Term(bonuses.MELEE, "in melee"),
    Term(bonuses.RANGED, "at range"),
    Term(bonuses.UNARMED, "when unarmed"),
    Term(ITS_ITEM, "with its weapon"),
)
_UNAIMED = Term(bonuses.UNAIMED, "when shooting without Aim")
_AGAINST = (Term(bonuses.MELEE, "in melee"), Term(bonuses.RANGED, "against shots"))
_TYPES = tuple(Term(each.id, f"against {each.label}") for each in DAMAGE_TYPES)
_STUNS = (Term("physical", "if it is physical"), Term("mental", "if it is mental"))
_BASES = (Term("dx", "if DX-based"), Term("iq", "if IQ-based"))
_ROLLS, _INJURY, _DUELS = "Attributes and skills", "Injury", "Contests"

STATS = (
    Stat(bonuses.ATTACKS, "attacks", circumstances=(*_WITH, _UNAIMED)),
    Stat(bonuses.DAMAGE, "damage", circumstances=_WITH),
    Stat(bonuses.DEFENSES, "all defenses", circumstances=_AGAINST),
    Stat(bonuses.DODGE, "Dodge", circumstances=_AGAINST),
    Stat(bonuses.PARRY, "Parry", circumstances=_AGAINST),
    Stat(bonuses.BLOCK, "Block", circumstances=_AGAINST),
    Stat(bonuses.DR, "DR", circumstances=_TYPES),
    Stat(bonuses.MOVE, "Move", takes_tick=False),
    Stat(bonuses.SPEED, "Speed for the order of play", takes_tick=False),
    Stat(bonuses.EXTRA_ATTACKS, "attacks in a turn", takes_tick=False),
    Stat(bonuses.MANEUVERS, "maneuvers in a turn", takes_tick=False),
    *(Stat(each.id, f"{each.label} rolls", _ROLLS) for each in ATTRIBUTES),
    Stat(bonuses.ACTIONS, "DX, IQ and skills in their turn", _ROLLS, circumstances=_BASES),
    Stat(bonuses.FAST_DRAW, "Fast-Draw", _ROLLS),
    Stat(bonuses.FRIGHT, "Fright Checks", _ROLLS),
    Stat(bonuses.POWERS, "rolls to use a power", _ROLLS),
    Stat(bonuses.RESISTANCE, "rolls to resist a power", _ROLLS),
    Stat(bonuses.MAGERY, "Magery", _ROLLS, takes_tick=False),
    Stat(bonuses.MAGIC_RESISTANCE, "resistance to spells", _ROLLS, takes_tick=False),
    Stat(bonuses.PRECOGNITION, "Precognitive Parry", _ROLLS),
    Stat(bonuses.ACROBATICS, "Acrobatics", _ROLLS),
    Stat(bonuses.STRIKING_ST, "ST for damage", takes_tick=False),
    Stat(bonuses.WOUNDING, "wounding multiplier", _INJURY),
    Stat(bonuses.KNOCKDOWN, "knockdown rolls", _INJURY),
    Stat(bonuses.RECOVERY, "recovery from a stun", _INJURY, circumstances=_STUNS),
    Stat(bonuses.CONSCIOUSNESS, "consciousness rolls", _INJURY),
    Stat(bonuses.DEATH, "death rolls", _INJURY),
    Stat(bonuses.BALANCE, "rolls not to fall", _INJURY),
    Stat(bonuses.BREAK_FREE, "breaking free", _DUELS),
    Stat(bonuses.WILLS, "Contests of Wills", _DUELS),
    Stat(bonuses.WAITS, "Cascading Waits", _DUELS),
)
_OF_THE_BODY = {
    bonuses.UNLIVING: "less injury from points and bullets, as Unliving",
    bonuses.HOMOGENOUS: "far less injury from points and bullets, and no organs",
    bonuses.DIFFUSE: "at most 2 injury from a hit, except over a large area",
    bonuses.NO_BRAIN: "skull and eye count as face",
    bonuses.NO_VITALS: "vitals and groin count as torso",
    bonuses.NO_HEAD: "no head to hit",
    bonuses.NO_NECK: "no neck to hit",
    bonuses.NO_EYES: "no eyes to hit",
    bonuses.DOUBLE_SHOCK: "double shock and pain",
    bonuses.NO_STUN: "never stunned",
    bonuses.FRAGILE: "fails death rolls",
    bonuses.DURABLE: "no knockout; no crippling or reeling from 0 HP up; only its bane kills",
    bonuses.BERSERK: "must All-Out Attack",
    bonuses.LUCKY: "the best of three rolls",
    bonuses.WIDE_VISION: "no penalty from the side, and defends the rear at −2",
    bonuses.ALL_ROUND_VISION: "every arc is the front",
    bonuses.CANNOT_AIM: "no aimed locations",
    bonuses.CONSTRICTION: "can constrict a grappled foe",
    "sharp-claws": "claws for thr−1 cut",
    "sharp-teeth": "a bite for thr−1 cut",
    "fangs": "a bite for thr−1 imp",
}
SWITCHES = (
    Stat(bonuses.IMMUNE, "immune to what is resisted"),
    *(Stat(id, label, "Body", takes_tick=False) for id, label in _OF_THE_BODY.items()),
    Stat(INCAPACITATED, "must Do Nothing, at defenses −4", takes_tick=False),
    Stat(DAZE, "as if stunned, until struck", takes_tick=False),
    Stat(bonuses.NO_DEFENSE, "no defense", takes_tick=False),
    Stat(bonuses.NO_CONCENTRATION, "cannot Concentrate", takes_tick=False),
    Stat(bonuses.NO_FRIGHT, "no Fright Checks", takes_tick=False),
    Stat(bonuses.NO_SHOCK, "no shock"),
    Stat(bonuses.NO_KNOCKDOWN, "no knockdown rolls", takes_tick=False),
    Stat(bonuses.ALERT, "a master defends against the rear", takes_tick=False),
)
