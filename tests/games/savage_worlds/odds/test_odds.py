from collections import Counter
from itertools import product

import pytest

from tests.games.savage_worlds.helpers import adjacent, cast, extra, fight, hero, weapon
from tests.support.odds import (
    about,
    assert_agrees,
    chance,
    every_throw,
    figure,
    ladder,
    odds,
    results,
    verdicts,
)
from tracker.engine.odds.figures import of_roll
from tracker.engine.state.modifiers import Modifier
from tracker.games.savage_worlds.model import deck
from tracker.games.savage_worlds.odds.volleys import volleys
from tracker.games.savage_worlds.rules import injury
from tracker.games.savage_worlds.rules.rolls import DamageRoll, Mark, TraitRoll


def trait(sides, added=0, *, wild=True, **more):
    lines = (Modifier(added, "Added"),)
    return TraitRoll(
        who="", id="Roll", what="Roll", sides=sides, wild=wild, modifiers=lines, **more
    )


def scoring(plan, happens):
    return chance(plan, lambda thrown: happens(plan.scores(thrown)[0]))


def attack(ours, theirs, offer="attack", **chips):
    play = fight(ours, theirs)
    adjacent(play, ours.name, theirs.name)
    play.declare(ours.name, offer)
    for chip, value in chips.items():
        play.choose(ours.name, chip, value)
    return play


def test_trait_rolls():
    """SW-7, SW-8."""
    assert of_roll(trait(6, wild=False)).figures["Succeeds"] == about(0.5)
    assert of_roll(trait(8)).figures["Succeeds"] == about(0.8125)
    assert scoring(trait(8), lambda score: score.snake_eyes) == about(0.0208)


def test_fighting_d10_plus_1_against_parry_7():
    """SW-12."""
    play = attack(hero("A", fighting=10), extra("B", fighting=10))
    play.modify(1)
    assert (figure(play, "Hits"), figure(play, "Raises")) == (about(0.5833), about(0.1750))


def test_damage_against_toughness_5():
    """SW-15, SW-16."""
    plan = DamageRoll(who="", id="", what="", dice=(8, 4), modifiers=(Modifier(4, "Added"),))
    wounds = chance(plan, lambda damage: injury.wounds_from(extra("B"), damage.total - 5) > 0)
    assert wounds == about(0.8125)


@pytest.mark.parametrize(("abilities", "drops"), [((), 1 / 6), (("hardy",), 65 / 972)])
def test_a_second_shaken_drops_an_extra_who_is_not_hardy(abilities, drops):
    """SW-16: a d6 hits Parry 5 plainly 2 times in 9, and with a raise once; Toughness is 5."""
    play = fight(extra("A"), extra("B", *abilities))
    adjacent(play, "A", "B")
    play.set("B", shaken=True)
    found = odds(play.declare("A", "attack")).figures
    assert (found["Drops"], "Shakes" in found) == (about(drops), False)


def test_any_hit_drops_an_extra_whose_toughness_is_far_below_0():
    play = attack(extra("A"), extra("B", toughness_adjustment=-15))
    assert figure(play, "Drops") == about(1 / 3)


def test_a_flurry_of_two_dice_against_parry_6():
    """SW-114."""
    play = attack(hero("A", "flurry", fighting=10), extra("B", fighting=8))
    (levels,) = (each.levels for each in odds(play).ladders)
    assert [level.chosen for level in levels] == [True, False, False]
    assert levels[1].figures["Hits"] == about(0.7)
    assert ladder(play, "Flurry dice")[1] == "2"

    play.exchange.answer_all(dict(levels[1].answers))
    assert (play.run.pending.plan.count, figure(play, "Hits")) == (2, about(0.7))


def test_soak_and_incapacitation():
    """SW-19, SW-20."""
    assert scoring(trait(8, -1), lambda score: injury.soaked_by(score) >= 2) == about(0.2222)
    assert scoring(trait(6, -3), lambda score: score.total <= 1) == about(0.4444)


def test_cool_headed_draws_a_joker():
    """SW-98."""
    plan = deck.Draw(who="", id="Card", what="Card", modifiers=(Modifier(1, "Cool-Headed"),))
    jokers = sum(p for hand, p in every_throw(plan) if deck.best(hand) in deck.JOKERS)
    assert jokers == about(0.0734)


def test_dice_that_share_a_wild_die_fall_as_they_are_thrown():
    """SW-7: the Wild Die takes the place of the lowest, whichever mark that die had."""
    plan = trait(4, -1, marks=(Mark(3), Mark(5)))

    def kind(score):
        return score.success, score.raises > 0, score.snake_eyes

    thrown = Counter()
    for fall, p in every_throw(plan, least=1e-5):
        thrown[tuple(map(kind, plan.scores(fall)))] += p
    recorded = {tuple(map(kind, v)): p for v, p in volleys(plan, [0, 1], kind).items() if p > 1e-9}
    assert recorded == pytest.approx({key: thrown[key] for key in recorded}, abs=0.003)
    assert sum(recorded.values()) == pytest.approx(1)


def test_a_grip_that_equals_the_damage_keeps_the_weapon():
    """SW-30: a d6 at −2 hits Parry 5 once in 6, and a raise comes once in 18.

    Nothing gets past this Toughness, so only the two sides' Strength dice matter.
    """
    foe = extra("B", weapons=[weapon("Knife")], toughness_adjustment=30)
    d6 = {6 * aces + face: 6.0 ** -(aces + 1) for aces in range(8) for face in range(1, 6)}
    plain = sum(d6[a] * d6[grip] for a, grip in product(d6, d6) if grip < a)
    raised = sum(d6[a] * d6[b] * d6[grip] for a, b, grip in product(d6, d6, d6) if grip < a + b)
    expected = (1 / 6 - 1 / 18) * plain + raised / 18
    assert figure(attack(extra("A"), foe, "disarm"), "Disarms") == about(expected)


def test_an_opposed_roll():
    """SW-9: of two equal Extras, the actor wins half of what is not a tie, which is 1 in 7."""
    play = attack(extra("A"), extra("B"), "agility-trick")
    assert figure(play, "Wins") == about(3 / 7)


@pytest.mark.parametrize(
    ("ours", "theirs", "offer", "chips"),
    [
        (
            hero("A", "flurry", fighting=12, strength=12),
            hero("B", bennies=2),
            "flurry",
            {"Dice": 3},
        ),
        (hero("A", "unerring", strength=12), extra("B", fighting=10), "wild-attack", {}),
        (hero("A", fighting=12, strength=8), cast("Roake", "B", bennies=0), "disarm", {}),
    ],
)
def test_the_odds_agree_with_play(ours, theirs, offer, chips):
    play = attack(ours, theirs.change(orders={"soak": "always"}), offer, **chips)
    before = play["B"]

    def watch(run):
        now, (verdict,) = run.state[before.id], verdicts(run, play.id("A"), "Attack")
        scores = [part.replace("−", "-").replace(",", "").split() for part in verdict.split("; ")]
        wounded = now.out or now.condition.wounds
        return {
            "Hits": any(s[0] != "snake" and int(s[0]) >= int(s[2]) for s in scores),
            "Raises": "raise" in verdict,
            "Shakes": wounded or now.condition.shaken,
            "Wounds": wounded,
            "Drops": now.out,
            "Disarms": any(text.startswith("drops the") for text in results(run)),
        }

    assert_agrees(play, watch)
