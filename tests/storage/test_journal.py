from random import Random

import pytest

from tracker.engine import roster
from tracker.engine.actions import NEXT
from tracker.engine.new_fights import example_fight
from tracker.games.stances import GAME
from tracker.storage import files
from tracker.storage import journal as journal_module
from tracker.storage.journal import Journal
from tracker.storage.open_fight import ChangedOnDisk, OpenFight, is_on_disk


@pytest.fixture
def journals():
    """Each call is another running copy of the app."""
    made = []
    yield lambda: made.append(Journal()) or made[-1]
    for journal in made:
        journal.close()


def resumed(journal):
    return OpenFight.resume(journal, journal.kept()[0])


def test_tf_13_a_removal_can_be_undone_after_a_restart(journals):
    fight = OpenFight.new(journals(), example_fight(GAME)).fight
    fight.do(roster.remove("c2"))
    back = resumed(journals()).fight
    assert back.state == fight.state
    back.undo()
    assert back.state["c2"].name == "Old Veteran"


def test_the_journal_is_level_after_any_mix_of_steps_undo_and_redo(journals, monkeypatch):
    monkeypatch.setattr(journal_module, "_SNAPSHOT_EVERY", 3)
    dice, opened = Random(1), OpenFight.new(journals(), example_fight(GAME))
    opened.fight.do(NEXT)
    reader = journals()
    for _ in range(80):
        fight = opened.fight
        dice.choice([fight.undo, fight.undo, fight.redo, lambda f=fight: f.do(NEXT)] * 2)()
        opened = resumed(reader)
        assert (opened.fight.state, opened.fight.history) == (fight.state, fight.history)
    assert len(reader.kept()) == 1


def test_a_fight_that_was_only_looked_at_is_not_kept(journals):
    OpenFight.new(journals(), example_fight(GAME))
    assert journals().kept() == []


def test_two_copies_playing_the_same_fight_each_keep_their_own(journals):
    first = OpenFight.new(journals(), example_fight(GAME)).fight
    first.do(NEXT)
    second = resumed(journals()).fight
    second.do(roster.remove("c8"))
    first.do(NEXT)
    reader = journals()
    states = [OpenFight.resume(reader, kept).fight.state for kept in reader.kept()]
    assert states == [first.state, second.state]


def test_a_damaged_store_is_set_aside_and_reported(journals, home):
    home.mkdir()
    (home / "recovery.sqlite").write_bytes(b"not a database at all" * 100)
    journal = journals()
    assert journal.kept() == []
    (aside,) = home.glob("recovery-damaged-*.sqlite")
    assert aside.name in journal.notice


def test_when_journalling_fails_play_goes_on_under_a_warning_and_catches_up(journals, home):
    home.write_text("a file where the folder should be")
    opened = OpenFight.new(journals(), example_fight(GAME))
    opened.fight.do(NEXT)
    assert "cannot be opened" in opened.warning
    home.unlink()
    opened.fight.do(NEXT)
    assert opened.warning == ""
    assert resumed(journals()).fight.history == opened.fight.history


def test_a_file_played_over_several_evenings_is_kept_once(journals, tmp_path):
    journal, path = journals(), tmp_path / "a.riposte"
    files.save(example_fight(GAME), path)
    for _ in range(3):
        opened = OpenFight.load(journal, path)
        opened.fight.do(NEXT)
        opened.save()
    assert [is_on_disk(kept.file) for kept in journal.kept()] == [True]


def test_a_resumed_fight_does_not_overwrite_a_file_that_has_moved_on(journals, tmp_path):
    journal, path = journals(), tmp_path / "a.riposte"
    files.save(example_fight(GAME), path)
    OpenFight.load(journal, path).fight.do(NEXT)
    reopened = OpenFight.load(journal, path)
    assert "Later steps" in reopened.fight.notice
    reopened.fight.do(roster.remove("c8"))
    reopened.save()
    with pytest.raises(ChangedOnDisk):
        OpenFight.resume(journal, journal.kept()[1]).save()
    assert files.load(path).state == reopened.fight.state
