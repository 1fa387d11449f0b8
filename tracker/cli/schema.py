"""`riposte schema`."""

import json
from argparse import ArgumentParser, Namespace

from tracker.storage.schema import schema


def declare(parser: ArgumentParser) -> None:
    """It takes no arguments."""


def run(options: Namespace) -> None:
    print(json.dumps(schema(), indent=2, ensure_ascii=False))
