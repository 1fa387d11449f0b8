"""The files in format-1 were written once and are never regenerated: every version opens them."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.random_play import check_forms, check_views
from tracker.forecast.automatic import play
from tracker.storage import files, library, packs
from tracker.storage.journal import Journal
from tracker.storage.open_fight import OpenFight

FOLDER = Path(__file__).parent / "format-1"
every_game = pytest.mark.parametrize(
    "game", ["fading-suns", "gurps", "savage-worlds", "stances", "world-of-darkness"]
)


def is_within(stored, loaded):
    """A later version may add fields, but loses and changes none."""
    if isinstance(stored, dict):
        return all(key in loaded and is_within(item, loaded[key]) for key, item in stored.items())
    if isinstance(stored, list):
        return len(stored) == len(loaded) and all(map(is_within, stored, loaded))
    return stored == loaded


def stored(name):
    return json.loads((FOLDER / name).read_bytes())


@every_game
def test_a_fight_opens_whole_undoes_to_its_start_and_plays_on(game):
    fight = files.load(FOLDER / f"{game}.riposte")
    assert is_within(stored(f"{game}.riposte")["state"], fight.state.model_dump(mode="json"))
    check_views(fight.game, fight.state)
    check_forms(fight.game, fight.state)
    while fight.history.to_undo:
        fight.undo()
    assert fight.state.stage == "setup"
    while fight.history.to_redo:
        fight.redo()
    play(fight)
    assert fight.state.stage == "over"


@every_game
def test_a_roster_and_a_pack_open_whole(game, tmp_path):
    for kind, module in (("roster", library), ("pack", packs)):
        name = f"{game}-{kind}.json"
        module.export(module.decode((FOLDER / name).read_bytes()), tmp_path / name)
        assert is_within(stored(name), json.loads((tmp_path / name).read_bytes()))


def test_the_recovery_store_resumes(home):
    home.mkdir()
    shutil.copy(FOLDER / "recovery.sqlite", home)
    with closing(Journal()) as journal:
        (kept,) = journal.kept()
        resumed = OpenFight.resume(journal, kept).fight
    assert resumed.state == files.load(FOLDER / "stances.riposte").state
