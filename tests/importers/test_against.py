"""`riposte import --against`."""

import pytest

from tracker.cli import main
from tracker.forecast.automatic import play
from tracker.games import game_ids
from tracker.storage import files


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(words, game="stances", **tables):
        for name, text in tables.items():
            (tmp_path / name).write_text(text)
        return main(["import", "--game", game, "-o", "out.riposte", *words.split()])

    return call


def cast(tmp_path):
    state = files.load(tmp_path / "out.riposte").state
    return [(each.name, each.side, each.player) for each in state.combatants]


@pytest.mark.parametrize("game", game_ids())
def test_the_foes_are_the_gms_and_the_fight_can_be_played(run, tmp_path, game):
    assert run("a --against b c", game, a="name\nAnn", b="name\nBob", c="name\nCy") == 0
    foes = [("Bob", "Foes", False), ("Cy", "Foes", False)]
    assert cast(tmp_path) == [("Ann", "Heroes", True), *foes]
    fight = files.load(tmp_path / "out.riposte")
    play(fight, 4)
    assert fight.state.round >= 1


def test_without_it_everyone_is_on_the_first_side(run, tmp_path):
    assert run("a b", a="name\nAnn", b="name\nBob") == 0
    assert cast(tmp_path) == [("Ann", "Heroes", True), ("Bob", "Heroes", True)]


@pytest.mark.parametrize(
    ("words", "wild_cards"), [("a --against b", [True, True, False]), ("a b", [False, True, False])]
)
def test_those_known_to_be_players_are_wild_cards(run, tmp_path, words, wild_cards):
    assert run(words, "savage-worlds", a="name,player\nAnn,\nAl,yes", b="name\nBob") == 0
    state = files.load(tmp_path / "out.riposte").state
    assert [each.sheet.wild_card for each in state.combatants] == wild_cards


def test_a_foe_keeps_a_side_that_the_file_names_unless_it_is_the_partys(run, tmp_path, capsys):
    tables = {"b": "name,side,player\nBob,heroes,yes", "c": "name,side\nCy,Wolves"}
    assert run("a --against b --against c", a="name\nAnn", **tables) == 0
    assert cast(tmp_path)[1:] == [("Bob", "Foes", False), ("Cy", "Wolves", False)]
    assert capsys.readouterr().err == "riposte: b: Bob: Put on Foes, though the file says heroes.\n"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("a --against missing", "missing"),
        ("b --against a", "no opponent"),
        ("a --against b -o b", "is the file being read"),
    ],
)
def test_a_slip_writes_nothing(run, tmp_path, capsys, words, cause):
    assert run(words, a="name\nAnn", b="name,side\nBob,Foes") == 1
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "out.riposte").exists()
    assert (tmp_path / "b").read_text() == "name,side\nBob,Foes"
