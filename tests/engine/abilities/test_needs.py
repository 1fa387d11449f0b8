"""What a row needs, what comes off its roll, and rounds that leave out the one under way."""

import pytest
from msgspec.structs import replace

from tracker.engine.abilities import validation, wording
from tracker.engine.abilities.rules import Term
from tracker.engine.state.abilities import AbilitySheet, Feature, Lasting, Power
from tracker.games import load_game

SHEET = AbilitySheet()
RULES = replace(
    load_game("world-of-darkness").abilities,
    less_traits=(Term("resolve", "Resolve"),),
    added_to_roll=lambda power: ["Fear"],
)


def test_a_sentence_has_the_needs_and_all_of_the_roll():
    needs = [{"trait": "Fear", "least": 2}, {"trait": "wits", "otherwise": "resolve"}]
    power = Power(name="Glare", needs=needs, roll={"trait": "wits"}, less="resolve")
    assert wording.of_power(RULES, SHEET, power) == (
        "Needs Fear 2 and Wits or Resolve 1, Wits + Fear − Resolve."
    )


def test_only_a_listed_trait_comes_off_a_roll():
    (error,) = validation.power_errors(RULES, SHEET, Power(name="Glare", less="charm"))
    assert "less is “charm”" in error


@pytest.mark.parametrize(
    ("counts", "turns", "words"),
    [(True, 1, "for this turn"), (False, 1, "for 1 turn"), (False, 0, "for this turn")],
)
def test_whether_the_round_under_way_counts(counts, turns, words):
    lasting = Lasting(feature=Feature(name="Cold"), ends="round-end", count={"plus": turns})
    rules = replace(RULES, counts_this_round=counts)
    assert wording.of_lasting(rules, SHEET, lasting, "") == f"Cold, {words}"
