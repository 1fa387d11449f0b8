"""Every stat, circumstance and switch on offer changes an outcome."""

import pytest

from tests.games.fading_suns.helpers import cast, dummy, goal, midround, missed, set_up
from tests.support.play import itemised
from tracker.games.fading_suns.game import GAME
from tracker.games.fading_suns.rules.feats import CHARACTERISTICS, SKILLS


def gift(stat, amount=2, when="", tick=""):
    bonus = {"stat": stat, "amount": amount, "when": when, "tick": tick}
    return [{"name": "Gift", "item": "Dirk", "bonuses": [bonus]}]


def up(features):
    return midround(cast("Ruffian", features=features), dummy())


def attack(offer):
    return lambda features: goal(up(features), "Ruffian", offer)


def damage(offer):
    def dice(features):
        play = up(features).declare("Ruffian", offer)
        play.roll("Ruffian", "Attack", 1)
        return play.run.pending.plan.total

    return dice


def points(offer):
    def lost(features):
        play = up(features).declare("Ruffian", offer)
        play.roll("Ruffian", "Attack", 1)
        play.roll("Ruffian", "Damage", *[6] * play.run.pending.plan.total)
        return 19 - play["Dummy"].condition.vitality

    return lost


def defence(how):
    return lambda features: missed(
        midround("Oriel", cast("Ruffian", features=features)), "Oriel", "Ruffian", how, "fist"
    )


def armour(features):
    play = midround("Diego", cast("Ruffian", features=features)).declare("Diego", "strike")
    play.roll("Diego", "Attack", 1)
    play.roll("Diego", "Damage", "=3")
    return play.run.pending.plan.total


def wounded(features):
    """With 3 Vitality, at −4."""
    play = up(features)
    play.set("Ruffian", vitality=3)
    return goal(play, "Ruffian", "strike")


def initiative(features, method="frenzy"):
    play = set_up(cast("Ruffian", features=features), dummy(), method=method).begin()
    return play.run.pending.throws[0].plan.total


def rolling(chip, trait):
    def feat(features):
        play = up(features).declare("Ruffian", "feat").choose("Ruffian", chip, trait)
        return play.run.pending.plan.total

    return feat


WAYS = {"": "strike", "close": "strike", "ranged": "shot", "unarmed": "fist", "item": "strike"}
MEASURES = {
    ("rolls", ""): attack("strike"),
    **{("attacks", when): attack(offer) for when, offer in WAYS.items()},
    **{("damage-dice", when): damage(offer) for when, offer in WAYS.items()},
    **{("defences", how): defence(how or "dodge") for how in ("", "dodge", "parry", "block")},
    **{("damage", when): points(offer) for when, offer in WAYS.items()},
    ("goals", ""): attack("strike"),
    ("armour-dice", ""): armour,
    ("initiative", ""): initiative,
    ("wound-penalty", ""): wounded,
    **{(name, ""): rolling("Characteristic", name) for name in CHARACTERISTICS},
    **{(name, ""): rolling("Skill", name) for name in SKILLS},
}
OFFERED = [
    (s.id, w) for s in GAME.abilities.all_stats for w in ("", *(c.id for c in s.circumstances))
]


@pytest.mark.parametrize(("stat", "when"), OFFERED)
def test_a_bonus_of_2_adds_2(stat, when):
    measure = MEASURES[stat, when]
    assert measure(gift(stat, 2, when)) - measure([]) == 2


def test_no_wound_penalty():
    """FS-30. The other switches are HeadShackle's and Crushing Hand's: see test_psychics.py."""
    switch, *others = (each.id for each in GAME.abilities.switches)
    assert others == ["action-upkeep", "free-repeats"]
    assert (wounded([]), wounded([{"name": "Numb", "switches": [{"switch": switch}]}])) == (4, 8)


def test_an_eased_wound_penalty_never_becomes_a_bonus():
    """FS-30."""
    assert wounded(gift("wound-penalty", 9)) == 8


@pytest.mark.parametrize(
    ("stat", "when", "measure"),
    [
        ("attacks", "ranged", attack("strike")),
        ("attacks", "item", attack("fist")),
        ("defences", "parry", defence("dodge")),
    ],
)
def test_a_bonus_holds_only_in_its_circumstance(stat, when, measure):
    assert measure(gift(stat, 2, when)) == measure([])


@pytest.mark.parametrize("method", ["pure", "book"])
def test_initiative_gains_under_every_method(method):
    """FS-18, FS-19."""
    assert initiative(gift("initiative"), method) - initiative([], method) == 2


def test_strength_carries_into_its_dice():
    """FS-27: 5 and 4 more is 9, which gives two."""
    assert damage("fist")(gift("strength", 4)) == 2 + 2


def test_added_armour_works_alone_and_its_tick_is_asked():
    play = midround("Diego", dummy(features=gift("armour-dice", tick="Slugs")))
    play.declare("Diego", "strike").roll("Diego", "Attack", 1)
    play.roll("Diego", "Damage", "=3")
    assert play["Dummy"].condition.vitality == 19 - 3
    assert itemised(play.choose("Dummy", "Slugs", True).roll("Dummy", "Armour", 1, 5)) == {
        "Gift": 2
    }
    assert play["Dummy"].condition.vitality == 19 - 2
