import pytest

from tests.games.fading_suns.helpers import cast, defend, dummy, fight, gear, midround, slots
from tests.games.fading_suns.house.test_fencing import master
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
from tracker.engine.state.log import Note
from tracker.engine.state.modifiers import Modifier
from tracker.games.fading_suns.rules.initiative_rolls import FrenzyRoll, PureRoll, score_of
from tracker.games.fading_suns.rules.rolls import EffectRoll, GoalRoll


def at(kind, figure, **more):
    return kind(who="", id="Roll", what="Roll", modifiers=(Modifier(figure, "Goal"),), **more)


def scores(plan):
    return [(score_of(o.start, o.d20, plan.added), p) for o, p in every_throw(plan)]


def compared(own, theirs, happens):
    return sum(p * q for a, p in scores(own) for b, q in scores(theirs) if happens(a, b))


def strike(target, **settings):
    """Diego's rapier: goal 14, 5 dice."""
    play = midround("Diego", target, **settings).declare("Diego", "strike")
    assert play.run.pending.plan.total == 14
    return play


def test_success_by_goal():
    """FS-21."""
    found = [of_roll(at(GoalRoll, goal)).figures["Succeeds"] for goal in (0, 14, 22)]
    assert found == pytest.approx([0.05, 0.7, 0.9])


def test_three_slots():
    """FS-02, FS-04, FS-05: at Wits + Dex 12, and with the +4 of naming Thrust."""
    has_three = {n: len(slots(fight("Diego", at=(n, 1)), "Diego")) == 3 for n in range(13, 27)}
    plain, thrust = at(FrenzyRoll, 12), at(FrenzyRoll, 16, added=4)
    found = [sum(p for total, p in scores(plan) if has_three[total]) for plan in (plain, thrust)]
    assert found == pytest.approx([0.2, 0.6])


def test_who_goes_first():
    """FS-02, FS-18."""
    frenzy, pure = ((at(kind, 12), at(kind, 7)) for kind in (FrenzyRoll, PureRoll))
    assert compared(*frenzy, lambda a, b: a > b) == about(0.85)
    assert compared(*frenzy, lambda a, b: a == b) == about(0.05)
    assert compared(*pure, lambda a, b: a > b) == about(0.6775)


@pytest.mark.parametrize(("dodge", "lands"), [(13, 0.47), (11, 0.5275)])
def test_goal_14_through_a_dodge(dodge, lands):
    """FS-25."""
    play = defend(strike(dummy(dexterity=6, dodge=dodge - 6)), "Dummy", "dodge")
    assert odds(play).assumes == (f"Dummy: Dodge, goal {dodge}.",)
    assert figure(play, "Lands") == about(lands)


def test_damage_through_two_armour_dice():
    """FS-27, FS-39: a Ruffian has 9 Vitality."""
    play = strike("Ruffian")
    assert (play["Ruffian"].sheet.armour.dice, play["Ruffian"].condition.vitality) == (2, 9)
    assert (figure(play, "Wounds"), figure(play, "Drops")) == (about(0.6942), about(0.0458))


@pytest.mark.parametrize(("vp_damage", "trips"), [("flat", 0.5265), ("dice", 0.3977)])
def test_tripping_a_shield(vp_damage, trips):
    """FS-29: a shield trips at 5, so just when the blow would drop someone with 5 Vitality."""
    play = midround("Diego", dummy(), vp_damage=vp_damage)
    play.set("Dummy", vitality=5)
    assert figure(play.declare("Diego", "strike"), "Drops") == about(trips)


def test_a_pulled_blow_stays_under_a_shield():
    """FS-28."""
    plan = at(EffectRoll, 5, vp=1)
    assert chance(plan, lambda points: points.total < 5) == pytest.approx(131 / 243)


def test_a_double_strike_says_that_its_odds_are_of_one_blow():
    """FS-38."""
    diego = master("double-strike", weapons=("Dirk", "Rapier"))
    play = midround(diego, dummy()).declare("Diego", "double-strike")
    assert odds(play).assumes == ("Dummy: no defence.", "This blow alone.")


def test_each_length_of_flurry():
    """FS-51: undefended, any punch lands unless all fail."""
    play = midround("Urrgha", dummy()).declare("Urrgha", "flurry")
    levels, best = ladder(play, "Punches")
    for count in levels:
        play.choose("Urrgha", "Punches", count)
        if count != "2":
            misses = 1 - min(play.run.pending.plan.total, 18) / 20
            assert levels[count] == pytest.approx(1 - misses ** int(count))
    assert len(levels) > 1
    assert levels[best] == max(levels.values())


@pytest.mark.parametrize(
    ("who", "foe", "offer"),
    [
        ("Diego", cast("Ruffian", endurance=1), "thrust"),
        ("Vesk", cast("Ruffian"), "grapple"),
        (cast("Nasrin"), cast("Diego", armour=None), "hipshot"),
        ("Oriel", cast("Ruffian"), "flurry"),
    ],
)
def test_the_odds_agree_with_play(who, foe, offer):
    orders = {"defence": "always", "resist": "always", "riposte": "never"}
    play = midround(who, foe.change(name="Foe", orders=orders), others=(11,))
    actor = play.state.combatants[0]
    play.declare(actor.name, offer)

    def watch(run):
        def has_hit(entry):
            return any(isinstance(n, Note) and n.text.startswith("A hit") for n in entry.lines)

        first = next(entry for entry in run.log if entry.who == actor.id)
        return {
            "Succeeds": "failure" not in verdicts(run, actor.id, "Attack")[0],
            "Lands": has_hit(first),
            "Any lands": any(map(has_hit, run.log)),
            "Grabs": "grabbed" in results(run),
            "Wounds": any(text.startswith("Vitality") for text in first.results),
            "Drops": any(text.endswith("→ 0") for text in first.results),
        }

    assert_agrees(play, watch)


def test_a_blaster_wounds_through_a_shield_with_any_die_that_shows_1_or_2():
    """FS-29: this shield trips at 1 and stops all the rest, and a die leaks one time in three."""
    foe = dummy(shield=gear("Standard shield", minimum=1, maximum=99))
    play = midround("Vesk", foe).declare("Vesk", "shot")
    assert play.run.pending.plan.total == 11
    assert figure(play, "Wounds") == about(11 / 20 * (1 - (2 / 3) ** 7))
