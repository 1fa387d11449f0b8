"""The kit from which a game describes a fight. The window, printer and command line draw it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Generic, Literal, TypeVar, overload

from tracker.engine.modifiers import Modifier
from tracker.engine.values import record

T = TypeVar("T")
K = TypeVar("K")


class Lazy(Sequence[T], Generic[K, T]):
    """Builds only the items that are looked at, so that a crowd costs what is on screen."""

    def __init__(self, keys: Sequence[K], build: Callable[[K], T]) -> None:
        self._keys, self._build = keys, build
        self._built: dict[int, T] = {}

    def __len__(self) -> int:
        return len(self._keys)

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        places = range(len(self._keys))[index]
        return self._at(places) if isinstance(places, int) else [*map(self._at, places)]

    def _at(self, place: int) -> T:
        if place not in self._built:
            self._built[place] = self._build(self._keys[place])
        return self._built[place]


# The parts of a card


@record()
class Chip:
    label: str
    kind: Literal["style", "stance", "none", "condition"] = "condition"
    caption: str = ""
    """Small capitals before the label: "Stance"."""
    menu: str = ""
    """The group of offers that a click on it lists."""
    large: bool = False
    """The large chips of a row share its width, with the caption above the label."""
    rule: str = ""


@record()
class Bar:
    label: str
    value: int
    maximum: int
    ticks: tuple[int, ...] = ()
    """Thresholds. With none, a short bar has a tick at every point."""
    per: int = 1
    """2 counts in halves."""
    field: str = ""
    """The field of the condition form that a click corrects."""
    counts_up: bool = False
    """It starts empty, so on paper what is gained is marked, rather than what is lost."""


Mark = Literal["", "half", "full", "slash", "cross", "star"]


@record()
class Boxes:
    label: str
    marks: tuple[Mark, ...]
    text: str = ""
    field: str = ""


@record()
class Pips:
    label: str
    value: int
    maximum: int
    text: str = ""
    field: str = ""
    counts_up: bool = False


@record()
class Tile:
    label: str
    value: str
    change: int = 0
    """Its sign shows whether the value is above or below the usual one."""
    barred: bool = False
    tip: str = ""
    """Why it is barred, or anything else worth a tooltip."""
    modifiers: tuple[Modifier, ...] = ()
    """How the value comes about. A click lists them, each leading to its rule."""


@record()
class Text:
    text: str
    lead: str = ""
    """Bold words before the text."""
    minor: bool = False
    """A row of these alone is left out when cards are short of room."""


Part = Chip | Bar | Boxes | Pips | Tile | Text
Track = Bar | Boxes | Pips
Row = tuple[Part, ...]
"""Left to right, wrapping if need be. Tiles have rows to themselves."""

Status = Literal["coming", "now", "held", "spent", "lost"]


@record()
class Badge:
    """In a card's header: a slot, a playing card, an initiative."""

    text: str
    status: Status | Literal["card"] = "coming"


@record()
class Timer:
    """A line at the foot of a card."""

    what: str
    until: str = ""
    rule: str = ""
    passing: bool = False
    """It holds only for this moment of play, so it is not printed."""


@record()
class Card:
    """The engine adds the name, the side, the effects and the remembered facts."""

    rows: tuple[Row, ...]
    tag: str = ""
    """After the name: "Ukar", "Wild Card"."""
    badges: tuple[Badge, ...] = ()
    timers: tuple[Timer, ...] = ()
    """What is pending besides effects."""
    fallen: str = ""
    """The one line to which the card of someone who is out folds: "Down, stable"."""


# The timeline


@record()
class Token:
    who: str
    figure: str
    """An initiative, or with `card` a rank and suit such as "10♥", or "Joker"."""
    status: Status
    text: str = ""
    detail: str = ""
    card: bool = False
    name: str = ""
    """In place of the combatant's, for a group."""
    bright: bool = False
    """Not dimmed when spent."""


@record()
class Strip:
    tokens: Sequence[Token]
    focus: int = 0
    """The one to keep in view."""
    owners: Sequence[str] = ()
    """For lazy tokens, whose each is, so that the fallen are found without building any."""


@record()
class Slot:
    phase: int
    status: Status | Literal["moved"]
    """Moved is the empty place of one that was used early."""


@record()
class Span:
    """From a higher phase to a lower: a tinted window, a line to a hold's end, a dotted move."""

    start: int
    end: int
    kind: Literal["window", "held", "moved"]
    text: str = ""
    question: str = ""
    """A click on one of a window's phases gives it as this answer of the owner's cut-in."""


@record()
class Lane:
    who: str
    figure: str
    slots: tuple[Slot, ...]
    spans: tuple[Span, ...] = ()
    text: str = ""
    emphasis: Literal["now", "strong", "plain"] = "plain"


@record()
class Lanes:
    """Phases count down from `first` on the left to `last` on the right."""

    first: int
    last: int
    now: int | None
    lanes: Sequence[Lane]
    focus: int = 0
    owners: Sequence[str] = ()


@record()
class Timeline:
    title: str
    body: Strip | Lanes
    subtitle: str = ""
    note: str = ""
    turn: str = ""
    """Under the actor's name on the action bar: "Second action of three"."""
    then: str = ""
    """Beside Next: "Then phase 9"."""
    then_who: str | None = None
    next_label: str = "Next"


# A printed sheet


@record()
class Line:
    name: str
    text: str = ""
    figure: str = ""
    """Worked out for this combatant: "goal 14"."""
    ticked: bool | None = None
    """A box before the name, for what can be switched on; None is no box."""


@record()
class Section:
    title: str
    lines: tuple[Line, ...]
    common: bool = False
    """Everyone has it, so it is on their sheet but not on a cut-out card."""
    ticked: bool | None = None
    """A box before the title of a style or stance."""
    aside: str = ""
    """Opposite the title."""


def with_lines(sections: Iterable[Section]) -> tuple[Section, ...]:
    return tuple(section for section in sections if section.lines)


@record()
class Tally:
    """A track to mark in pencil, from left to right."""

    track: Track
    under: tuple[str, ...] = ()
    """Beneath its last boxes, what marking each brings: "−1", "−2", "−3"."""
    minor: bool = False
    """It is left off the roster."""


@record()
class Summary:
    """A combatant on paper. It outlasts the turn, so its numbers are those of someone unhurt."""

    stats: tuple[Tile, ...]
    sections: tuple[Section, ...]
    kind: str = ""
    """Beside the name: "Kindred"."""
    figures: tuple[Tile, ...] = ()
    """The few that are used most. They are the roster's columns, so everyone has the same."""
    tallies: tuple[Tally, ...] = ()
    """Health first. The first two are columns of the roster, so everyone has them."""
    conditions: tuple[Line, ...] = ()
    """The commonest, each with a box to tick."""
    brief: tuple[Line, ...] = ()
    """For the roster: attacks, then training."""
    legend: str = ""
    """How to mark the boxes."""
    reminders: tuple[Line, ...] = ()
    """The three rules that a table without the app needs most."""
