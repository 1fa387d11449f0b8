"""Reading dice and cards, and the odds that follow from the plans."""

from itertools import combinations, product
from math import prod
from random import Random

import pytest

from tracker.engine.errors import BadInput
from tracker.engine.state.modifiers import Modifier
from tracker.games.savage_worlds.model import deck
from tracker.games.savage_worlds.rules.rolls import DamageRoll, Mark, Thrown, TraitRoll


def trait(sides, wild=True, bonus=0, numbers=(4,)):
    marks = tuple(map(Mark, numbers))
    return TraitRoll(
        who="",
        id="",
        what="",
        sides=sides,
        wild=wild,
        marks=marks,
        modifiers=(Modifier(bonus, ""),),
    )


@pytest.mark.parametrize(
    ("text", "total"),
    [
        ("5 3", 6),
        ("3,5", 6),
        ("8+2 3", 11),
        ("10 3", 11),
        ("2 6+6+1", 14),
        ("2 W13", 14),
        ("7", 8),
        ("6", 7),
        ("8", 9),
        ("=11", 11),
    ],
)
def test_a_trait_roll_takes_faces_totals_or_the_better_die(text, total):
    """SW-7."""
    plan = trait(8, bonus=1)
    assert plan.scores(plan.read(text))[0].total == total


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "Type"),
        ("8 3", "aces"),
        ("3 6", "aces"),
        ("24", "aces"),
        ("0 3", "cannot show"),
        ("1 2 3", "only 2"),
        ("x", "not a die"),
        ("=x", "whole number"),
    ],
)
def test_an_impossible_trait_roll_is_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        trait(8).read(text)


def test_several_dice_take_a_final_total_each():
    plan = trait(8, bonus=-2, numbers=(5, 5))
    assert [score.total for score in plan.scores(plan.read("=9 3"))] == [9, 3]
    for text in ("=9", "7"):
        with pytest.raises(BadInput):
            plan.read(text)


def test_damage_takes_faces_their_sum_or_a_total():
    plan = DamageRoll(who="", id="", what="", dice=(10, 4), modifiers=(Modifier(1, ""),))
    assert [plan.read(text).total for text in ("3 2", "3+2", "0+1 2", "12", "=12")] == [
        6,
        6,
        14,
        13,
        12,
    ]
    for text in ("1", "3 4", "1 1 1"):
        with pytest.raises(BadInput):
            plan.read(text)


def test_snake_eyes_fail_whatever_is_added():
    """SW-8: only for a Wild Card."""
    wild, plain = trait(8, bonus=9), trait(8, wild=False, bonus=9)
    assert [wild.scores(wild.read(t))[0].success for t in ("1 1", "1", "1 2", "=10")] == [
        False,
        False,
        True,
        True,
    ]
    assert plain.scores(plain.read("1"))[0].success


def test_app_dice_ace():
    plan, dice = trait(4, wild=False), Random(1)
    thrown = [plan.throw(dice).dice[0] for _ in range(200)]
    assert all(set(faces[:-1]) <= {4} and faces[-1] < 4 for faces in thrown)
    assert max(map(len, thrown)) > 2


def outcomes(sides):
    """Two aces are past every number that the odds ask about."""
    for aces in (0, 1):
        for face in range(1, sides):
            yield (*[sides] * aces, face), sides ** -(aces + 1)
    yield (sides, sides, 1), sides**-2


def chance(plan, wanted):
    found = 0
    wilds = list(outcomes(6)) if plan.wild else [((), 1)]
    for *dice, (wild, weight) in product(*[list(outcomes(plan.sides))] * plan.count, wilds):
        if wanted(plan.scores(Thrown(tuple(faces for faces, _ in dice), wild))):
            found += weight * prod(each for _, each in dice)
    return round(found, 4)


@pytest.mark.parametrize(
    ("plan", "wanted", "odds"),
    [
        (trait(6, wild=False), lambda s: s[0].success, 0.5),
        (trait(8), lambda s: s[0].success, 0.8125),
        (trait(8), lambda s: s[0].snake_eyes, 0.0208),
        (trait(10, bonus=1, numbers=(7,)), lambda s: s[0].success, 0.5833),
        (trait(10, bonus=1, numbers=(7,)), lambda s: s[0].raises, 0.175),
        (trait(10, bonus=-1, numbers=(6, 6)), lambda s: s[0].success or s[1].success, 0.7),
        (trait(8, bonus=-1), lambda s: s[0].raises, 0.2222),
        (trait(6, bonus=-3), lambda s: s[0].total <= 1, 0.4444),
    ],
)
def test_the_odds_of_trait_rolls(plan, wanted, odds):
    assert chance(plan, wanted) == odds


def test_the_odds_of_a_wound():
    plan = DamageRoll(who="", id="", what="", dice=(8, 4), modifiers=(Modifier(4, ""),))
    pairs = product(outcomes(8), outcomes(4))
    assert (
        sum(p * q for (a, p), (b, q) in pairs if plan.read(f"{sum(a)} {sum(b)}").total >= 9)
        == 0.8125
    )


def test_the_odds_of_a_joker_in_two_cards():
    hands = list(combinations(deck.left((), ()), 2))
    assert round(sum(deck.best(hand) in deck.JOKERS for hand in hands) / len(hands), 4) == 0.0734


def test_cards_are_typed_as_they_are_said():
    """SW-3."""
    draw = deck.Draw(who="", id="Card", what="Card", discards=("2C",), dealt=("RJ",))
    assert [draw.read(text) for text in ("ks", "10h", "Th", "Q♦", "joker")] == [
        ("KS",),
        ("10H",),
        ("10H",),
        ("QD",),
        ("BJ",),
    ]
    for text, cause in [
        ("2c", "already out"),
        ("red joker", "already out"),
        ("1x", "not a card"),
        ("ks qs", "ends after"),
        ("", "Type"),
    ]:
        with pytest.raises(BadInput, match=cause):
            draw.read(text)


def test_quick_draws_until_it_beats_a_five():
    """SW-46."""
    draw = deck.Draw(who="", id="Card", what="Card", quick=True)
    hands = [draw.throw(Random(seed)) for seed in range(40)]
    assert {card[:-1] for hand in hands for card in hand[:-1]} == {"2", "3", "4", "5"}
    assert not {hand[-1][:-1] for hand in hands} & {"2", "3", "4", "5"}
    with pytest.raises(BadInput, match="Quick"):
        draw.read("5S")


def test_an_empty_deck_refills_from_earlier_rounds():
    """SW-3."""
    discards, dealt = deck.CARDS[:52], deck.CARDS[52:]
    assert deck.left(discards, dealt[:1]) == [dealt[1]]
    assert deck.left(discards, dealt) == list(discards)
    assert deck.discards_after(discards, (*dealt, "AS")) == (*dealt, "AS")
    assert len(deck.left(discards, deck.CARDS)) == 54
