"""The boxes and figures on paper, against the rules."""

import pytest

from tests.support.play import Play, starter
from tracker.drawing.type import SMALL
from tracker.engine.views import Bar, Pips, Tally
from tracker.games import load_game
from tracker.printing import tracks
from tracker.printing.blocks import tally_blocks


def summary_of(game_id, name, **condition):
    game = load_game(game_id)
    play = Play(game, starter(game, name))
    if condition:
        play.set(name, **condition)
    return game.summary(play.state, play[name])


def figures(summary, title):
    section = next(each for each in summary.sections if each.title == title)
    return {line.name: line.figure or line.text for line in section.lines}


def last_marked(tally):
    """What is written under the last box that is crossed off."""
    marks = tracks.pencil_marks(tally.track)
    under = ([""] * len(marks) + list(tally.under))[-len(marks) :]
    return under[sum(map(bool, marks)) - 1]


@pytest.mark.parametrize(
    ("game", "name", "condition", "expected"),
    [
        ("fading-suns", "Diego", {"vitality": 5}, ""),
        ("fading-suns", "Diego", {"vitality": 4}, "−2"),
        ("fading-suns", "Diego", {"vitality": 1}, "−8"),
        ("world-of-darkness", "Dario", {"bashing": 6}, "−1"),
        ("savage-worlds", "Bao", {"wounds": 2}, "−2"),
        ("gurps", "Tam", {"hp": 4}, ""),
        ("gurps", "Tam", {"hp": 3}, "reeling"),
        ("gurps", "Thug", {"hp": 3}, "reeling"),
    ],
)
def test_the_penalty_is_under_the_box_that_brings_it(game, name, condition, expected):
    """FS-30, WD-27, SW-18, GU-26."""
    assert last_marked(summary_of(game, name, **condition).tallies[0]) == expected


def test_figures_are_unhurt_so_that_a_penalty_is_not_counted_twice():
    """WD-27."""
    hurt = summary_of("world-of-darkness", "Dario", bashing=7)
    assert figures(hurt, "Attacks")["Unarmed"] == "8 dice"
    assert [tile.value for tile in hurt.figures] == ["2", "+4", "11", "1/1"]


def test_every_stance_has_its_numbers():
    """ST-05, ST-13, ST-22."""
    summary = summary_of("stances", "Gate Warden")
    assert figures(summary, "Stone")["Blow"] == "½ · ½ · 1½ · 2½ · 4½"
    assert figures(summary, "Blood")["Blow"] == "2 · 2 · 6 · 10 · 18"
    assert figures(summary, "Stone")["Return damage"] == "from Stone 1, Tree 2, Blood 2½"
    assert [each.title for each in summary.sections if each.ticked] == ["Stone"]


def test_signature_moves_grips_and_maneuvers_have_their_numbers():
    """GU-08, GU-36, GU-45, GU-49."""
    ilyra = summary_of("gurps", "Ilyra")
    assert figures(ilyra, "Needle")["Needle’s Eye"] == "at 14"
    assert figures(ilyra, "Grips")["Defensive Grip"] == "Sword 16, Parry 14"
    assert figures(ilyra, "Attacks")["All-Out Attack"] == "at 22"
    assert figures(summary_of("gurps", "Dorn"), "Anvil")["Anvil Bind"] == "at 25"


def test_boxes_are_crossed_off_from_the_left():
    assert tracks.pencil_marks(Bar("Hits", 5, 8, per=2)) == ("cross", "slash", "", "")
    assert tracks.pencil_marks(Bar("HP", -4, 2)) == ("cross", "cross")
    assert tracks.pencil_marks(Pips("Charges", 1, 3, counts_up=True)) == ("cross", "", "")


@pytest.mark.usefixtures("qapp")
def test_a_track_shrinks_to_one_row_and_a_huge_one_is_written_on():
    def drawn(most):
        (block,) = tally_blocks([Tally(Bar("HP", most - 1, most))], 336, 20, SMALL)
        return block.canvas

    assert all(drawn(most).height <= 20 for most in range(1, 22))
    assert drawn(40).height > 20
    assert drawn(900).height <= 20
    assert "899/900" in drawn(900).words
