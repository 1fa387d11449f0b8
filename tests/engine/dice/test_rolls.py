from random import Random

import pytest

from tracker.engine.dice.rolls import SumRoll
from tracker.engine.errors import BadInput
from tracker.engine.state.modifiers import Modifier, total
from tracker.engine.text import number, read_number

THREE_D6 = SumRoll(who="a", id="Damage", what="Damage", count=3)
D10_PLUS_4 = SumRoll(
    who="a", id="Initiative", what="Initiative", sides=10, modifiers=(Modifier(4, "Wits"),)
)


@pytest.mark.parametrize("text", ["3 5 1", "3,5,1", "9", "351", " 3 + 5 + 1 "])
def test_a_roll_is_typed_as_its_faces_or_their_total(text):
    assert THREE_D6.read(text).total == 9


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Type the roll first"),
        ("0", "is 3 to 18, not “0”"),
        ("19", "is 3 to 18, not “19”"),
        ("7 1 1", "A d6 cannot show “7”"),
        ("3 5", "That is 2 dice; this roll has 3"),
        ("nine", "“nine” is not a die roll"),
        ("-3", "is not a die roll"),
        ("٣", "is not a die roll"),
        ("=", "After “=”"),
        ("9" * 5000, "is not a die roll"),
    ],
    ids=lambda value: value[:12],
)
def test_a_mistyped_roll_is_refused_with_its_cause(text, cause):
    with pytest.raises(BadInput, match=cause):
        THREE_D6.read(text)


@pytest.mark.parametrize(
    ("text", "result"), [("0", 14), ("10", 14), ("7", 11), ("=7", 7), ("=-2", -2)]
)
def test_zero_on_a_d10_is_ten_and_nothing_is_added_after_an_equals_sign(text, result):
    assert D10_PLUS_4.read(text).total == result


def test_a_roll_has_at_most_200_dice():
    with pytest.raises(BadInput, match="at most 200 dice"):
        SumRoll(who="a", id="Damage", what="Damage", count=201).throw(Random(1))


def test_a_modifier_that_is_off_is_not_counted():
    assert total([Modifier(2, "Guard"), Modifier(5, "Cover", off="already counted")]) == 2


@pytest.mark.parametrize("text", ["9½", "9.5", "9,5", "9 1/2", " +9 ½"])
def test_halves_are_read_however_they_are_written(text):
    assert read_number(text, 0, 40, per=2) == 19


@pytest.mark.parametrize("text", ["9.25", "21", "-1", "", "1e1", "1/0", "nan"])
def test_other_numbers_are_refused(text):
    with pytest.raises(BadInput, match="in steps of ½ from 0 to 20"):
        read_number(text, 0, 40, per=2)


def test_numbers_are_written_as_a_gm_would():
    assert [number(n, 2) for n in (0, 1, 19, -3)] == ["0", "½", "9½", "−1½"]
