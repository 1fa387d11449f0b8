"""`riposte`, with no command: the window."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from tracker.cli.common import spare
from tracker.games import game_ids
from tracker.storage import files


def declare(parser: ArgumentParser) -> None:
    opens = parser.add_mutually_exclusive_group()
    opens.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a saved fight")
    opens.add_argument("--example", choices=game_ids(), metavar="GAME", help=", ".join(game_ids()))
    parser.add_argument("--screenshot", type=Path, metavar="PNG", help="save a picture and exit")


def run(options: Namespace) -> int | None:
    fight = files.load(options.file) if options.file else None
    spare(options.file, options.screenshot)
    from tracker.ui import app

    if options.screenshot is None:
        return app.run_window(fight, options.file, options.example)
    app.take_screenshot(fight, options.file, options.example, options.screenshot)
    return None
