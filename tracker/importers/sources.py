"""Reads a file or pasted text, recognising its format from its content."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from tracker.engine import roster
from tracker.engine.actions import Action
from tracker.engine.encounter import AnyState, Combatant, Side
from tracker.engine.errors import BadInput
from tracker.engine.forms import Flag
from tracker.engine.game import AnyGame
from tracker.engine.importing import Reading
from tracker.engine.limits import MAX_COMBATANTS
from tracker.engine.model import with_value
from tracker.engine.table import AnyTable
from tracker.games import game_ids, load_game
from tracker.importers import spreadsheet
from tracker.importers.text import decode
from tracker.storage import shared_files
from tracker.storage.safe_write import read_limited


class GameNeeded(BadInput):
    """A spreadsheet does not say which game it is for."""


@dataclass(frozen=True, slots=True)
class Source:
    name: str
    game: AnyGame
    reading: Reading

    @property
    def warnings(self) -> list[str]:
        own = (f"{c.combatant.name}: {w}" for c in self.reading.characters for w in c.warnings)
        return [*self.reading.warnings, *own]

    def doubts(self, state: AnyState) -> Iterator[tuple[int, Flag]]:
        """The ticks that the file left open, each with the place of its character."""
        for at, character in enumerate(self.reading.characters):
            who = character.combatant
            fields = self.game.sheet_form(state, who).fields() if who.assumed else ()
            yield from ((at, f) for f in fields if isinstance(f, Flag) and f.id in who.assumed)

    def answered(self, at: int, flag: Flag, value: bool) -> "Source":
        characters = list(self.reading.characters)
        who = with_value(characters[at].combatant, f"sheet.{flag.id}", value)
        settled = who.change(assumed=[each for each in who.assumed if each != flag.id])
        characters[at] = replace(characters[at], combatant=settled)
        return replace(self, reading=replace(self.reading, characters=tuple(characters)))


def text_of(path: Path) -> str:
    """Raises BadInput, naming the file."""
    data = read_limited(path)
    try:
        return decode(data)
    except BadInput as error:
        raise BadInput(f"Cannot import {path.name}. {error}") from error


def read_file(path: Path, game: AnyGame | None = None, state: AnyState | None = None) -> Source:
    return read_text(text_of(path), path.name, game, state)


def read_text(
    text: str, name: str, game: AnyGame | None = None, state: AnyState | None = None
) -> Source:
    """`game` is the one for a spreadsheet, and `state` the fight of it whose tables to use."""
    try:
        found, reading = _recognise(text, game, state)
        if not reading.characters:
            raise BadInput("It has no combatants in it.")
    except BadInput as error:
        raise type(error)(f"Cannot import {name}. {error}") from error
    return Source(name, found, reading)


def _recognise(text: str, game: AnyGame | None, state: AnyState | None) -> tuple[AnyGame, Reading]:
    if not text.strip():
        raise BadInput("It is empty.")
    if shared_files.kind_of(text):
        raise BadInput("It is a roster or a pack: import it in the window, on its own.")
    if spreadsheet.is_table(text):
        if game is None:
            raise GameNeeded("It is a spreadsheet, so say which game it is for.")
        return game, spreadsheet.read_table(game, state or game.blank, text)
    for each in map(load_game, game_ids()):
        tables = state if state is not None and each is game else each.blank
        if (reading := each.read_characters(tables, text)) is not None:
            return each, reading
    raise BadInput(
        "It is neither a character file that Riposte knows, nor a table with a “name” column."
    )


def game_of(sources: Sequence[Source]) -> AnyGame:
    """Raises BadInput unless they are all of one game."""
    first = sources[0]
    for other in sources:
        if other.game is not first.game:
            games = f"{first.name} is {first.game.name}, but {other.name} is {other.game.name}"
            raise BadInput(f"A fight has one game: {games}.")
    return first.game


def add_all(state: AnyState, sources: Sequence[Source], side: str) -> Action:
    """One step that adds everyone, on `side` unless their file names one. Raises BadInput.

    An empty fight gives up its own sides if the files name only others.
    """
    characters = [each for source in sources for each in source.reading.characters]
    if sum(each.count for each in characters) > MAX_COMBATANTS:
        raise BadInput(f"A fight holds at most {MAX_COMBATANTS:,} combatants.")
    spelling = {each.name.casefold(): each.name for each in state.sides}
    members: list[Combatant] = []
    for each in characters:
        wanted = each.combatant.side or side
        name = spelling.setdefault(wanted.casefold(), wanted)
        members += [roster.on_side(state, each.combatant, name)] * each.count
    adding = roster.add(members)

    def perform(table: AnyTable) -> None:
        used = dict.fromkeys(member.side for member in members)
        if not state.combatants and not used.keys() & {each.name for each in state.sides}:
            table.update(sides=[Side(name=members[0].side)])
        adding.perform(table)

    return replace(adding, perform=perform)
