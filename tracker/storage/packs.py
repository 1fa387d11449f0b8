"""Packs: a game's tables as one GM plays them, under a name. A fight takes its own copy."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from tracker.engine import soundness
from tracker.engine.errors import BadInput
from tracker.engine.game import AnyGame
from tracker.engine.model import Frozen, Name, with_value
from tracker.games import load_game
from tracker.storage import preferences, shared_files
from tracker.storage.home import home
from tracker.storage.safe_write import read_limited


class _Stored(shared_files.Header):
    kind: Literal["riposte-pack"] = "riposte-pack"
    name: Name = "House rules"
    tables: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Pack:
    game: AnyGame
    name: str
    tables: Frozen


def _folder(game: AnyGame) -> Path:
    return home() / "packs" / game.id


def _path(game: AnyGame, name: str) -> Path:
    """Not the name itself, which a file system may not take."""
    key = name.strip().casefold().encode(errors="replace")
    return _folder(game) / f"{hashlib.sha256(key).hexdigest()[:16]}.json"


def listed(game: AnyGame) -> tuple[list[Pack], list[str]]:
    """The packs, and a message for each file that cannot be read."""
    packs, problems = [], []
    for path in sorted(_folder(game).glob("*.json")):
        try:
            packs.append(_load(game, path))
        except BadInput as error:
            problems.append(str(error))
    return sorted(packs, key=lambda pack: pack.name.casefold()), problems


def _load(game: AnyGame, path: Path) -> Pack:
    try:
        pack = decode(read_limited(path))
        if pack.game is not game:
            raise BadInput(f"It is for {pack.game.name}.")
    except BadInput as error:
        raise BadInput(f"Cannot read the pack in {path}. {error}") from error
    return pack


def named(game: AnyGame, name: str) -> Pack | None:
    """Raises BadInput if it is there but cannot be read."""
    path = _path(game, name)
    return _load(game, path) if path.exists() else None


def keep(pack: Pack) -> None:
    """In place of any of the same name that can be read. Raises BadInput."""
    named(pack.game, pack.name)
    export(pack, _path(pack.game, pack.name))


def delete(pack: Pack) -> None:
    try:
        _path(pack.game, pack.name).unlink(missing_ok=True)
    except OSError as error:
        raise BadInput(f"Cannot delete {pack.name}: {error.strerror}.") from error


def export(pack: Pack, path: Path) -> None:
    stored = _Stored(game=pack.game.id, tables=pack.tables.model_dump(mode="json"))
    shared_files.write(path, with_value(stored, "name", pack.name))


def decode(text: str | bytes) -> Pack:
    """Raises BadInput."""
    stored = shared_files.parse(_Stored, text)
    game = load_game(stored.game)
    tables = shared_files.checked(type(game.blank.tables), stored.tables, "tables")
    soundness.check(game, game.blank.change(tables=tables))
    return Pack(game, stored.name, tables)


def usual(game: AnyGame) -> Pack | None:
    """The one that new fights start with. Raises BadInput."""
    name = preferences.read().packs.get(game.id)
    return named(game, name) if name else None


def make_usual(game: AnyGame, name: str) -> None:
    """An empty name goes back to the bundled tables."""
    preferences.update(packs={**preferences.read().packs, game.id: name})
