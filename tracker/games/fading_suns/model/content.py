"""Actions and arts, and the tables that a fight carries."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from tracker.engine.state.abilities import AbilityContent
from tracker.engine.state.model import Frozen, Name, cached
from tracker.games.fading_suns.model import gear

CUSTOM = "custom-"
"""How the id of an art or action that a GM has added begins."""


Species = Literal["Human", "Vorox", "Ukar", "Obun", "Other"]
Characteristic = Literal["strength", "dexterity", "endurance", "wits"]
Skill = Literal["dodge", "fight", "melee", "shoot", "vigor"]
UsedSkill = Literal[Skill, "throwing"]
Defence = Literal["dodge", "parry", "block"]
FollowUp = Literal["grab", "throw", "trip", "disarm"]
Column = Literal[
    "punch",
    "kick",
    "sweep",
    "grapple",
    "throw",
    "hold",
    "choke",
    "charge",
    "dodge",
    "block",
    "escape",
    "disarm",
]
Passive = Literal[
    "martial-block", "parry", "counter-parry", "off-hand", "riposte", "wall-of-steel", "florentine"
]
Special = Literal[
    Passive,
    "grapple",
    "charge",
    "aim",
    "hipshot",
    "choke",
    "footwork",
    "flat",
    "draw",
    "compound",
    "stop-thrust",
    "athletic",
    "pierce",
    "double",
]

CHARACTERISTICS: tuple[Characteristic, ...] = get_args(Characteristic)
SKILLS: tuple[Skill, ...] = get_args(Skill)
MORE_CHARACTERISTICS = (
    *("perception", "tech", "extrovert", "introvert", "passion", "calm", "faith", "ego"),
    *("psi", "theurgy"),
)
NATURAL_SKILLS = ("charm", "impress", "observe", "sneak")
MORE_SKILLS = (
    *NATURAL_SKILLS,
    *("empathy", "focus", "physick", "remedy", "stoic_body", "stoic_mind", "throwing"),
)
ASSUMED = {
    **dict.fromkeys(MORE_CHARACTERISTICS, 3),
    "psi": 0,
    "theurgy": 0,
    **{name: 3 if name in NATURAL_SKILLS else 0 for name in MORE_SKILLS},
}
"""What each of the rarer traits counts as, until it is entered or first used."""
COLUMNS: tuple[Column, ...] = get_args(Column)
_PASSIVES = frozenset(get_args(Passive))
_RULES = {"basic": "FS-34", "house": "FS-43", "martial": "FS-37", "fencing": "FS-38"}


class Action(Frozen):
    """A row of the table of actions: basic, house, martial or fencing (FS-34, FS-37, FS-38)."""

    id: Name
    name: Name
    family: Literal["basic", "house", "martial", "fencing"] = "basic"
    """Basic actions are open to all, and so are the house's while its arts are played."""
    means: Literal["unarmed", "melee", "ranged"] = "unarmed"
    level: gear.Level = 0
    """The Fight, Melee or Shoot that it needs."""
    initiative: gear.Bonus = 0
    goal: gear.Bonus = 0
    dice: gear.Bonus | None = None
    """Added to the weapon's, if there is one. None does no damage."""
    shots: gear.Several = 1
    """More than one is a burst."""
    column: Column | None = None
    follow_up: FollowUp | None = None
    cuts: gear.Level = 0
    cuts_from: tuple[Defence, ...] = ()
    special: Special | None = None

    @property
    def rule(self) -> str:
        return _RULES[self.family]

    @property
    def close(self) -> bool:
        return self.means != "ranged"

    @property
    def passive(self) -> bool:
        return self.special in _PASSIVES

    @property
    def attacks(self) -> bool:
        return not self.passive and self.special not in ("aim", "footwork")

    @property
    def strikes(self) -> bool:
        """Riposte is passive, yet makes an attack of its own (FS-38)."""
        return self.attacks or self.special == "riposte"

    @property
    def ordinary(self) -> bool:
        """A plain attack that is open to all. The tables have one for each means (FS-34)."""
        plain = self.special is None and self.shots == 1
        return plain and self.family == "basic" and self.dice is not None

    @property
    def learned(self) -> bool:
        return self.family in ("martial", "fencing")

    @property
    def seizes(self) -> bool:
        return self.follow_up in ("grab", "throw")


class Columns(Frozen):
    punch: gear.Bonus = 0
    kick: gear.Bonus = 0
    sweep: gear.Bonus = 0
    grapple: gear.Bonus = 0
    throw: gear.Bonus = 0
    hold: gear.Bonus = 0
    choke: gear.Bonus = 0
    charge: gear.Bonus = 0
    dodge: gear.Bonus = 0
    block: gear.Bonus = 0
    escape: gear.Bonus = 0
    disarm: gear.Bonus = 0


ArtSpecial = Literal["wyrd-dice", "savage", "contact", "lock-out"]


class Art(Frozen):
    """A martial art (FS-41). One without a special is its columns alone (FS-47)."""

    id: Name
    name: Name
    columns: Columns = Columns()
    special: ArtSpecial | None = None
    species: Species | None = None
    """The only species that may learn it."""
    heaviest: gear.Weight = "plate"
    """The heaviest armour in which it may be used."""


Row = Action | Art | gear.Weapon | gear.Armour | gear.Shield


class Content(AbilityContent):
    actions: Annotated[tuple[Action, ...], Field(max_length=500)]
    arts: Annotated[tuple[Art, ...], Field(max_length=100)] = ()
    weapons: Annotated[tuple[gear.Weapon, ...], Field(max_length=500)] = ()
    armour: Annotated[tuple[gear.Armour, ...], Field(max_length=100)] = ()
    shields: Annotated[tuple[gear.Shield, ...], Field(max_length=100)] = ()

    @cached
    def art(self, art_id: str | None) -> Art | None:
        return next((art for art in self.arts if art.id == art_id), None)
