"""A fight that is open: its file, whether that is up to date, and its journal."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Self

from tracker.engine.errors import BadInput
from tracker.engine.fight import Event, Fight
from tracker.engine.text import counted, dotted
from tracker.storage import files, preferences
from tracker.storage.journal import Filed, Journal, JournalError, Kept, Recorder


class ChangedOnDisk(BadInput):
    """Saving would overwrite something that this fight has never seen."""


def digest_of(path: Path) -> str | None:
    """None if there is no file to lose."""
    try:
        with path.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return None


def is_on_disk(file: Filed | None) -> bool:
    """Whether the file, as it is now, holds the whole fight."""
    return file is not None and file.level and digest_of(file.path) == file.digest


def _filed(path: Path) -> Filed:
    return Filed(path.resolve(), digest_of(path) or "")


class OpenFight:
    def __init__(self, recorder: Recorder, file: Filed | None = None) -> None:
        self.fight = recorder.fight
        self.file = file
        self.warning = ""
        """Why the latest step is not in the journal."""
        self._recorder = recorder
        self.fight.listeners.insert(0, self._on_event)

    @classmethod
    def new(cls, journal: Journal, fight: Fight) -> Self:
        return cls(Recorder(journal, fight))

    @classmethod
    def of_file(cls, journal: Journal, fight: Fight, path: Path) -> Self:
        file = _filed(path)
        with suppress(JournalError):
            if any(kept.file == replace(file, level=False) for kept in journal.kept()):
                fight.notice = "Later steps than this file has are under Resume, on the start page."
        return cls(Recorder(journal, fight), file)

    @classmethod
    def load(cls, journal: Journal, path: Path) -> Self:
        opened = cls.of_file(journal, files.load(path), path)
        preferences.note_recent(path)
        return opened

    @classmethod
    def resume(cls, journal: Journal, kept: Kept) -> Self:
        return cls(
            journal.resume(kept), kept.file and replace(kept.file, level=is_on_disk(kept.file))
        )

    @property
    def path(self) -> Path | None:
        return self.file.path if self.file else None

    @property
    def saved(self) -> bool:
        return self.file is not None and self.file.level

    def save(self, path: Path | None = None) -> None:
        """To its own file, or to a path that the GM has agreed to overwrite. Raises BadInput."""
        if path is None:
            assert self.file is not None
            path = self.file.path
            if digest_of(path) not in (None, self.file.digest):
                raise ChangedOnDisk(f"{path} has changed since this fight was opened or saved.")
        files.save(self.fight, path)
        self.file = _filed(path)
        preferences.note_recent(path)
        self._record(None)

    def _on_event(self, event: Event) -> None:
        self.file = self.file and replace(self.file, level=False)
        self._record(event)

    def _record(self, event: Event | None) -> None:
        try:
            self._recorder.record(event, self._status(), self.file)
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
