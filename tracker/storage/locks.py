"""Takes turns with other running copies over whatever is read, changed and written back."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Literal

from tracker.engine.errors import BadInput
from tracker.storage.home import home

_WAIT_SECONDS = 5.0


@contextmanager
def locked(what: Literal["fights", "roster", "preferences", "recovery"]) -> Iterator[None]:
    """Raises BadInput if another copy never lets go. Not re-entrant; it dies with its process."""
    from filelock import FileLock, Timeout  # Here, since it would slow the launch.

    with ExitStack() as held:
        # A fault of the data folder's must not stop a fight being saved elsewhere.
        with suppress(OSError):
            try:
                held.enter_context(FileLock(home() / "locks" / what, timeout=_WAIT_SECONDS))
            except Timeout as error:
                raise BadInput(f"Another Riposte is busy with the {what}. Try again.") from error
        yield
