"""Takes turns with other running copies over whatever is read, changed and written back."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from typing import Literal

from tracker.engine.errors import BadInput
from tracker.storage.home import home

_WAIT_SECONDS = 5.0


@contextmanager
def locked(what: Literal["fights", "roster", "preferences", "recovery"]) -> Iterator[None]:
    """Raises BadInput if another copy never lets go. Not re-entrant.

    The lock is SQLite's, on an empty file: it works on every platform, and dies with its process.
    """
    with ExitStack() as held:
        try:
            folder = home() / "locks"
            folder.mkdir(parents=True, exist_ok=True)
            lock = held.enter_context(closing(sqlite3.connect(folder / what, _WAIT_SECONDS)))
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except (OSError, sqlite3.Error) as error:
            # Any other failure is the data folder's, and must not stop a fight being saved.
            if getattr(error, "sqlite_errorcode", 0) == sqlite3.SQLITE_BUSY:
                raise BadInput(f"Another Riposte is busy with the {what}. Try again.") from error
        yield
