"""What a game gives the engine. Its folder exposes one instance of this as `GAME`."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from types import MappingProxyType
from typing import Any, ClassVar, Generic

from tracker.engine.importing.reading import Reading
from tracker.engine.play.offers import Offer
from tracker.engine.play.order import move_in_roster
from tracker.engine.play.questions import Reaction
from tracker.engine.play.table import AnyTable, Table
from tracker.engine.resources import read_toml
from tracker.engine.state.effects import Effect
from tracker.engine.state.encounter import E, F
from tracker.engine.state.facts import Fact
from tracker.engine.state.moves import Move, Shortcut
from tracker.engine.views.card import Card
from tracker.engine.views.forms import Form
from tracker.engine.views.free_text import FreeText
from tracker.engine.views.health import Health
from tracker.engine.views.printed_sheet import PrintedSheet
from tracker.engine.views.timeline import Timeline


class Game(ABC, Generic[E, F]):
    """Rules are pure: no clock, no randomness but the table's, no order taken from a set."""

    id: ClassVar[str]
    """As typed on the command line, and the name of its folder of resources."""
    state_type: type[E]
    """Its `timeline` and `settings` have defaults; its `tables` come from tables.toml."""
    combatant_type: type[F]
    """Its `sheet` and `condition` have defaults, so that a name alone is enough."""
    round_word: ClassVar[str] = "round"
    usual_die: ClassVar[int | None] = None
    """The sides of the dice in "3d", if its players write them so."""
    reactions: ClassVar[tuple[Reaction, ...]] = ()
    facts: ClassVar[tuple[Fact[Any], ...]] = ()
    conditions: ClassVar[Mapping[str, Callable[[AnyTable, str], None]]] = MappingProxyType({})
    """Its own conditions that "Something else" can inflict, by name."""
    player_defaults: ClassVar[Mapping[str, Any]] = MappingProxyType({})
    """By field of the sheet, what a player's character has unless somebody has said otherwise."""

    @property
    def name(self) -> str:
        return str(read_toml(self.id, "game")["name"])

    def round_title(self, state: E) -> str:
        return f"{self.round_word.capitalize()} {state.round}" if state.round else "Setting up"

    # Setting up

    @cached_property
    def blank(self) -> E:
        """An empty fight with the bundled tables."""
        return self.state_type.model_validate({"tables": read_toml(self.id, "tables")})

    @cached_property
    def starters(self) -> tuple[F, ...]:
        rows = read_toml(self.id, "starters")["combatants"]
        return tuple(self.fresh(self.blank, self.starter(row)) for row in rows)

    def starter(self, row: Mapping[str, Any]) -> F:
        """One row of starters.toml. Override it to look up gear by name."""
        sheet = {field: value for field, value in row.items() if field != "name"}
        return self.combatant_type.model_validate({"name": row["name"], "sheet": sheet})

    def has_assumed_stats(self, combatant: F) -> bool:
        """A default that only follows who runs them is no guess at their numbers."""
        return any(field not in self.player_defaults for field in combatant.assumed)

    def read_characters(self, state: E, text: str) -> Reading | None:
        """Another tool's file for this game, or None if it is not one. Raises BadInput."""
        return None

    @abstractmethod
    def fresh(self, state: E, combatant: F) -> F:
        """The combatant unhurt and rested, as the sheet has them. They may not be in `state`."""

    def carry_over(self, table: Table[E, F], ended: E, *, rested: bool) -> None:
        """Everyone here is fresh from `ended`: give them back whatever outlasts a fight.

        That is wounds and spent resources, or if they have rested, only what never heals.
        """

    @abstractmethod
    def describe(self, state: E, combatant: F) -> str:
        """One line for the list of starters."""

    @abstractmethod
    def sheet_form(self, state: E, combatant: F) -> Form:
        """Field ids are paths in `combatant.sheet`. It is a draft, and may not be in `state`."""

    @abstractmethod
    def condition_form(self, state: E, combatant: F) -> Form:
        """Field ids are paths in `combatant.condition`. Every value on the card belongs here."""

    @abstractmethod
    def settings_form(self, state: E) -> Form:
        """Field ids are paths in `state.settings`."""

    def table_forms(self, state: E) -> Sequence[Form]:
        """Editors of the fight's own content. Field ids are paths in `state.tables`."""
        return ()

    @abstractmethod
    def corrected(self, table: Table[E, F], before: F) -> None:
        """The GM has edited this combatant: bring the condition and the order into line."""

    def rules_changed(self, table: Table[E, F], before: E) -> None:
        """The GM has edited the settings or the tables."""

    @abstractmethod
    def flaws(self, state: E) -> Iterable[str]:
        """Whatever would make a rule raise, such as a name that leads nowhere; not legality.

        A file or an edit with a flaw is refused.
        """

    # Turns

    @abstractmethod
    def begin(self, table: Table[E, F]) -> None:
        """Start round 1 and its first turn. Someone is standing."""

    @abstractmethod
    def advance(self, table: Table[E, F]) -> None:
        """Next: give up what is left of this turn, and start the next that someone can take.

        Someone is standing, but the active combatant may be out, or have left and be None.
        """

    @abstractmethod
    def spent(self, state: E) -> bool:
        """The active combatant has nothing left to do, so the engine moves on."""

    def idles(self, state: E) -> bool:
        """Nobody is active, yet someone might cut in, so only the GM moves play on."""
        return False

    @abstractmethod
    def order(self, state: E) -> Sequence[str]:
        """Everyone's id, the fallen included, in this round's order of play."""

    def reorder(self, table: Table[E, F], who: str, anchor: str) -> None:
        """Give someone the anchor's place in `order`, or do nothing if the rules cannot."""
        move_in_roster(table, who, anchor)

    def actions_due(self, state: E, who: str) -> int:
        """How many actions they take one after another when they next come up."""
        return 1

    def call_up(self, table: Table[E, F], who: str) -> bool:
        """If the GM chooses who goes next and they still may, end this turn and start theirs."""
        return False

    def join(self, table: Table[E, F], newcomers: Sequence[str]) -> None:
        """Find a place for those just added to a fight that has begun, or back from the bench."""

    def leave(self, table: Table[E, F], who: str) -> None:
        """Drop every mention of someone who is about to be removed, at any stage."""

    def sitting_out(self, combatant: F) -> F:
        """For the bench: as hurt as they are, with no place in the round and no tie to anyone."""
        return combatant

    def effect_ended(self, table: Table[E, F], who: str, effect: Effect) -> None:
        """An effect's time has run out."""

    # Acting

    @abstractmethod
    def offers(self, state: E, who: str) -> Iterable[Offer]:
        """All that anyone might do, at any stage, in or out of turn, with refusals.

        Yield the commonest first: the engine stops at the one that it is looking for.
        """

    def controls(self, state: E) -> Iterable[Offer]:
        """Offers that belong to nobody, such as a reshuffle."""
        return ()

    def cut_in(self, state: E, who: str) -> Shortcut | None:
        """How someone who is not active may act right now: one click on their lane or card."""
        return None

    def keeps_presets(self, state: E, move: Move) -> bool:
        """Whether the dialog offers to save this maneuver's present choices under a name."""
        return False

    def keep_preset(self, table: Table[E, F], move: Move, name: str) -> None:
        """Store the move, whose answers are the actor's changed chips, as an offer to come."""

    @abstractmethod
    def automatic(self, state: E) -> Iterable[Move]:
        """Sensible moves, best first. The first that the rules allow is played, or else Next."""

    def automatic_notes(self, state: E) -> Sequence[str]:
        """A sentence each on what automatic fighters do and leave out, shown beside a forecast."""
        return ()

    @abstractmethod
    def spend_action(self, table: Table[E, F], who: str) -> None:
        """Pay for "Something else", requiring that there is an action to spend."""

    @abstractmethod
    def roll_trait(self, table: Table[E, F], who: str) -> bool:
        """Ask which trait, roll it and log the result. Returns whether it succeeded."""

    def roll_as_action(self, table: Table[E, F], who: str) -> bool:
        """`roll_trait` for an action that is about to be spent, with any penalties of its own."""
        return self.roll_trait(table, who)

    @abstractmethod
    def harm(self, table: Table[E, F], who: str) -> None:
        """Ask for an amount named "Damage", and apply it through the game's injury rules."""

    @abstractmethod
    def heal(self, table: Table[E, F], who: str) -> None:
        """Ask for an amount named "Healing", and apply it."""

    # Secrets

    def free_text(self, combatant: F) -> Iterable[FreeText]:
        """What the GM may have typed that a card or page would show. Paths are in `combatant`."""
        return ()

    def effect_label(self, state: E, bearer: F, effect: Effect) -> str:
        """A rule's label worded afresh from the names in `state`, for the players."""
        if effect.against is None:
            return effect.label
        return f"An effect on {state[effect.against].name}"

    # Views

    @abstractmethod
    def timeline(self, state: E) -> Timeline:
        """For a fight in progress."""

    @abstractmethod
    def card(self, state: E, combatant: F) -> Card: ...

    @abstractmethod
    def summary(self, state: E, combatant: F) -> PrintedSheet: ...

    def health(self, combatant: F) -> Health:
        """How they look to the players."""
        return Health("down", "Down") if combatant.out else Health("unhurt", "Standing")

    def moment(self, state: E, who: str) -> str:
        """Up to four letters in the log's margin: the phase, or the actor's card."""
        return ""

    def side_note(self, state: E, side: str) -> str:
        """After a side's name, for whatever it holds in common."""
        return ""


AnyGame = Game[Any, Any]
