"""The games. Each is a folder here with a folder of resources, imported only when played."""

from functools import cache
from importlib import import_module

from msgspec import Struct

from tracker.engine.errors import BadInput
from tracker.engine.game import AnyGame
from tracker.engine.resources import ROOT, read_toml
from tracker.engine.text import quoted


class Listing(Struct, frozen=True):
    id: str
    name: str
    blurb: str


@cache
def listings() -> tuple[Listing, ...]:
    ids = (path.parent.name for path in ROOT.glob("*/game.toml"))
    found = (Listing(game_id, **read_toml(game_id, "game")) for game_id in ids)
    return tuple(sorted(found, key=lambda listing: listing.name))


def game_ids() -> list[str]:
    return [listing.id for listing in listings()]


def load_game(game_id: str) -> AnyGame:
    if game_id not in game_ids():
        raise BadInput(f"There is no game {quoted(game_id)}. Known: {', '.join(game_ids())}.")
    game: AnyGame = import_module(f"{__name__}.{game_id.replace('-', '_')}.game").GAME
    return game
