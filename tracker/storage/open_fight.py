"""A fight that is open: its file, whether that is up to date, and its journal."""

from pathlib import Path
from typing import Self

from tracker.engine.fight import Event, Fight
from tracker.engine.text import counted, dotted
from tracker.storage import files, preferences
from tracker.storage.journal import Journal, JournalError, Kept, Recorder


class OpenFight:
    def __init__(
        self, recorder: Recorder, path: Path | None = None, *, saved: bool = False
    ) -> None:
        self.fight = recorder.fight
        self.path = path
        self.saved = saved
        self.warning = ""
        """Why the latest step is not in the journal."""
        self._recorder = recorder
        self.fight.listeners.insert(0, self._on_event)

    @classmethod
    def new(cls, journal: Journal, fight: Fight) -> Self:
        return cls(Recorder(journal, fight))

    @classmethod
    def of_file(cls, journal: Journal, fight: Fight, path: Path) -> Self:
        return cls(Recorder(journal, fight), path.resolve(), saved=True)

    @classmethod
    def load(cls, journal: Journal, path: Path) -> Self:
        opened = cls.of_file(journal, files.load(path), path)
        preferences.note_recent(path)
        return opened

    @classmethod
    def resume(cls, journal: Journal, kept: Kept) -> Self:
        return cls(journal.resume(kept), kept.path, saved=kept.saved)

    def save(self, path: Path) -> None:
        """Raises BadInput, leaving any earlier file as it was."""
        files.save(self.fight, path)
        self.path, self.saved = path.resolve(), True
        preferences.note_recent(path)
        self._record(None)

    def _on_event(self, event: Event) -> None:
        self.saved = False
        self._record(event)

    def _record(self, event: Event | None) -> None:
        try:
            self._recorder.record(event, self._status(), self.path, saved=self.saved)
        except JournalError as error:
            self.warning = f"{error} Save often: a crash would lose this fight."
        else:
            self.warning = ""

    def _status(self) -> str:
        game, state = self.fight.game, self.fight.state
        is_up = state.stage == "fighting" and state.active
        return dotted(
            "Over" if state.stage == "over" else game.round_title(state),
            f"{state[state.active].name} is up" if state.active and is_up else "",
            counted(len(state.combatants), "combatant"),
        )
