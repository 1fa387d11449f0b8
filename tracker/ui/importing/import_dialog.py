"""A preview of what was read and what was not understood, before anything is imported."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QWidget

from tracker.drawing.theme import Ink
from tracker.drawing.type import BODY
from tracker.engine.errors import BadInput
from tracker.engine.fight.fight import Fight
from tracker.engine.fight.runner import run
from tracker.engine.game import AnyGame
from tracker.engine.gm.hiding import arriving_hidden
from tracker.engine.gm.sides import side_for
from tracker.engine.gm.templates import template_of
from tracker.engine.importing.reading import Character
from tracker.engine.resources import read_toml
from tracker.engine.state.encounter import AnyState
from tracker.engine.state.model import value_at
from tracker.engine.text import counted
from tracker.engine.views.forms import Flag
from tracker.games import listings, load_game
from tracker.importers import sources, spreadsheet
from tracker.importers.sources import GameNeeded, Source
from tracker.storage import library
from tracker.storage.encodings import ASSUMED, WrongEncoding
from tracker.storage.library import Entry, Roster
from tracker.storage.packs import fresh_fight
from tracker.ui.importing.import_listing import draw_listing, listing_of
from tracker.ui.widgets.button import ENTER_KEYS, Button
from tracker.ui.widgets.layouts import Flow, Keyed
from tracker.ui.widgets.picture import Picture
from tracker.ui.widgets.plain import (
    Menu,
    Scroller,
    Stretch,
    column,
    divider,
    fit_screen,
    label,
    row,
    say,
)

Read = Callable[[AnyGame | None, AnyState | None, str | None], Sequence[Source]]
"""Reads everything for a game, with a fight's tables, in the encoding chosen, if any."""


class ImportDialog(QDialog):
    wanted = Signal(object, object)
    """The fight, open or new, and the action that adds everyone to it."""

    def __init__(self, read: Read, open_fight: Fight | None, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Import")
        self._read, self._open_fight = read, open_fight
        self._fight: Fight | None = open_fight
        self._sources: list[Source] = []
        self._ticks = Keyed(Flow(gap=12))
        self._doubts: list[tuple[int, int, Flag]] = []
        """What the files left open: by source, character and field."""
        self._side = ""
        self._encoding: str | None = None
        self.listing, self.status = Picture(), label("", BODY, Ink.LABEL, wrap=True)
        self.problem = label("", BODY, Ink.ALERT, wrap=True)
        self.problem.setContentsMargins(16, 10, 16, 0)
        self.game, self.side = (
            Button(then=self._drop_games, kind="menu"),
            Button(then=self._drop_sides, kind="menu"),
        )
        self.encoding = Button(then=self._drop_encodings, kind="menu")
        self.hidden = Button("Hidden", self._toggle_hidden, kind="tick", tip="From the players")
        self.keep = Button("Save to the roster", self._save_to_roster)
        self.add = Button("Add", self._add, kind="primary", key="Enter")
        cancel = Button("Close", self.reject, key="Esc")
        for button in (cancel, self.keep):
            button.setFixedHeight(38)
        head = row(
            self.game,
            self.side,
            self.hidden,
            Stretch,
            self.encoding,
            gap=8,
            margins=(16, 10, 16, 10),
        )
        body = Scroller(column(self._ticks.layout, self.listing, Stretch, margins=16), "Preview")
        foot = row(cancel, self.status, self.keep, self.add, gap=10, margins=(16, 8, 16, 8))
        foot.setStretch(1, 1)
        self.setLayout(column(head, divider(), body, divider(), self.problem, foot, gap=0))
        self._choose_game(open_fight.game if open_fight else None)
        fit_screen(self, 760, 560)
        body.setFocus()

    def _fight_of(self, game: AnyGame) -> Fight:
        is_open = self._open_fight is not None and self._open_fight.game is game
        return self._open_fight if self._open_fight and is_open else fresh_fight(game)

    def _choose_game(self, game: AnyGame | None) -> None:
        self._sources, problem, misread = [], "", False
        try:
            self._fight = self._fight_of(game) if game else None
            found = self._read(game, self._fight.state if self._fight else None, self._encoding)
            if (game_found := sources.game_of(found)) is not game:
                self._fight = self._fight_of(game_found)
                found = self._read(game_found, self._fight.state, self._encoding)
            if (fight := self._fight) and fight is not self._open_fight:
                self._fight = sources.in_their_edition(fight, found)
                if self._fight is not fight:
                    found = self._read(game_found, self._fight.state, self._encoding)
            self._sources = list(found)
        except GameNeeded:
            problem = "A spreadsheet does not say which game it is for. Choose one above."
        except WrongEncoding as error:
            problem, misread = f"{error} Choose its encoding above.", True
        except BadInput as error:
            problem = str(error)
        say(self.problem, problem)
        self.encoding.set(label=f"Encoding: {self._encoding or ASSUMED}")
        is_legacy = any(source.encoding for source in self._sources)
        self.encoding.setVisible(is_legacy or misread or self._encoding is not None)
        self._doubts = [
            (number, at, flag)
            for number, source in enumerate(self._sources)
            for at, flag in (source.doubts(self._fight.state) if self._fight else ())
        ]
        self._choose_side(self._likely_side(self._fight) if self._fight else "")

    def _likely_side(self, fight: Fight) -> str:
        first = fight.state.sides[0].name
        if any(each.player for each in self._characters()):
            return side_for(fight.game, fight.state, first, players=True)
        return first

    def _preview(self) -> None:
        """Everyone as they would join, which depends on the side."""
        state = self._fight.state if self._fight else None
        placed = [each.placed(state, self._side) for each in self._sources] if state else []
        lines = list(listing_of(state, placed)) if state else []
        self.listing.show_drawing(partial(draw_listing, lines))
        with self._ticks.redrawing():
            for number, at, flag in self._doubts:
                who = placed[number].reading.characters[at].combatant
                is_on = value_at(who.sheet, flag.id)
                tick = self._ticks.get((number, at, flag.id), partial(Button, kind="tick"))
                tick.set(label=f"{who.name}: {flag.label}?", on=is_on)
                tick.then = partial(self._answer, number, at, flag, not is_on)

    def _answer(self, number: int, at: int, flag: Flag, value: bool) -> None:
        self._sources[number] = self._sources[number].answered(at, flag, value)
        self._preview()

    def _choose_side(self, side: str) -> None:
        self._side, fight = side, self._fight
        self._preview()
        self.game.set(label=fight.game.full_name(fight.state) if fight else "Choose the game")
        self.side.set(label=f"Side: {side}", tip="For those whose file names none")
        self.add.set(
            label="Add to this fight" if fight is self._open_fight and fight else "Start a fight"
        )
        for button in (self.side, self.keep, self.add):
            button.setEnabled(bool(self._sources))
        total = sum(each.count for each in self._characters())
        status = counted(total, "combatant") if total else ""
        if self._open_fight and fight is not self._open_fight:
            status += f". The open fight is {self._open_fight.game.name}, and will be kept."
        self.status.setText(status)
        self.game.setEnabled(all(s.reading.format == spreadsheet.FORMAT for s in self._sources))

    def _characters(self) -> list[Character]:
        return sources.characters_in(self._sources)

    def _drop_games(self) -> None:
        menu = Menu(self)
        for listing in listings():
            menu.add(
                listing.name, partial(lambda each: self._choose_game(load_game(each)), listing.id)
            )
        menu.show_under(self.game)

    def _drop_encodings(self) -> None:
        menu, now = Menu(self), self._encoding or ASSUMED
        for name, script in read_toml(".", "encodings").items():
            menu.add(script, partial(self._choose_encoding, name), name, ticked=name == now)
        menu.show_under(self.encoding)

    def _choose_encoding(self, encoding: str) -> None:
        self._encoding, side = encoding, self._side
        self._choose_game(self._fight.game if self._fight else None)
        self._choose_side(side or self._side)

    def _drop_sides(self) -> None:
        menu = Menu(self)
        for side in self._fight.state.sides if self._fight else ():
            menu.add(
                side.name, partial(self._choose_side, side.name), ticked=side.name == self._side
            )
        menu.show_under(self.side)

    def _toggle_hidden(self) -> None:
        self.hidden.set(on=not self.hidden.looks.on)

    def _add(self) -> None:
        if (fight := self._fight) is None or not self._sources:
            return
        try:
            action = sources.add_all(fight.state, self._sources, self._side)
            action = arriving_hidden(action) if self.hidden.looks.on else action
            problem = run(fight.game, fight.state, action).problem
        except BadInput as error:
            problem = str(error)
        say(self.problem, problem)
        if not problem:
            self.accept()
            self.wanted.emit(fight, action)

    def _save_to_roster(self) -> None:
        assert self._fight is not None
        game, state = self._fight.game, self._fight.state

        def entry(character: Character) -> Entry:
            who = character.combatant
            who = who.change(hidden=who.hidden or self.hidden.looks.on)
            return Entry(replace(template_of(game, state, who), player=character.player))

        entries = tuple(map(entry, self._characters()))
        try:
            library.update(game, lambda roster: roster.merged(Roster(game, entries)))
        except BadInput as error:
            say(self.problem, str(error))
        else:
            self.status.setText("Saved to the roster. A name that was in use is numbered.")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            self._add()
        else:
            super().keyPressEvent(event)
