"""What the editors of every game's tables share."""

import pytest

from tracker.engine.limits import MAX_NAME
from tracker.engine.state.model import Frozen, Name
from tracker.engine.views.content_forms import free_name, from_fighters, repeated_name_errors


class Thing(Frozen):
    name: Name


@pytest.mark.parametrize(
    ("taken", "any_case", "expected"),
    [
        (["Axe 2"], False, "Axe"),
        (["Axe", "Axe 2", "Axe 4"], False, "Axe 3"),
        (["AXE", "axe 2"], False, "Axe"),
        (["AXE", "axe 2"], True, "Axe 3"),
    ],
)
def test_a_free_name_takes_the_first_free_number(taken, any_case, expected):
    assert free_name("Axe", taken, any_case=any_case) == expected


def test_the_longest_name_makes_room_for_its_number():
    longest = "W" * MAX_NAME
    assert Thing(name=free_name(longest, [longest])).name.endswith("W 2")


def test_what_fighters_have_is_offered_once_if_the_table_lacks_it():
    axe, bow = Thing(name="Axe"), Thing(name="Bow")
    (item,) = from_fighters([("Ann", axe), ("Bob", bow), ("Cy", bow)], [axe])
    assert (item.value, item.detail, item.group) == (bow, "Bob’s", "Copy from a fighter")


def test_letter_case_tells_names_apart_unless_the_game_says_otherwise():
    tables = [("weapons", [Thing(name="Axe"), Thing(name="AXE")]), ("tools", [Thing(name="Axe")])]
    assert not list(repeated_name_errors(tables))
    assert list(repeated_name_errors(tables, any_case=True)) == [
        "The table of weapons already has “Axe”."
    ]
