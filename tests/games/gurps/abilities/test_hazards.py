"""Conditions, fright, fire, falls, explosions and First Aid."""

import pytest

from tests.games.gurps.helpers import (
    act,
    effects,
    fight,
    fighter,
    harm,
    hit,
    level,
    now,
    roll,
    tiles,
    undefended,
    until,
)
from tests.games.gurps.rows import attack, caster, damage, power
from tracker.engine.state.moves import NOBODY
from tracker.games.gurps.game import GAME


def meet(play, hazard, name, **chips):
    play.declare(NOBODY, "hazard").choose(NOBODY, "Hazard", hazard).choose(NOBODY, "Caught", [name])
    for chip, value in chips.items():
        play.choose(NOBODY, chip, value)
    return play


def afflicted(condition, name="Tam", **sheet):
    play = fight(fighter(name, powers=[power(roll={"trait": "iq"})], **sheet), "Thug")
    play.declare(name, "gm-condition").choose(name, "Condition", condition).apply()
    return play


def level_of(play, name, offer):
    found = level(play.declare(name, offer))
    play.cancel()
    return found


@pytest.mark.parametrize(
    ("condition", "dx", "iq", "defenses"),
    [
        ("pain", -2, -2, 0),
        ("severe-pain", -4, -4, 0),
        ("terrible-pain", -6, -6, 0),
        ("drunk", -2, -2, 0),
        ("coughing", -3, -1, 0),
        ("nausea", -2, -2, -1),
        ("retching", -5, -5, -4),
    ],
)
def test_a_conditions_penalties(condition, dx, iq, defenses):
    """GP-29: Tam has Force Sword 14, IQ 10, HT 12 and Dodge 11."""
    play = afflicted(condition)
    assert [level_of(play, "Tam", offer) for offer in ("attack", "power:0")] == [14 + dx, 10 + iq]
    assert tiles(play, "Tam", "Dodge") == (11 + defenses,)
    assert play.refusals("Tam", "concentrate") == ["GP-29"] * (condition == "retching")
    assert level(harm(play, "Tam", 27)) == 12 - 2 * (condition == "nausea")


@pytest.mark.parametrize(("condition", "attack"), [("severe-pain", 14), ("agony", 13)])
def test_high_pain_threshold_eases_pain_and_agony(condition, attack):
    """GP-29: Dorn has Force Sword 16."""
    assert level_of(afflicted(condition, "Dorn"), "Dorn", "attack") == attack


@pytest.mark.parametrize(
    ("condition", "dodge", "fp"),
    [
        ("daze", 7, 12),
        ("choking", 7, 11),
        ("agony", 4, 12),
        ("seizure", 4, 12),
        ("paralysis", 4, 12),
    ],
)
def test_what_is_like_a_stun_has_no_roll_to_recover(condition, dodge, fp):
    """GP-29. Lying down is −3 more."""
    play = until(afflicted(condition).next(), "Tam")
    assert (play.refusals("Tam", "attack"), now(play, "Tam").fp) == (["GP-29"], fp)
    assert tiles(play, "Tam", "Dodge") == (dodge,)
    assert play.tile("Tam", "Dodge").barred == (condition == "paralysis")
    assert harm(play, "Tam", 1)["Tam"].stunned == (condition != "daze")


def frightened(total, name="Thug"):
    """It is failed by 1."""
    play = meet(fight("Dorn", name), "Fright Check", name)
    play.roll(name, "Fright Check", level(play) + 1)
    play.roll(name, "Fright table", total - 1)
    return play


def test_gp_x10_a_fright():
    """GP-X10; GP-28."""
    play = meet(fight("Ilyra", "Thug").next(), "Fright Check", "Ilyra")
    assert roll(play, "Ilyra", "Fright Check", 15) == 13
    play.roll("Ilyra", "Fright table", 8)
    play.roll("Ilyra", "Turns stunned", 2)
    for _ in range(2):
        assert act(play, "Ilyra", "do-nothing").run.done
        play.next()
    assert roll(act(play, "Ilyra", "do-nothing"), "Ilyra", "Fright Check", 13) == 13
    assert (play["Ilyra"].stunned, tiles(play, "Ilyra", "Dodge")) == (False, (6,))


def test_traits_bear_on_a_fright_check():
    """GP-28."""
    row = next(each for each in GAME.blank.tables.features if each.name == "Fearfulness")

    def check(**sheet):
        return meet(fight("Dorn", fighter("Thug", **sheet)), "Fright Check", "Thug", Modifier=-1)

    assert level(check(fearlessness=3)) == 12
    assert level(check(traits=["Combat Reflexes"])) == 11
    assert level(check(features=[row.change(level=3)])) == 6
    assert check(traits=["Unfazeable"]).run.done


def test_the_fright_table():
    """GP-28."""
    play = frightened(5)
    assert not act(play, "Thug", "do-nothing").next()["Thug"].stunned
    assert level(act(frightened(7, "Sefa"), "Sefa", "do-nothing")) == 14
    assert level(act(frightened(8, "Sefa"), "Sefa", "do-nothing")) == 13
    assert frightened(11).run.pending.plan.count == 2
    assert "Thug retches for 15 seconds" in frightened(12).log[-1].results
    play = frightened(14)
    play.roll("Thug", "Turns stunned", 1)
    play.roll("Thug", "FP lost", 4)
    assert now(play, "Thug").fp == 6
    assert now(frightened(17), "Thug").status == "unconscious"
    play = frightened(13).choose("Thug", "Result 13 of the fright table", "faints")
    assert now(play, "Thug").status == "unconscious"


def test_flames_ignite_clothes_until_a_ready_and_a_dx_roll():
    """GP-22."""
    play = fight("Dorn", "Brakka")
    assert (
        meet(play, "Flames, part of a turn", "Brakka").roll("Brakka", "Damage", 5).call
        == "1d−3 burn"
    )
    assert (now(play, "Brakka").hp, effects(play, "Brakka")) == (12, [])
    meet(play, "Flames, a whole turn", "Brakka").roll("Brakka", "Damage", 4)
    assert (now(play, "Brakka").hp, effects(play, "Brakka")) == (9, ["On fire"])
    assert play.next().roll("Brakka", "Damage", 6).call == "1d−4 burn"
    assert roll(play.declare("Brakka", "beat-out-fire"), "Brakka", "DX", 10) == 10
    assert (now(play, "Brakka").hp, effects(play, "Brakka")) == (7, [])


def test_whoever_is_ablaze_rolls_on_the_ground_for_three_turns():
    """GP-22."""
    play = fight(caster(power(damage(10))), fighter("Brakka", hp=30))
    assert effects(act(play, "Oda", "power:0"), "Brakka") == []
    play.choose("Brakka", "Catches fire", True)
    for turn in range(3):
        while play.run.done:
            play.next()
        assert play.roll("Brakka", "Damage", 2).call == "1d−1 burn"
        if not turn:
            assert play.refusals("Brakka", "beat-out-fire") == ["GP-22"]
            play.set("Brakka", posture="lying")
        assert play.declare("Brakka", "beat-out-fire").run.done == (turn < 2)
    assert roll(play, "Brakka", "DX", 9) == 9
    assert effects(play, "Brakka") == []


def test_a_blaster_sets_nobody_alight():
    """GP-22."""
    play = fight("Juno", fighter("Brakka", hp=30))
    hit(play, "Juno", {"Shots": 1})
    undefended(play, "Brakka").roll("Juno", "Damage", 12)
    assert not play.asked("Brakka", "Catches fire")


@pytest.mark.parametrize(("tags", "targets"), [(["large-area"], "one"), ([], "area")])
def test_a_large_area_meets_the_mean_of_the_torsos_dr_and_the_least(tags, targets):
    """GP-18: weave is (20 + 0) ÷ 2."""
    play = fight(caster(power(damage(12, "cor", tags=tags), targets=targets)), "Tam")
    assert now(act(play, "Oda", "power:0"), "Tam").hp == 10


def test_a_powers_explosion_falls_off_with_distance_and_loses_its_divisor():
    """GP-16: 24 ÷ 6 against DR 10 at 2 yards, and 24 against DR 10 ÷ 2 when struck."""
    blast = damage(0, "cor", dice=4, pierce=2, tags=["explosion"])
    play = act(fight(caster(power(blast, targets="area")), fighter("Tam", hp=40)), "Oda", "power:0")
    play.choose("Tam", "Dive for cover", "none").roll("Oda", "Blast on Tam", 24)
    assert now(play.choose("Tam", "Yards from the blast", 2), "Tam").hp == 40
    assert now(play.choose("Tam", "Yards from the blast", 0), "Tam").hp == 21


def test_gp_x09_a_fall_and_first_aid():
    """GP-X09; GP-23, GP-30."""
    play = meet(fight(["Dorn", "Trooper"], "Thug"), "Fall", "Trooper", **{"Yards fallen": 8})
    assert play.roll("Trooper", "Damage", 12).call == "3d cr"
    assert (now(play, "Trooper").hp, now(play, "Trooper").posture) == (9, "lying")
    play.set("Thug", status="dead")
    play.declare("Dorn", "first-aid").roll("Dorn", "First Aid", 6)
    assert play.roll("Dorn", "Healing", 4).total == 0
    assert now(play, "Trooper").hp == 11


def test_acrobatics_and_soft_ground_ease_a_fall():
    """GP-23: 3 yards is speed 8, and 12 × 8 ÷ 100 is under 1."""
    play = meet(fight("Tam", "Thug"), "Fall", "Tam", **{"Yards fallen": 8})
    play.choose("Tam", "Hard ground", False).roll("Tam", "Acrobatics", 12)
    assert play.run.pending.plan.call == "1d−1 cr"


@pytest.mark.parametrize(
    ("tech", "hp", "dice", "healed"),
    [
        (1, 12, (9, 2), 1),
        (3, 12, (9, 6), 3),
        (5, 12, (9, 6), 4),
        (7, 12, (9, 6), 5),
        (9, 12, (3,), 7),
        (8, 12, (13,), 1),
        (8, 12, (18,), -2),
        (8, 29, (9, 3), 6),
    ],
)
def test_first_aid(tech, hp, dice, healed):
    """GP-30."""
    play = fight(fighter("Tam", hp=hp, also={"First Aid": 12}), "Thug", tech_level=tech)
    play.set("Tam", hp=3)
    assert "first-aid" not in [each.id for each in GAME.actions.offers(play.state, play.id("Tam"))]
    play.set("Thug", status="dead")
    play.declare("Tam", "first-aid")
    for what, total in zip(("First Aid", "Healing"), dice, strict=False):
        play.roll("Tam", what, total)
    assert now(play, "Tam").hp == 3 + healed
    assert "first-aid" not in [each.id for each in GAME.actions.offers(play.state, play.id("Tam"))]


def breath(**more):
    row = attack(damage(2), targets="area", range_kind="yards", range=20, **more)
    return act(fight(caster(row), ["Thug", "Brakka"], apart=5), "Oda", "power:0")


def test_an_area_is_attacked_at_a_spot_and_only_a_dive_escapes_it():
    """GP-15, GP-17: 14 − 2 + 4."""
    play = breath()
    assert (roll(play, "Oda", "Attack", 9), roll(play, "Thug", "Dodge", 11)) == (16, 11)
    assert (now(play, "Thug").hp, now(play, "Thug").posture) == (10, "lying")
    assert now(play.choose("Thug", "A step takes them clear", False), "Thug").hp == 8


def test_a_miss_scatters_at_most_half_the_distance_onto_whoever_is_ticked():
    """GP-15."""
    play = breath()
    play.modify(-6)
    play.roll("Oda", "Attack", 15)
    play.roll("Oda", "Direction", 4)
    assert "lands 3 yards off, back" in play.log[-1].results
    play.choose(NOBODY, "Caught where it lands", ["Brakka"]).choose(
        NOBODY, "Who is caught", "ticked"
    )
    play.roll("Brakka", "Dodge", 13)
    assert (now(play, "Thug").hp, now(play, "Brakka").hp) == (10, 12)


def test_a_cone_widens_evenly():
    """GP-15: a quarter of the way from 1 to 5."""
    assert "the cone is 2 yd wide at 5 yd" in breath(area="cone-5").log[-1].results


def test_an_explosive_power_that_misses_still_goes_off():
    """GP-15, GP-16: 12 ÷ 6."""
    shot = attack(damage(0, "cor", dice=2, tags=["explosion"]))
    play = act(fight(caster(shot), "Thug", apart=5), "Oda", "power:0")
    play.roll("Oda", "Attack", 14)
    play.roll("Oda", "Direction", 1)
    play.choose(NOBODY, "Who is caught", "ticked").choose("Thug", "Dive for cover", "none")
    play.roll("Oda", "Blast on Thug", 12)
    assert now(play, "Thug").hp == 8
