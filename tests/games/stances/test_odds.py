import pytest

from tests.support.odds import assert_agrees, chance, odds, verdicts
from tests.support.play import Play
from tracker.engine.state.modifiers import Modifier
from tracker.games.stances.game import GAME
from tracker.games.stances.model import Fighter, Sheet
from tracker.games.stances.rules import StanceRoll


def duel(a, b, hits):
    one, other = (
        Fighter(name=name, sheet=Sheet(stance=stance, hits=2 * left))
        for name, stance, left in zip("AB", (a, b), hits, strict=True)
    )
    return Play(GAME, one, other).begin()


@pytest.mark.parametrize(
    ("dice", "row"),
    [
        (1, (1 / 6, 1 / 3, 1 / 2)),
        (2, (11 / 36, 4 / 9, 1 / 4)),
        (3, (91 / 216, 49 / 108, 1 / 8)),
        (4, (671 / 1296, 34 / 81, 1 / 16)),
    ],
)
def test_the_table_of_odds(dice, row):
    """ST-03, ST-04: a 6, a 4 or 5, and 1 to 3; in the dialog, by the GM's own modifier."""
    plan = StanceRoll(
        who="", id="", what="", modifiers=(Modifier(dice, ""),), verdicts=("", "", "")
    )
    bands = ({6}, {4, 5}, {1, 2, 3})
    assert [chance(plan, lambda r, b=b: r.highest in b) for b in bands] == pytest.approx(row)

    play = duel("tree", "tree", (10, 10)).declare("A", "attack")
    play.modify(dice - 2)
    expected = {"Hits": row[0] + row[1], "Is hit": row[1] + row[2], "Drops": 0}
    assert odds(play).figures == pytest.approx(expected)


def test_a_last_stand_counts():
    """ST-19: Blood, felled on 4 to 6, is back up if its own two dice then fell a standing foe."""
    play = duel("tree", "blood", (2, 1)).declare("A", "attack")
    # Only a clean 6 leaves A standing to be struck at.
    assert odds(play).figures["Drops"] == pytest.approx(4 / 9 + 11 / 36 * 1 / 4)


def test_a_charge_can_drop_the_foe_through_a_last_stand():
    """ST-12, ST-19: felled unless a 6 shows, Blood then hits on 4 to 6."""
    play = duel("blood", "tree", (1, 1)).declare("A", "charge")
    assert odds(play).figures["Drops"] == pytest.approx(25 / 36 * 3 / 4)


@pytest.mark.parametrize(
    ("stances", "hits", "offer"),
    [(("blood", "blood"), (3, 2), "attack"), (("tree", "blood"), (9, 9), "charge")],
)
def test_the_odds_agree_with_play(stances, hits, offer):
    play = duel(*stances, hits).declare("A", offer)
    a, b = play.id("A"), play.id("B")

    def watch(run):
        (verdict,) = verdicts(run, a, "Attack", "Charge")
        return {
            "Hits": verdict in ("both hit", "clean hit"),
            "Is hit": verdict in ("is hit", "both hit"),
            "Keeps charges": run.state[a].condition.charges,
            "Drops": run.state[b].out,
            "Is dropped": run.state[a].out,
        }

    assert_agrees(play, watch)


def test_a_bonus_to_the_blow_is_on_the_card_and_the_button_and_in_the_odds():
    """ST-13: it is just enough to drop them."""
    plain = duel("tree", "tree", (10, 10))
    blow = int(plain.tile("A", "Blow").value) + 2
    rage = {"name": "Rage", "bonuses": [{"stat": "blow", "amount": 2}]}
    raging = Fighter(name="A", sheet=Sheet(features=[rage]))
    play = Play(GAME, raging, Fighter(name="B", sheet=Sheet(hits=2 * blow))).begin()
    assert (play.tile("A", "Blow").value, play.offer("A", "attack").detail) == (
        str(blow),
        f"deals {blow}",
    )
    found = odds(play.declare("A", "attack"))
    assert (found.figures["Drops"], found.assumes[0]) == (
        pytest.approx(3 / 4),
        "The blow has Rage +2.",
    )


def test_the_odds_of_a_power():
    """ST-03: the highest of two dice is 4 or more, and then a d6 of 5 or 6 takes the 5 Hits."""
    zap = {
        "name": "Zap",
        "roll": {"trait": "feat"},
        "outcomes": [{"kind": "damage", "amount": {"dice": 1}}],
    }
    play = Play(
        GAME, Fighter(name="A", sheet=Sheet(powers=[zap])), Fighter(name="B", sheet=Sheet(hits=10))
    )
    found = odds(play.begin().declare("A", "power:0")).figures
    assert found == pytest.approx({"Succeeds": 3 / 4, "Wounds": 3 / 4, "Drops": 1 / 4})
