import json

import pytest

from tracker.engine.errors import BadInput
from tracker.engine.new_fights import example_fight
from tracker.forecast.automatic import play
from tracker.games.stances import GAME
from tracker.storage import files


@pytest.fixture
def fight():
    fight = example_fight(GAME)
    play(fight, steps=6)
    fight.undo()
    return fight


def edited(fight, path, value):
    document = holder = json.loads(files.encode(fight))
    *steps, last = [int(step) if step.isdigit() else step for step in path.split(".")]
    for step in steps:
        holder = holder[step]
    holder[last] = value
    return json.dumps(document).encode()


def test_undo_and_redo_survive_saving(fight, tmp_path):
    files.save(fight, tmp_path / "a.riposte")
    opened = files.load(tmp_path / "a.riposte")
    for each in (fight, opened):
        each.redo()
    assert opened.state == fight.state
    assert opened.history == fight.history
    assert [path.name for path in tmp_path.iterdir()] == ["a.riposte"]


def test_a_file_that_has_been_through_an_editor_opens_the_same(fight):
    text = json.dumps(json.loads(files.encode(fight)), indent=4, sort_keys=True)
    opened = files.decode(text.replace("\n", "\r\n").encode("utf-8-sig"))
    assert list(opened.history.newest_first()) == list(fight.history.newest_first())
    for each in (fight, opened):
        each.undo()
    assert opened.state == fight.state


@pytest.mark.parametrize(
    ("path", "value", "cause"),
    [
        ("format", 2, r"newer Riposte \(format 2"),
        ("format", True, "no format number"),
        ("game", "chess", "no game “chess”"),
        ("mood", 1, "“mood” is not a field"),
        ("done", 99, "“done” is 99"),
        ("state.mood", 1, "state.mood is not a field"),
        ("state.round", "3", "state.round should be a valid integer"),
        ("state.round", 0, "the round is 0"),
        ("state.active", "c99", "“c99”, is not in the fight"),
        ("state.combatants.1.id", "c1", "Two combatants have the id “c1”"),
        ("state.combatants.2.name", "", r"combatants\[2\].name cannot be empty"),
        ("state.combatants.2.name", "x" * 201, "at most 200 characters"),
        ("state.combatants.2.name", "\ud800", "broken text"),
        ("state.combatants.0.side", "Nobody", "“Nobody”, that the fight lacks"),
        ("state.combatants.0.condition.hits", -1, r"\[0\].condition.hits should be greater"),
        ("state.combatants.0.condition.stance", "air", "needs the stance “air”"),
        ("state.facts", {"engaged:c1:c99": True}, "names nobody"),
        ("steps.1.log.0.round", "one", r"steps\[1\].log\[0\].round"),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_tf_12_a_damaged_or_newer_file_is_refused_with_the_place(fight, path, value, cause):
    with pytest.raises(BadInput, match=cause):
        files.decode(edited(fight, path, value))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"%PDF-1.4\n\xe2\xe3", "byte 9 is not UTF-8"),
        (b"name,side\n", "line 1, column 1"),
        (b"[1, 2]", "no format number"),
        (b"[" * 100_000, "too deeply"),
    ],
    ids=["empty", "pdf", "csv", "list", "deep"],
)
def test_a_foreign_file_is_refused(tmp_path, data, cause):
    (tmp_path / "x.riposte").write_bytes(data)
    with pytest.raises(BadInput, match=rf"Cannot open .*x\.riposte.*{cause}"):
        files.load(tmp_path / "x.riposte")


def test_a_damaged_history_is_found_out_without_harming_the_fight(fight):
    opened = files.decode(edited(fight, "steps.5.delta", {"combatants": {"77": {}}}))
    with pytest.raises(BadInput, match="history of “Attack” is damaged"):
        opened.undo()
    assert opened.state == fight.state


def test_near_the_size_limit_history_is_shed_so_that_the_file_still_opens(fight, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILE_BYTES", len(files.encode(fight)) - 800)
    opened = files.decode(files.encode(fight))
    assert opened.state == fight.state
    assert opened.history.to_undo is not None
    assert not opened.history.steps[0].undoable
    assert "oldest history" in fight.notice
