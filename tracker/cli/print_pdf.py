"""`riposte print`."""

from argparse import ArgumentParser, Namespace

from tracker.cli.common import add_file, add_output, spare
from tracker.storage import files
from tracker.storage.safe_write import write_safely


def declare(parser: ArgumentParser) -> None:
    add_file(parser)
    add_output(parser, "PDF")
    parser.add_argument("--layout", choices=["sheets", "cards", "roster"], default="sheets")
    parser.add_argument("--paper", choices=["a4", "letter"], help="by default, the locale's")


def run(options: Namespace) -> None:
    fight = files.load(options.file)
    spare(options.file, options.output)
    from tracker.drawing.application import application
    from tracker.printing.layouts import lay_out
    from tracker.printing.output import pdf_bytes
    from tracker.printing.pages import PAPERS, local_paper

    application(offscreen=True)
    paper = PAPERS[options.paper or local_paper()]
    pages = lay_out(fight.game, fight.state, paper, options.layout)
    write_safely(options.output, pdf_bytes(pages, paper, fight.state.title))
