"""Reading a file within the size limit, and writing one so that a failure leaves the last."""

import os
import secrets
import stat
from contextlib import suppress
from pathlib import Path

from tracker.engine.errors import BadInput
from tracker.engine.limits import MAX_FILE_BYTES

TOO_LARGE = f"larger than the limit of {MAX_FILE_BYTES // 2**20} MB"


def read_limited(path: Path) -> bytes:
    """Raises BadInput."""
    try:
        if path.exists() and not path.is_file():
            raise BadInput(f"Cannot open {path}: it is not a file.")
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise BadInput(f"Cannot open {path}: {_reason(error)}.") from error
    if len(data) > MAX_FILE_BYTES:
        raise BadInput(f"Cannot open {path}: it is {TOO_LARGE}.")
    return data


def write_safely(path: Path, data: bytes) -> None:
    """Raises BadInput. Not QSaveFile: after a short write it can commit the stump."""
    try:
        target = Path(os.path.realpath(path))  # Write through a link rather than replace it.
        if target.exists() and not target.is_file():
            raise BadInput(f"Cannot write {path}: it is not a file.")
        _replace(target, data)
    except (OSError, ValueError) as error:
        raise BadInput(f"Cannot write {path}: {_reason(error)}.") from error
    # The file is in place; Windows and some network drives cannot sync a folder.
    with suppress(OSError):
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _replace(target: Path, data: bytes) -> None:
    temporary = target.with_name(f".riposte-{secrets.token_hex(6)}.tmp")
    try:
        with temporary.open("xb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):
            temporary.chmod(stat.S_IMODE(target.stat().st_mode))
        temporary.replace(target)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise


def _reason(error: Exception) -> str:
    text = getattr(error, "strerror", None) or str(error)
    return text[:1].lower() + text[1:]
