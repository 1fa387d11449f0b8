import pytest
from pytest import approx  # noqa: PT013

from tests.games.gurps.helpers import act, fight, fighter, hit, pick, roll
from tests.support.odds import assert_agrees, chance, figure, ladder, odds, results, verdicts
from tracker.engine.modifiers import Modifier
from tracker.engine.odds import of_roll
from tracker.games.gurps.rolls import SuccessRoll


def at(level):
    return SuccessRoll(who="", what="Skill", modifiers=(Modifier(level, "Skill"),))


def swordsman(name, level, **sheet):
    """With Ilyra's force sword and nothing that adds to a defense: Parry is 3 + level / 2."""
    plain = {"traits": (), "techniques": (), "styles": (), "skills": ()}
    return fighter("Ilyra", also={"Force Sword": level}, **plain, **sheet).change(name=name)


def duel(skill=18, against=18, **chips):
    return act(fight(swordsman("A", skill), swordsman("B", against), apart=1), "A", "attack", chips)


def test_success_and_critical_success():
    """GU-06."""
    assert of_roll(at(12)).figures == approx({"Succeeds": 20 / 27})
    assert chance(at(16), lambda check: check.triumph) == approx(5 / 54)


def test_skill_18_against_parry_12():
    """GU-09, GU-10."""
    play = duel()
    assert "B: Parry 12." in odds(play).assumes
    assert figure(play, "Lands") == approx(157 / 486)
    levels, best = ladder(play, "Deceptive")
    assert (list(levels), best) == (["0", "1", "2", "3", "4"], "3")
    assert levels["3"] == approx(203 / 432)
    assert figure(duel(Deceptive=3), "Lands") == approx(203 / 432)


def test_telegraphic_against_dodge_9():
    """GU-64."""
    dodger = fighter("Thug", weapons=(), dx=12, ht=12, skills=())
    play = act(fight(swordsman("A", 11), dodger, apart=1), "A", "attack", {"Telegraphic": True})
    assert "Thug: Dodge 11." in odds(play).assumes
    assert figure(play, "Lands") == approx(319 / 864)


def test_feint_20_against_16():
    """GU-11."""
    play = act(fight("Ilyra", "Dorn", apart=1), "Ilyra", "feint")
    assert (play.run.pending.plan.total, odds(play).assumes) == (20, ("Dorn rolls 3d vs 16.",))
    assert figure(play, "Works") == approx(4103 / 5184)


def test_beat_21_against_15():
    """GU-39."""
    play = fight("Dorn", "Ilyra", apart=1, beat_needs_opening=False)
    act(play, "Dorn", "beat")
    assert (play.run.pending.plan.total, odds(play).assumes) == (21, ("Ilyra rolls 3d vs 15.",))
    assert figure(play, "Unreadies") == approx(29681 / 46656)


def test_set_up_2_against_parry_12():
    """GU-36."""
    assert figure(duel(**{"Set-Up": 2}), "Sets up") == approx(25 / 54)


def test_will_14_against_12():
    """GU-68."""
    play = fight(swordsman("A", 12, will=14), swordsman("B", 12, will=12))
    act(play, "A", "contest-of-wills")
    assert figure(play, "Wins in the end") == approx(343 / 443)


def test_a_major_wound_through_armor():
    """GU-20, GU-24: 3d(5) against DR 40 at 11 HP, which alone calls for a knockdown roll at 11."""
    play = fight("Juno", fighter("Trooper", ht=11), apart=2, critical_tables=False)
    act(play, "Juno", "attack", {"Shots": 1})
    assert play.question("Juno", "Weapon").options[0].detail.endswith("3d(5) burn")
    found = odds(play).figures
    assert found["Stuns"] / found["Lands"] / (1 - 135 / 216) == approx(35 / 216)


def test_each_level_of_riposte_trades_the_parry_for_the_reply():
    """GU-61: skill 18 replies against Parry 12, less the Riposte."""
    play = fight(swordsman("A", 18), swordsman("B", 18).change(player=True), apart=1)
    hit(play, "A")
    levels, best = ladder(play, "Riposte")
    made = {12: 160, 11: 135, 10: 108, 9: 81, 8: 56}

    def lands(parry):
        return 20 / 216 + 192 / 216 * (1 - made[parry] / 216)

    assert levels == approx({str(n): made[12 - n] / 216 * lands(12 - n) for n in range(5)})
    assert best == "2"


def test_rapid_strike_wears_the_parry_down():
    """GU-66: two blows at 12; the second meets Dodge or a Parry at 8 only if the first was met."""
    play = duel(**{"Rapid Strike": 2})
    dodge = max(int(play.tile("B", "Dodge").value), 8)
    made = {8: 56 / 216, 9: 81 / 216, 10: 108 / 216, 12: 160 / 216}
    miss, ordinary = 56 / 216, 156 / 216
    first, second = (miss + ordinary * made[level] for level in (12, dodge))
    none = miss * first + ordinary * made[12] * second
    levels, _ = ladder(play, "Rapid Strike")
    assert (levels["1"], levels["2"]) == approx((157 / 486, 1 - none))


def test_a_later_blow_has_odds_of_its_own():
    play = duel(**{"Rapid Strike": 2})
    roll(play, "A", "Attack", 9)
    roll(play, "B", "Parry", 9)
    assert "B: Parry 12." not in odds(play).assumes
    assert "Any lands" not in odds(play).figures


def test_a_fist_that_a_blade_may_cut_has_odds_for_its_first_blow_only():
    """GU-63: the cut would change the second."""
    play = fight(fighter("Thug", weapons=()), "Dorn", apart=1, unarmed_etiquette=False)
    act(play, "Thug", "attack", {"Rapid Strike": 2})
    assert list(odds(play).figures) == ["Hits", "Lands", "Wounds", "Stuns", "Drops"]


def test_a_burst_has_no_exact_chance_to_drop():
    play = act(fight("Juno", "Trooper", apart=2), "Juno", "attack")
    assert list(odds(play).figures) == ["Hits", "Lands", "Wounds"]


@pytest.mark.parametrize(
    ("who", "foe", "offer", "chips"),
    [
        ("Ilyra", "Dorn", "all-out-attack", {"Deceptive": 4}),
        ("Juno", "Thug", "attack", {"Shots": 1, "Location": "skull"}),
        ("Trooper", "Trooper", "attack", {"Location": "At random"}),
        ("Brakka", "Thug", "committed-attack", {"Spinning": True}),
    ],
)
def test_the_odds_agree_with_play(who, foe, offer, chips):
    target = fighter(foe).change(name="Foe", orders={})
    play = pick(act(fight(who, target, apart=1), who, offer), who, chips)
    before = play["Foe"]

    def watch(run):
        now, said = run.state[before.id], results(run)
        return {
            "Hits": any(text.startswith("hit") or text.endswith("hits") for text in said)
            or any("hits, critical" in text for text in said),
            "Lands": verdicts(run, play.id(who), "Damage") or "maximum damage" in said,
            "Wounds": now.condition.hp < before.condition.hp,
            "Stuns": now.out or now.stunned,
            "Drops": now.out,
        }

    assert_agrees(play, watch)
