"""A released column name is public: it is read and written for good, whatever the labels say."""

import json
from pathlib import Path

import pytest
from msgspec.structs import replace

from tracker.games import load_game
from tracker.importers.columns import OWN, Columns
from tracker.importers.sheet_draft import Draft

RELEASED = json.loads(Path(__file__).with_name("released_columns.json").read_text("utf-8"))


def columns_of(game_id):
    game = load_game(game_id)
    return Columns(Draft.blank(game, game.blank))


@pytest.mark.parametrize("reworded", [False, True])
@pytest.mark.parametrize("game_id", RELEASED)
def test_each_released_name_still_heads_its_field(game_id, reworded):
    columns, released = columns_of(game_id), RELEASED[game_id]
    if reworded:
        columns.sheet = [replace(each, label=f"New {each.label}") for each in columns.sheet]
    fields = columns.read([*released])
    assert [each and each.id for each in fields] == [*released.values()]
    assert [*map(columns.heading, fields)] == [*released]


def test_a_reworded_label_is_read_too():
    columns = columns_of("stances")
    columns.sheet = [replace(each, label=f"New {each.label}") for each in columns.sheet]
    assert [each.id for each in columns.read(["new hits"])] == ["hits"]


def test_the_columns_of_every_game():
    names = ["name", "side", "count", "notes", "player", "hidden", "cover name"]
    assert [*map(columns_of("stances").heading, OWN)] == names
