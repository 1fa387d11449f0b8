"""`riposte example`."""

from argparse import ArgumentParser, Namespace

from tracker.cli.common import add_example_name, add_output, count, save
from tracker.engine.gm.new_fights import example_fight
from tracker.games import game_ids, load_game


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("game", choices=game_ids(), metavar="GAME", help=", ".join(game_ids()))
    add_output(parser)
    add_example_name(parser)
    parser.add_argument("--combatants", type=count, metavar="N", help="fill it up to N")


def run(options: Namespace) -> None:
    fight = example_fight(load_game(options.game), options.combatants, options.name)
    save(fight, options.output)
