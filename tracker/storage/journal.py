"""The recovery store: every step is one SQLite transaction, whatever the size of the fight."""

import os
import secrets
import sqlite3
import time
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from tracker.engine.errors import BadInput, TrackerError
from tracker.engine.fight import Event, Fight
from tracker.engine.history import History, Step
from tracker.games import load_game
from tracker.storage.files import read_state
from tracker.storage.home import home

VERSION = 1
_SNAPSHOT_EVERY = 200
_KEEP_FINISHED_SECONDS = 30 * 24 * 3600
_SCHEMA = f"""
CREATE TABLE IF NOT EXISTS fights (
    id TEXT PRIMARY KEY, writer TEXT NOT NULL, game TEXT NOT NULL, title TEXT, status TEXT,
    over INTEGER, done INTEGER, path BLOB, digest TEXT, saved INTEGER, updated REAL
);
CREATE TABLE IF NOT EXISTS snapshots (
    fight TEXT PRIMARY KEY REFERENCES fights ON DELETE CASCADE, done INTEGER, state BLOB
);
CREATE TABLE IF NOT EXISTS steps (
    fight TEXT REFERENCES fights ON DELETE CASCADE, number INTEGER, step BLOB,
    PRIMARY KEY (fight, number)
);
PRAGMA user_version = {VERSION};
"""


class JournalError(TrackerError):
    """The store cannot be read or written. Play goes on."""


@dataclass(frozen=True, slots=True)
class Filed:
    """A fight's file, as it was when last opened or saved."""

    path: Path
    digest: str
    level: bool = True
    """The fight has not changed since."""


@dataclass(frozen=True, slots=True)
class Kept:
    """A fight that can be resumed."""

    id: str
    game: str
    title: str
    status: str
    over: bool
    updated: float
    file: Filed | None


class Journal:
    def __init__(self) -> None:
        self.notice = ""
        """What the GM should be told about opening the store."""
        self._connection: sqlite3.Connection | None = None

    def close(self) -> None:
        if self._connection is not None:
            self._connection.close()
            self._connection = None

    def connect(self) -> sqlite3.Connection:
        """Raises JournalError. A damaged store is set aside, never deleted."""
        if self._connection is None:
            path = home() / "recovery.sqlite"
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                try:
                    self._connection = _open(path)
                except sqlite3.OperationalError:  # Locked, read-only or full, but not damaged.
                    raise
                except sqlite3.DatabaseError:
                    aside = _set_aside(path)
                    self.notice = f"The recovery store was damaged, and is set aside as {aside}."
                    self._connection = _open(path)
            except (OSError, sqlite3.Error) as error:
                raise JournalError(f"The recovery store cannot be opened: {error}.") from error
        return self._connection

    def kept(self) -> list[Kept]:
        """The latest first."""
        columns = "id, game, title, status, over, updated, path, digest, saved"
        try:
            rows = self.connect().execute(f"SELECT {columns} FROM fights ORDER BY updated DESC")
            return [
                Kept(key, game, title, status, bool(over), updated, _filed(*file))
                for key, game, title, status, over, updated, *file in rows
            ]
        except sqlite3.Error as error:
            raise JournalError(f"The recovery store cannot be read: {error}.") from error

    def discard(self, key: str) -> None:
        try:
            with self.connect() as store:
                store.execute("DELETE FROM fights WHERE id = ?", (key,))
        except sqlite3.Error as error:
            raise JournalError(f"The recovery store cannot be written: {error}.") from error

    def resume(self, kept: Kept) -> "Recorder":
        """The fight with its whole history, taken over from any other copy that has it open."""
        try:
            with self.connect() as store:
                writer = _token()
                store.execute("UPDATE fights SET writer = ? WHERE id = ?", (writer, kept.id))
                found = store.execute(
                    "SELECT fights.done, snapshots.done, state FROM fights"
                    " JOIN snapshots ON fight = id WHERE id = ?",
                    (kept.id,),
                ).fetchone()
                query = "SELECT step FROM steps WHERE fight = ? ORDER BY number"
                steps = [Step.parse(step) for (step,) in store.execute(query, (kept.id,))]
            if found is None:
                raise BadInput("It is no longer in the recovery store.")
            done, snapshot_at, state = found
            game = load_game(kept.game)
            fight = Fight(game, read_state(game, state), History(steps, snapshot_at))
            for _ in range(abs(done - snapshot_at)):
                fight.redo() if done > snapshot_at else fight.undo()
        except (sqlite3.Error, ValidationError, BadInput) as error:
            cause = "A step is damaged." if isinstance(error, ValidationError) else error
            raise JournalError(f"Cannot resume {kept.title}. {cause}") from error
        return Recorder(self, fight, kept.id, writer, snapshot_at)


class Recorder:
    """Keeps one fight's journal level with it. Nothing is written until the first change."""

    def __init__(
        self, journal: Journal, fight: Fight, key: str = "", writer: str = "", snapshot_at: int = 0
    ) -> None:
        self.fight = fight
        self.key = key
        self._journal, self._writer, self._snapshot_at = journal, writer, snapshot_at
        self._is_level = bool(key)

    def record(self, event: Event | None, status: str, file: Filed | None) -> None:
        """With no event, only the file has changed. Raises JournalError, and catches up later."""
        if event is None and not self.key:
            return
        was_level, self._is_level = self._is_level, False
        try:
            with self._journal.connect() as store:
                if not self._describe(store, status, file):
                    # New, pruned, or taken over by another copy: go on under an id of our own.
                    self._start(store, file)
                    self._describe(store, status, file)
                    was_level = False
                self._write_history(store, event, was_level)
        except sqlite3.Error as error:
            raise JournalError(f"The recovery store cannot be written: {error}.") from error
        self._is_level = True

    def _start(self, store: sqlite3.Connection, file: Filed | None) -> None:
        if file is not None:  # An earlier record that holds just what the file did is a twin.
            twin = (bytes(file.path), file.digest)
            store.execute("DELETE FROM fights WHERE saved AND path = ? AND digest = ?", twin)
        self.key, self._writer = _token(), _token()
        row = (self.key, self._writer, self.fight.game.id)
        store.execute("INSERT INTO fights (id, writer, game) VALUES (?, ?, ?)", row)

    def _describe(self, store: sqlite3.Connection, status: str, file: Filed | None) -> bool:
        state = self.fight.state
        fight = (state.title, status, state.stage == "over", self.fight.history.done, time.time())
        filed = (bytes(file.path), file.digest, file.level) if file else (None, None, False)
        changed = store.execute(
            "UPDATE fights SET title = ?, status = ?, over = ?, done = ?, updated = ?,"
            " path = ?, digest = ?, saved = ? WHERE id = ? AND writer = ?",
            (*fight, *filed, self.key, self._writer),
        )
        return changed.rowcount == 1

    def _write_history(self, store: sqlite3.Connection, event: Event | None, level: bool) -> None:
        history = self.fight.history
        first = 0 if not level else history.done - 1 if event == "step" else len(history.steps)
        store.execute("DELETE FROM steps WHERE fight = ? AND number >= ?", (self.key, first))
        rows = ((self.key, n, history.steps[n].json) for n in range(first, len(history.steps)))
        store.executemany("INSERT INTO steps VALUES (?, ?, ?)", rows)
        is_far = abs(history.done - self._snapshot_at) > _SNAPSHOT_EVERY
        if not level or first < self._snapshot_at or is_far:
            row = (self.key, history.done, self.fight.state.model_dump_json().encode())
            store.execute("INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?)", row)
            self._snapshot_at = history.done


def _token() -> str:
    return secrets.token_hex(8)


def _filed(path: bytes | None, digest: str, saved: int) -> Filed | None:
    return Filed(Path(os.fsdecode(path)), digest, bool(saved)) if path else None


def _open(path: Path) -> sqlite3.Connection:
    store = sqlite3.connect(path, timeout=2)
    try:
        (version,) = store.execute("PRAGMA user_version").fetchone()
        if version > VERSION:
            raise sqlite3.OperationalError("it was made by a newer Riposte")
        store.execute("PRAGMA journal_mode = WAL")
        store.execute("PRAGMA synchronous = FULL")  # A flat battery must not cost a step.
        store.execute("PRAGMA foreign_keys = ON")
        if version < VERSION:
            store.executescript(_SCHEMA)
        with store:
            stale = time.time() - _KEEP_FINISHED_SECONDS
            store.execute("DELETE FROM fights WHERE over AND updated < ?", (stale,))
    except sqlite3.Error:
        store.close()
        raise
    return store


def _set_aside(path: Path) -> Path:
    aside = path.with_name(f"recovery-damaged-{_token()}.sqlite")
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{path}{suffix}")).exists():
            part.replace(f"{aside}{suffix}")
    return aside
