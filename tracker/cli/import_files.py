"""`riposte import`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from tracker.cli.common import add_output, save, spare, warn
from tracker.engine.errors import BadInput
from tracker.games import game_ids, load_game
from tracker.importers import sources
from tracker.storage import packs


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("sources", nargs="+", type=Path, metavar="SOURCE")
    add_output(parser)
    parser.add_argument("--game", choices=game_ids(), metavar="GAME", help="needed for CSV")


def run(options: Namespace) -> None:
    wanted = load_game(options.game) if options.game else None
    try:
        game = wanted or sources.read_file(options.sources[0]).game
        fight = packs.fresh_fight(game)
        found = [sources.read_file(path, game, fight.state) for path in options.sources]
    except sources.GameNeeded as error:
        raise BadInput(f"{error} Add --game GAME.") from error
    if (other := sources.game_of(found)) is not game:
        raise BadInput(f"{found[0].name} is for {other.name}, not {game.name}.")
    for path in options.sources:
        spare(path, options.output)
    fight.do(sources.add_all(fight.state, found, fight.state.sides[0].name))
    save(fight, options.output)
    for source in found:
        for warning in source.warnings:
            warn(f"{source.name}: {warning}")
