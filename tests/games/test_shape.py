"""Every game has the same parts under the same names, so that one is a guide to the others."""

import ast
from pathlib import Path

import pytest

GAMES = Path(__file__).parents[2] / "tracker" / "games"
PARTS = {
    *("game", "automatic", "odds", "starters", "forms", "views"),
    *("gm", "actions", "abilities", "turns", "attack", "rules", "model"),
}
OPTIONAL = {"house", "adventure", "importing"}
FILES = {
    "odds": {"calculators"},
    "forms": {"sheet_form", "condition_form", "settings_form", "content_forms"},
    "views": {"card", "timeline_view", "printed_sheet", "attacks"},
    "gm": {"rulings", "corrections"},
    "actions": {"maneuvers"},
    "turns": {"timeline"},
    "attack": {"declare", "plan", "resolve"},
    "abilities": {"vocabulary"},
    "rules": {"rolls", "pools", "conditions", "health"},
    "model": {"sheet", "validation"},
}

every_game = pytest.mark.parametrize(
    "game", sorted(path.parent for path in GAMES.glob("*/game.py")), ids=lambda path: path.name
)


def modules_in(folder):
    files = {path.stem for path in folder.glob("*.py")} - {"__init__"}
    return files | {path.parent.name for path in folder.glob("*/__init__.py")}


@every_game
def test_a_game_has_the_common_parts_and_no_others(game):
    assert modules_in(game) - OPTIONAL == PARTS


@every_game
def test_a_part_that_is_a_folder_has_the_common_files(game):
    folders = [game / part for part in FILES if not (game / f"{part}.py").exists()]
    missing = [f"{f.name}/{name}.py" for f in folders for name in FILES[f.name] - modules_in(f)]
    assert not missing


@every_game
def test_each_init_file_says_what_its_folder_is_for_and_does_nothing(game):
    for path in game.rglob("__init__.py"):
        module = ast.parse(path.read_text(encoding="utf-8"))
        assert ast.get_docstring(module), path
        assert len(module.body) == 1, path
