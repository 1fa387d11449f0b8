"""The `riposte` command. Qt is imported only by the commands that draw."""

import argparse
import io
import json
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from tracker.engine import plain_text
from tracker.engine.errors import BadInput, TrackerError
from tracker.engine.fight import Fight
from tracker.engine.new_fights import example_fight
from tracker.engine.text import one_line
from tracker.forecast.automatic import play
from tracker.games import game_ids, load_game
from tracker.importers import sources
from tracker.storage import files, packs
from tracker.storage.safe_write import write_safely

Command = Callable[[argparse.Namespace], int | None]


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {one_line(message)} (see {self.prog} --help)\n")


def main(arguments: Sequence[str] | None = None) -> int:
    """Returns the exit status: 0, or 1 after one line on stderr. Bad usage exits with 2."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    words = list(sys.argv[1:] if arguments is None else arguments)
    parser = _command_parser() if words[:1] and words[0] in _COMMANDS else _window_parser()
    options, extra = parser.parse_known_args(words)
    if extra and options.command is _window and options.file and not options.file.exists():
        parser.error(f"“{options.file}” is not a command: {', '.join(_COMMANDS)}")
    if extra:
        parser.error(f"unrecognized arguments: {' '.join(extra)}")
    try:
        status: int | None = options.command(options)
        sys.stdout.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # As with `| head`.
        return 1
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        known = isinstance(error, TrackerError)
        cause = str(error) if known else f"{type(error).__name__}: {error}"
        print(f"riposte: {one_line(cause)}", file=sys.stderr)
        return 1
    return status or 0


def _window(options: argparse.Namespace) -> int | None:
    fight = files.load(options.file) if options.file else None
    _spare(options.file, options.screenshot)
    from tracker.ui import app

    if options.screenshot is None:
        return app.run_window(fight, options.file, options.example)
    app.take_screenshot(fight, options.file, options.example, options.screenshot)
    return None


def _example(options: argparse.Namespace) -> None:
    _save(example_fight(load_game(options.game), options.combatants), options.output)


def _show(options: argparse.Namespace) -> None:
    fight = files.load(options.file)
    if options.json:
        data = {"format": files.FORMAT, **plain_text.as_data(fight)}
        print(json.dumps(data, indent=2, ensure_ascii=False))
    else:
        print(plain_text.as_text(fight), end="")


def _spare(read: Path | None, written: Path | None) -> None:
    if read and written and written.exists() and written.samefile(read):
        raise BadInput(f"{written} is the file being read. Name another to write.")


def _print(options: argparse.Namespace) -> None:
    fight = files.load(options.file)
    _spare(options.file, options.output)
    from tracker.drawing.application import application
    from tracker.printing.layouts import lay_out
    from tracker.printing.output import pdf_bytes
    from tracker.printing.pages import PAPERS, local_paper

    application(offscreen=True)
    paper = PAPERS[options.paper or local_paper()]
    pages = lay_out(fight.game, fight.state, paper, options.layout)
    write_safely(options.output, pdf_bytes(pages, paper, fight.state.title))


def _import(options: argparse.Namespace) -> None:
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
        _spare(path, options.output)
    fight.do(sources.add_all(fight.state, found, fight.state.sides[0].name))
    _save(fight, options.output)
    for source in found:
        for warning in source.warnings:
            print(f"riposte: {one_line(f'{source.name}: {warning}')}", file=sys.stderr)


def _play(options: argparse.Namespace) -> None:
    fight = files.load(options.file)
    if options.seed is not None:
        fight = Fight(fight.game, fight.state.change(seed=options.seed), fight.history)
    play(fight, options.steps)
    _save(fight, options.output)


def _save(fight: Fight, path: Path) -> None:
    files.save(fight, path)
    if fight.notice:
        print(f"riposte: {fight.notice}", file=sys.stderr)


_COMMANDS: dict[str, tuple[Command, str]] = {
    "example": (_example, "write a game's example fight"),
    "show": (_show, "list the order of play and every card"),
    "print": (_print, "print a fight to PDF"),
    "import": (_import, "make a fight of character files"),
    "play": (_play, "play everyone automatically"),
}


def _count(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) <= 19):
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 0 up")
    return int(text)


def _window_parser() -> argparse.ArgumentParser:
    listed = "\n".join(f"  riposte {name:9} {text}" for name, (_, text) in _COMMANDS.items())
    parser = _Parser(
        prog="riposte",
        description="Open the combat tracker's window.",
        epilog=f"other commands, each with its own --help:\n{listed}",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    opens = parser.add_mutually_exclusive_group()
    opens.add_argument("file", nargs="?", type=Path, metavar="FILE", help="a saved fight")
    opens.add_argument("--example", choices=game_ids(), metavar="GAME", help=", ".join(game_ids()))
    parser.add_argument("--screenshot", type=Path, metavar="PNG", help="save a picture and exit")
    parser.set_defaults(command=_window)
    return parser


def _command_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="riposte")
    subparsers, of = parser.add_subparsers(), {}
    for name, (command, text) in _COMMANDS.items():
        of[name] = subparsers.add_parser(name, description=text)
        of[name].set_defaults(command=command)
    of["example"].add_argument(
        "game", choices=game_ids(), metavar="GAME", help=", ".join(game_ids())
    )
    for name in ("show", "print", "play"):
        of[name].add_argument("file", type=Path, metavar="FILE", help="a saved fight")
    for name, kind in (("example", "FILE"), ("print", "PDF"), ("import", "FILE"), ("play", "FILE")):
        of[name].add_argument(
            "-o", "--output", type=Path, required=True, metavar=kind, help="what to write"
        )
    of["example"].add_argument("--combatants", type=_count, metavar="N", help="fill it up to N")
    of["import"].add_argument("sources", nargs="+", type=Path, metavar="SOURCE")
    of["import"].add_argument("--game", choices=game_ids(), metavar="GAME", help="needed for CSV")
    of["show"].add_argument("--json", action="store_true", help="for programs")
    of["print"].add_argument("--layout", choices=["sheets", "cards", "roster"], default="sheets")
    of["print"].add_argument("--paper", choices=["a4", "letter"], help="by default, the locale's")
    of["play"].add_argument("--steps", type=_count, metavar="N", help="stop after N steps")
    of["play"].add_argument("--seed", type=_count, metavar="S", help="in place of the fight's own")
    return parser
