"""The files in format-1 were written once and are never regenerated: every version opens them."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.random_play import check_forms, check_views
from tracker.cli import main
from tracker.engine.gm import bench
from tracker.forecast.automatic import play
from tracker.storage import files, library, packs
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
    whole = stored(f"{game}.riposte")
    assert is_within(whole["state"], fight.state.model_dump(mode="json"))
    steps = [step.read().model_dump(mode="json") for step in fight.history.steps]
    assert is_within(whole["steps"], steps)
    check_views(fight.game, fight.state)
    check_forms(fight.game, fight.state)
    while fight.history.to_undo:
        fight.undo()
    assert fight.state.stage == "setup"
    while fight.history.to_redo:
        fight.redo()
    (absent,) = fight.state.bench
    fight.do(bench.bring_back(absent.id), automatic=True)
    play(fight)
    assert fight.state.stage == "over"


@every_game
def test_a_roster_and_a_pack_open_whole(game, tmp_path):
    for kind, module in (("roster", library), ("pack", packs)):
        name = f"{game}-{kind}.json"
        module.export(module.decode((FOLDER / name).read_bytes()), tmp_path / name)
        assert is_within(stored(name) | {"format": 2}, json.loads((tmp_path / name).read_bytes()))


@every_game
def test_the_recovery_store_resumes_whole_and_plays_on(journals, home, game):
    home.mkdir()
    shutil.copy(FOLDER / "recovery.sqlite", home)
    journal, saved = journals(), files.load(FOLDER / f"{game}.riposte")
    kept = next(each for each in journal.kept() if each.game == game)
    opened = OpenFight.resume(journal, kept)
    assert (opened.fight.state, opened.fight.history) == (saved.state, saved.history)
    assert opened.path == (Path("fights/toll-bridge.riposte") if game == "stances" else None)
    play(opened.fight, 2)
    assert (opened.warning, opened.fight.notice, len(journal.kept())) == ("", "", 5)


def test_show_gives_the_files_own_format_and_a_save_writes_the_latest(tmp_path, capsys):
    files.save(files.load(FOLDER / "gurps.riposte"), tmp_path / "again.riposte")
    for path, number in ((FOLDER / "gurps.riposte", 1), (tmp_path / "again.riposte", 2)):
        assert main(["show", str(path), "--json"]) == 0
        assert json.loads(capsys.readouterr().out)["format"] == number


def test_the_recovery_store_is_upgraded_in_place_by_the_first_step_written(journals, home):
    def version():
        with closing(sqlite3.connect(home / "recovery.sqlite")) as store:
            return store.execute("PRAGMA user_version").fetchone()[0]

    home.mkdir()
    shutil.copy(FOLDER / "recovery.sqlite", home)
    journal = journals()
    opened = OpenFight.resume(journal, journal.kept()[0])
    assert version() == 1
    opened.fight.undo()
    assert version() == 2
    opened.fight.redo()
    reader = journals()
    assert len(reader.kept()) == 5
    for kept in reader.kept():
        fight, saved = reader.resume(kept).fight, files.load(FOLDER / f"{kept.game}.riposte")
        assert (fight.state, fight.history) == (saved.state, saved.history)
    assert not list(home.glob("recovery-damaged-*"))
