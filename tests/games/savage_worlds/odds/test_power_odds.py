import pytest

from tests.games.savage_worlds.abilities.casters import declare, mage, power
from tests.games.savage_worlds.helpers import adjacent, extra, fight, hero
from tests.support.odds import about, assert_agrees, figure, odds, results, verdicts
from tracker.engine.state.abilities import Feature

WEAK = Feature(name="Weakness", bonuses=[{"stat": "damage-taken", "amount": 3, "when": "power"}])
PROOF = Feature(name="Invulnerable", switches=[{"switch": "wounded-only", "when": "fire"}])
DAZING = power(
    "Stun",
    outcomes=[{"kind": "condition", "detail": "shaken"}, {"kind": "damage", "amount": {"dice": 1}}],
)


def test_a_wild_cards_d8_casts():
    """SP-1."""
    assert figure(declare(fight(mage("Armor"), extra("B")), "Armor"), "Succeeds") == about(0.8125)


def test_a_sword_cannot_wound_what_only_fire_does():
    """SP-21."""
    play = fight(extra("A"), extra("B", features=[PROOF]))
    adjacent(play, "A", "B")
    found = odds(play.declare("A", "attack")).figures
    assert (found["Shakes"] > 0, found["Wounds"]) == (True, 0)


@pytest.mark.parametrize(
    ("amount", "times"),
    [
        ({"dice": 30, "sides": 100}, 1),
        ({"dice": 13}, 1),
        ({"dice": 5, "per": "success"}, 1),
        ({"dice": 1}, 7),
    ],
)
def test_damage_past_the_limits_is_left_out(amount, times):
    vast = power("Bolt", outcomes=[{"kind": "damage", "amount": amount}] * times)
    assert list(odds(declare(fight(mage(vast), extra("B")), "Bolt")).figures) == ["Hits", "Raises"]


@pytest.mark.parametrize(
    ("row", "theirs", "chips"),
    [
        (power("Bolt"), hero("B", bennies=1, features=[WEAK]), {"More": 1}),
        (power("Bolt"), extra("B"), {"Called": "head"}),
        (power("Burst"), extra("B"), {}),
        (DAZING, extra("B"), {}),
    ],
)
def test_the_odds_of_a_power_agree_with_play(row, theirs, chips):
    play = fight(mage(row), theirs.change(orders={"soak": "always"}))
    declare(play, row.name, "B", **chips)

    def watch(run):
        now, (verdict,) = run.state[play.id("B")], verdicts(run, play.id("Ilsa"), "Spellcasting")
        succeeds = any(s[0].isdigit() and int(s.split()[0]) >= 4 for s in verdict.split("; "))
        wounded = now.out or now.condition.wounds
        return {
            "Hits": succeeds,
            "Succeeds": succeeds,
            "Raises": "raise" in verdict,
            "Lands": any("damage against" in text for text in results(run)),
            "Shakes": wounded or now.condition.shaken,
            "Wounds": wounded,
            "Drops": now.out,
        }

    assert_agrees(play, watch)


def test_more_bolts_than_can_be_counted_have_no_odds():
    hail = power("Bolt", options=[{"name": "More", "cost": 0, "targets": 1, "most": 9}])
    assert odds(declare(fight(mage(hail), extra("B")), "Bolt", More=9)) is None
