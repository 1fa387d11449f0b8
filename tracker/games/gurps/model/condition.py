"""How a fighter is doing, as it is saved. One-second bonuses and penalties are effects."""

from typing import Annotated, Literal

from pydantic import Field, NonNegativeInt

from tracker.engine.state.abilities import AbilityCondition, Level
from tracker.engine.state.model import Frozen, Name
from tracker.games.gurps.model.gear import Stat

MAX_POINTS = 99_999
Points = Annotated[int, Field(ge=-MAX_POINTS, le=MAX_POINTS)]

Posture = Literal["standing", "crouching", "kneeling", "sitting", "crawling", "lying"]
Status = Literal["fighting", "unconscious", "collapsed", "backed down", "mortally wounded", "dead"]
Maneuver = Literal[
    "none",
    "do-nothing",
    "move",
    "change-posture",
    "ready",
    "aim",
    "evaluate",
    "feint",
    "concentrate",
    "attack",
    "all-out-attack",
    "committed-attack",
    "defensive-attack",
    "move-and-attack",
    "all-out-defense",
    "wait",
    "other",
]
Response = Literal[
    "attack",
    "stop-hit",
    "all-out-attack",
    "committed-attack",
    "defensive-attack",
    "feint",
    "ready",
]
LinkKind = Literal["contact", "grapple", "wills"]
RetreatKind = Literal["retreat", "dive", "sideslip", "slip", "drop"]

BODY = "(body)"
"""In place of a weapon's name: a bare limb, or the whole fighter."""


class Held(Frozen):
    """The state of the sheet's weapon of that name."""

    name: Name
    place: Literal["main", "off", "stowed", "dropped", "broken", "body", "thrown"] = "stowed"
    readiness: Literal["ready", "unready", "stood on"] = "ready"
    grip: Literal["normal", "defensive", "reverse"] = "normal"
    shots: Stat = 0
    reloading: Stat = 0
    """Turns spent on it so far."""

    @property
    def in_hand(self) -> bool:
        return self.place in ("main", "off")


class Retreat(Frozen):
    foe: str
    kind: RetreatKind = "retreat"
    yards: Stat = 1
    penalty: Stat = 0
    """For earlier retreats, and for its length (GU-72)."""


class Stride(Frozen):
    """Some of a maneuver's own movement (GU-88)."""

    foe: str
    yards: int
    """Toward that foe, or away if negative."""
    ground: int = 0
    """What it added to `ground_gained`, and so closed on those who stand with that foe."""


class Wait(Frozen):
    trigger: Name
    response: Response = "attack"


class Turn(Frozen):
    """What has happened since the fighter's own turn last started (GU-04)."""

    maneuver: Maneuver = "none"
    favors: str = ""
    """The defense, or the weapon, that All-Out Defense or a Defensive Attack improves."""
    evaluating: str | None = None
    wait: Wait | None = None
    """Until it fires."""
    waited: bool = False
    attacked_with: tuple[str, ...] = ()
    parried_with: tuple[str, ...] = ()
    """One entry for each parry."""
    crossed: tuple[str, ...] = ()
    """The weapons of a Cross Parry."""
    crossed_before: bool = False
    """There was one before this turn started."""
    blocks: Stat = 0
    retreats: tuple[Retreat, ...] = ()
    acrobatic_defenses: Stat = 0
    injury: NonNegativeInt = 0
    recovering: bool = False
    """The stun is over, but not its penalty."""
    defenses_waived: bool = False
    grip_flipped: bool = False
    strides: tuple[Stride, ...] = ()
    power: Stat | None = None
    """The place on the sheet of the power that the maneuver was spent on."""
    blocked_by_spell: bool = False
    maneuvers_left: Stat = 0
    """After this one, from Altered Time Rate."""


class Casting(Frozen):
    """A spell that is part cast (GP-1)."""

    power: Stat
    """Its place on the sheet."""
    targets: tuple[str, ...] = ()
    levels: Level = 1
    more_dice: Stat = 0
    times: Stat = 1
    """What its size multiplies the cost and upkeep by."""
    cost: Stat = 0
    needs: NonNegativeInt = 1
    done: NonNegativeInt = 0
    """Of the seconds that it needs."""
    withstood: str = ""
    """The last attack that failed to spoil it (GP-4)."""


class Missile(Frozen):
    """A Missile spell in the hand (GP-7)."""

    power: Stat
    levels: Level = 1
    seconds: Stat = 1


class Recovery(Frozen):
    """The roll that ends a stun, where it is not the usual one (GP-11)."""

    attribute: Literal["HT", "Will"] = "HT"
    modifier: Annotated[int, Field(ge=-99, le=99)] = 0


class Aim(Frozen):
    foe: str
    weapon: str
    turns: Annotated[int, Field(ge=1, le=3)] = 1
    braced: bool = False


class Opening(Frozen):
    """Two things that met, so that one may Beat the other (GU-41)."""

    foe: str
    own: str
    """Empty if anything will do."""
    theirs: str
    turn: NonNegativeInt
    """The owner's turn in or after which they met."""


class Link(Frozen):
    """Blade contact, a grapple or a Contest of Wills. Both fighters have one."""

    kind: LinkKind
    foe: str
    leads: bool
    """This fighter holds it, or made the challenge."""
    own: str = ""
    """The weapon that this fighter has in a contact."""
    hands: Annotated[int, Field(ge=1, le=2)] = 1
    st: Stat = 0
    """For a hold at a distance, its own ST."""
    pinned: bool = False
    next_try: NonNegativeInt = 0
    """The second from which the pinned may try to break free again."""


class Condition(AbilityCondition):
    hp: Points = 10
    fp: Points = 10
    status: Status = "fighting"
    stun: Literal["none", "physical", "mental"] = "none"
    posture: Posture = "standing"
    style: str = ""
    gear: tuple[Held, ...] = ()
    crippled: tuple[Name, ...] = ()
    """By the ids of the body's parts."""
    severed: tuple[Name, ...] = ()
    death_rolls: Annotated[int, Field(ge=0, le=4)] = 0
    """The multiples of HP below 0 that have been rolled for."""
    tie_roll: Annotated[int, Field(ge=1, le=6)] | None = None
    moved_to: tuple[int, int, int] | None = None
    """The GM has given him someone else's place in the order: their Speed, DX and die, negated."""
    precedence: Points = 0
    """The GM's own ranking of those with the same place."""
    concentrated: Stat = 0
    """Turns of Concentrate in a row."""
    unchallengeable: bool = False
    bandaged: bool = False
    """He has had First Aid since this fight (GP-30)."""
    ground_gained: Points = 0
    """Yards moved toward the other side, from where the fight began."""
    aim: Aim | None = None
    openings: tuple[Opening, ...] = ()
    links: tuple[Link, ...] = ()
    casting: Casting | None = None
    missile: Missile | None = None
    recovery: Recovery | None = None
    turn: Turn = Turn()
