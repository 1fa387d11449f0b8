"""The boxes and figures on paper, against the rules."""

import pytest

from tests.support.play import Play, starter
from tracker.drawing.type import SMALL
from tracker.engine.views.card import Bar, Pips
from tracker.engine.views.printed_sheet import Tally
from tracker.games import load_game
from tracker.printing import tracks
from tracker.printing.blocks import tally_blocks


def summary_of(game_id, name, **condition):
    game = load_game(game_id)
    play = Play(game, starter(game, name))
    if condition:
        play.set(name, **condition)
    return game.views.printed_sheet(play.state, play[name])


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


@pytest.mark.parametrize(
    ("name", "section", "expected"),
    [
        ("Ilyra", "Attacks", {"Committed Attack": "at 20", "Move and Attack": "at 9"}),
        ("Ilyra", "Attack options", {"Deceptive": "up to 4", "Rapid Strike": "at 15"}),
        ("Ilyra", "Attack options", {"Spinning": "at 16", "Heroic Charge": "at 18"}),
        ("Tam", "Attack options", {"Acrobatic": "at 8", "Rapid Strike": "at 8"}),
        ("Tam", "Attack options", {"Telegraphic": "at 18", "Heroic Charge": None}),
        ("Sefa", "Attack options", {"Dual-Weapon": "at 12", "Set-Up": "up to 3"}),
        ("Brakka", "Attack options", {"Dual-Weapon": None, "Acrobatic": None}),
        ("Thug", "Attack options", {"Deceptive": "needs a bonus"}),
        ("Thug", "Attacks", {"All-Out Attack": "at 15", "Feint": "at 11"}),
        ("Juno", "Shooting", {"Attack": "at 21", "Prediction Shot": "up to 5"}),
        ("Juno", "Shooting", {"Move and Attack": "at 16"}),
        ("Trooper", "Shooting", {"All-Out Attack": "at 13", "Move and Attack": "at 8"}),
        ("Trooper", "Shooting", {"Prediction Shot": None}),
    ],
)
def test_attacks_and_their_options_are_worked_out_for_blade_and_gun(name, section, expected):
    """GU-08, GU-10, GU-19, GU-32, GU-35, GU-36, GU-52, GU-56, GU-64, GU-65, GU-66, GU-71."""
    printed = figures(summary_of("gurps", name), section)
    assert {option: printed.get(option) for option in expected} == expected


@pytest.mark.parametrize(
    ("game", "name", "line", "expected"),
    [
        ("gurps", "Brakka", "All-Out Attack", "Strong for 2d+4 cr"),
        ("gurps", "Ilyra", "Defensive Attack", "8d−8"),
        ("gurps", "Brakka", "Defensive Grip", "Parry +1, swings do less damage"),
        ("gurps", "Ilyra", "Locations", "jaw −6, skull −7"),
        ("fading-suns", "Urrgha", "Charge", "+2 dice per 3 m"),
        ("fading-suns", "Diego", "Charge", "+1 die per 3 m"),
        ("fading-suns", "Diego", "Initiative", "modifiers ×2"),
        ("world-of-darkness", "Wren", "Bow", "33/66/132 yards, 72/144/288 yards in style"),
        ("world-of-darkness", "Wren", "Quarterstaff", "Defense +1 in hand"),
    ],
)
def test_the_words_fit_the_fighter(game, name, line, expected):
    """GU-08, GU-21, GU-33, GU-49, FS-03, FS-53, WD-20, WD-44, WD-46, WD-109."""
    lines = (each for section in summary_of(game, name).sections for each in section.lines)
    assert expected in next(each.text for each in lines if each.name == line)


@pytest.mark.parametrize(
    ("game", "name", "expected"),
    [
        ("gurps", "Trooper", "12, 6d(5) burn, Acc 10, RoF 3"),
        ("fading-suns", "Brakk", "goal 11, 7d, 40/60 m"),
        ("savage-worlds", "Bandit", "d6, damage 2d6, 12/24/48"),
        ("world-of-darkness", "Ruth", "8 dice, 2L, 20/40/80 yards"),
        ("world-of-darkness", "Gregor", "Blood Potency 4, Resilience 2, Vigor 2, Protean claws"),
    ],
)
def test_the_roster_has_what_a_shot_or_a_discipline_needs(game, name, expected):
    assert expected in [line.text for line in summary_of(game, name).brief]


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
