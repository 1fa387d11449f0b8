import pytest

from tests.games.world_of_darkness.helpers import fight, one, weapon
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
from tracker.engine.state.modifiers import Modifier
from tracker.games.world_of_darkness.game import GAME
from tracker.games.world_of_darkness.rules import rolls


def pool(size, again=10, **settings):
    state = GAME.blank.change(settings=GAME.blank.settings.change(**settings))
    return rolls.dice_pool(state, "", "Roll", "Roll", "", [Modifier(size, "Dice")], again)


def at_least(plan, successes):
    return chance(plan, lambda result: result.successes >= successes)


def with_dice(play, count):
    play.modify(count - play.run.pending.plan.total)
    return play


def test_pools():
    """WD-6, WD-7."""
    assert at_least(pool(5), 1) == about(0.8319)
    exceptional = [at_least(pool(7, again), 5) for again in (10, 9, 8)]
    assert exceptional == [about(0.0753), about(0.1363), about(0.2103)]


def test_the_single_draw():
    """WD-121."""
    plan = pool(5, single_draw=True)
    assert [at_least(plan, n) for n in (1, 3, 5)] == [about(0.8), about(0.2), about(0.06)]


def test_a_chance_die_falls_as_it_is_thrown():
    """WD-7."""
    plan, thrown = pool(0), list(every_throw(pool(0)))
    for happens in (lambda r: r.dramatic, lambda r: not r.successes, lambda r: r.successes > 1):
        assert chance(plan, happens) == about(sum(p for result, p in thrown if happens(result)))


def test_body_blow_and_haymaker():
    """WD-49, WD-52: 6 dice against Stamina 2."""
    play = fight("Dario", one("Thug", stamina=2))
    assert figure(with_dice(play.declare("Dario", "attack"), 6), "Costs action") == about(0.6101)
    play.cancel()
    assert figure(with_dice(play.declare("Dario", "haymaker"), 6), "Drops") == about(0.2989)


def test_a_haymaker_forces_kindred_to_roll_for_knockdown():
    """WD-53: 6 dice against Stamina 3; two dice then keep their feet 51 times in 100."""
    play = fight("Dario", one("Gregor", stamina=3, dexterity=1, athletics=1))
    with_dice(play.declare("Dario", "haymaker"), 6)
    assert at_least(pool(6), 4) == about(0.1300)
    # From 6 damage on, the wound penalty comes off the two dice.
    assert figure(play, "Floors") == pytest.approx(0.13 * 0.49, abs=0.004)


def test_hand_bind():
    """WD-58, WD-59: 8 dice, less the successes of 4."""
    play = fight("Thug", "Kazan", initiative={"Kazan": 40})
    play.declare("Kazan", "hold").declare("Thug", "attack", "Kazan")
    play.choose("Kazan", "Hand Bind", "Yes")
    assert figure(with_dice(play, 4), "Is bound") == about(0.8992)


def test_trip():
    """WD-110: 5 dice against 3."""
    wren = one("Wren", weapons=[weapon("Quarterstaff")])
    play = fight(wren, one("Thug", dexterity=2, athletics=1)).declare("Wren", "trip")
    assert figure(with_dice(play, 5), "Floors") == about(0.5347)


def test_one_shot_one_kill():
    """WD-107: 7 damage or more fills a track of 7 with lethal."""
    play = fight("Anton", one("Thug", stamina=2), yards=30)
    play.set("Anton", aim_turns=1, aim_at=play.id("Thug"))
    play.declare("Anton", "one-shot-one-kill", "Thug")
    assert figure(with_dice(play, 10), "Drops") == about(0.8628)
    play.cancel()
    assert figure(with_dice(play.declare("Anton", "attack", "Thug"), 15), "Drops") == about(0.2274)


def test_two_successes_drop_someone_with_two_boxes_left():
    """WD-6, WD-28: a die gives no success 70 times in 100, and just one 27 times."""
    play = fight("Anton", one("Thug", stamina=2), yards=30)
    play.set("Thug", lethal=5)
    with_dice(play.declare("Anton", "attack", "Thug"), 4)
    assert figure(play, "Drops") == about(1 - 0.7**4 - 4 * 0.27 * 0.7**3)


def test_more_shots_are_side_by_side():
    """WD-68: Composure allows two extra shots, and no more are offered."""
    play = fight("Ruth", "Thug", yards=10).declare("Ruth", "rapid-fire", "Thug")
    levels, best = ladder(play, "Extra shots")
    assert (list(levels), best) == (["1", "2"], "2")
    assert levels["2"] == figure(play, "Drops")
    assert odds(play).assumes[0].startswith("Counts the")


@pytest.mark.parametrize(
    ("who", "foe", "offer", "chips"),
    [
        ("Dario", "Thug", "haymaker", {"Aim at": "head"}),
        ("Ruth", one("Thug", stamina=5), "rapid-fire", {}),
        ("Dario", one("Thug", stamina=1), "combination-blows", {"Willpower: +3 dice": True}),
    ],
)
def test_the_odds_agree_with_play(who, foe, offer, chips):
    play = fight(who, foe).declare(who, offer, "Thug")
    for chip, value in chips.items():
        play.choose(who, chip, value)
    thug = play.id("Thug")

    def watch(run):
        now, rolls = run.state[thug], verdicts(run, play.id(who), "Attack")
        return {
            "Hits": any("0 successes" not in v and "failure" not in v for v in rolls)
            or now.condition.marks,
            "Wounds": now.condition.marks,
            "Costs action": not now.out and any("loses" in text for text in results(run)),
            "Drops": now.out,
        }

    assert_agrees(play, watch)
