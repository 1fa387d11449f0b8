import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from tracker.cli import main
from tracker.forecast.automatic import play
from tracker.games import game_ids
from tracker.storage import files
from tracker.storage.schema import schema

RELEASED = Path(__file__).parent / "format-1"


@pytest.fixture(scope="module")
def validator():
    return Draft202012Validator(schema())


def test_the_command_prints_a_valid_schema(capsys):
    assert main(["schema"]) == 0
    printed = json.loads(capsys.readouterr().out)
    Draft202012Validator.check_schema(printed)
    assert printed["properties"]["game"]["enum"] == game_ids()


def test_saved_fights_fit_it(validator, example):
    play(example, 6)
    validator.validate(json.loads(files.encode(example)))
    for released in RELEASED.glob(f"{example.game.id}.riposte"):
        validator.validate(json.loads(released.read_bytes()))


@pytest.mark.parametrize(
    "change",
    [
        lambda fight: fight.update(format=3),
        lambda fight: fight.update(game="gurps"),
        lambda fight: fight["state"]["combatants"][0]["condition"].update(hits="many"),
        lambda fight: fight["state"]["combatants"][0].update(mood=1),
        lambda fight: fight["steps"][0].pop("name"),
    ],
    ids=["newer", "another game’s state", "wrong type", "unknown field", "nameless step"],
)
def test_what_the_app_would_refuse_does_not(validator, change):
    document = json.loads((RELEASED / "stances.riposte").read_bytes())
    change(document)
    assert not validator.is_valid(document)
