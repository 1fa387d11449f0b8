"""A bundled row that is played needs a test that names it. The rest are marked as reminders."""

import ast
from pathlib import Path

from tests.games.savage_worlds.helpers import TABLES

FOLDER = Path(__file__).parents[1]
REMINDERS = {"Danger Sense", "Natural Leader", "Flight", "Aquatic", "Burrow"}


def named_in_cases():
    """The strings in tests, their parameters and their set-ups. A bare list of rows is no case."""
    files = (path for path in FOLDER.rglob("test_*.py") if path.parent.name != "importing")
    return {
        node.value
        for path in files
        for case in ast.parse(path.read_bytes()).body
        if isinstance(case, ast.FunctionDef)
        for node in ast.walk(case)
        if isinstance(node, ast.Constant)
    }


def test_only_the_reminders_are_not_played():
    rows = (*TABLES.features, *TABLES.powers, *TABLES.hazards)
    assert {row.name for row in rows if not row.is_played} == REMINDERS


def test_every_other_row_has_a_case():
    named = named_in_cases() | REMINDERS
    rows = (*TABLES.powers, *TABLES.hazards, *TABLES.weapons, *TABLES.armour, *TABLES.shields)
    missing = [row.name for row in rows if row.name not in named]
    missing += [row.name for row in TABLES.features if not {row.name, row.key or row.name} & named]
    assert missing == []
