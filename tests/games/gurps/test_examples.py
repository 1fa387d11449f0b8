"""The worked examples, with their own numbers."""

import pytest

from tests.games.gurps.helpers import (
    HAND,
    SWORD,
    act,
    apart,
    defend,
    defenses,
    effects,
    fight,
    fighter,
    harm,
    hit,
    level,
    miss,
    now,
    options,
    pick,
    roll,
    sword,
    tiles,
    timers,
    undefended,
    until,
    whiff,
)
from tests.support.play import Play
from tracker.games.gurps.game import GAME
from tracker.games.gurps.model.facts import ARC


def test_order():
    """GU-X01, GU-03, GU-04, GU-08."""
    play = Play(
        GAME, [fighter(n) for n in ("Ilyra", "Sefa", "Tam", "Juno")], fighter("Dorn")
    ).begin()
    play.roll("Sefa", "Tie", 2)
    play.roll("Juno", "Tie", 5)
    names = [play.state[who].name for who in GAME.turns.order(play.state)]
    assert names == ["Ilyra", "Juno", "Sefa", "Dorn", "Tam"]
    miss(play, "Dorn", offer="all-out-attack")
    hit(play, "Ilyra")
    assert play.state.round == 2
    assert set(defenses(play, "Dorn").values()) == {"GU-08"}
    assert play.waiting_for == ("Ilyra", "Damage")


def test_deceptive_attack_and_injury():
    """GU-X02, GU-09, GU-10, GU-14, GU-20, GU-23, GU-24, GU-26."""
    play = act(fight("Ilyra", "Tam"), "Ilyra", "attack", {"Deceptive": 5})
    assert play.refused == "GU-10"
    assert roll(play.choose("Ilyra", "Deceptive", 3), "Ilyra", "Attack", 11) == 12
    assert defend(play.choose("Tam", "Retreat", "retreat"), "Tam", SWORD, 12) == 10
    play.roll("Ilyra", "Damage", 27)
    assert roll(play, "Tam", "Knockdown", 13) == 12
    tam = now(play, "Tam")
    assert (tam.hp, tam.stun, tam.posture) == (-11, "physical", "lying")
    assert [held.place for held in tam.gear] == ["dropped", "off"]
    assert effects(play, "Tam") == ["Shock −4"]
    assert "Reeling" in [
        getattr(part, "label", "") for row in play.face("Tam").rows for part in row
    ]
    assert not play.asked("Tam", "Death")


def test_committed_attack():
    """GU-X03, GU-32."""
    play = act(fight("Tam", "Brakka"), "Tam", "committed-attack", {"Committed": "strong"})
    assert play.refused == "GU-32"
    pick(play, "Tam", {"Committed": "determined", "Second step": True})
    assert roll(play, "Tam", "Attack", 15) == 14
    hit(play, "Brakka")
    assert defenses(play, "Tam") == {"Dodge": 9, SWORD: "GU-32", "Block": 10}
    assert set(options(play, "Tam", "Retreat").values()) == {None, "GU-32"}
    assert options(play, "Tam", "Retreat")["dive"] == "GU-32"


def test_probing_set_up():
    """GU-X04, GU-33, GU-34, GU-36."""
    play = fight("Ilyra", "Dorn")
    chips = {"Benefit": "Probing", "Set-Up": 3}
    assert hit(play, "Ilyra", chips, offer="defensive-attack", dice=10) == 12
    assert undefended(play, "Dorn").run.pending.plan.call == "8d−8(5) burn"
    assert defend(play, "Dorn", SWORD, 11) == 12
    assert effects(play, "Ilyra") == ["Set-Up −2 on Dorn", "Probing +1 on Dorn"]
    assert hit(play, "Ilyra", {"Deceptive": 2}) == 15
    assert defenses(play, "Dorn")[SWORD] == 8
    assert effects(play, "Ilyra") == []


def test_evaluate_against_a_feint():
    """GU-X05, GU-11, GU-37."""
    play = act(fight("Ilyra", "Dorn"), "Ilyra", "feint")
    assert roll(play, "Ilyra", "Feint", 10) == 20
    assert roll(play, "Dorn", "Resistance", 11) == 16
    assert effects(play, "Ilyra") == ["Feint −5 on Dorn"]
    act(play, "Dorn", "evaluate")
    hit(play, "Ilyra", {"Deceptive": 1})
    assert defend(play, "Dorn", SWORD, 9) == 9
    assert hit(play, "Dorn") == 19


@pytest.mark.parametrize("defense", ["Dodge", SWORD])
def test_a_beat_and_its_expiry(defense):
    """GU-X06, GU-39, GU-40, GU-41, GU-45, GU-48, GU-49."""
    play = act(fight("Ilyra", "Dorn"), "Dorn", "grip:defensive")
    hit(play, "Dorn")
    defend(play, "Ilyra", defense, 8)
    if defense == "Dodge":
        assert until(play, "Dorn").refusals("Dorn", "beat") == ["GU-41"]
        return
    assert act(play, "Dorn", "beat", {"Beat at": "Body"}).refused == "GU-41"
    assert roll(play.choose("Dorn", "Beat at", "Force sword"), "Dorn", "Beat", 13) == 23
    assert roll(play, "Ilyra", "Resistance", 8) == 15
    assert tiles(until(play, "Ilyra"), "Ilyra", "Sword", "Parry", "Dodge") == (15, 10, 10)
    assert tiles(until(play, "Dorn"), "Ilyra", "Parry") == (10,)
    assert tiles(play.next(), "Ilyra", "Parry") == (13,)


def test_contact():
    """GU-X07, GU-42, GU-43, GU-45, GU-01."""
    play = fight("Ilyra", "Dorn")
    hit(play, "Ilyra")
    defend(play, "Dorn", SWORD, 9)
    assert roll(act(play, "Dorn", "signature:0"), "Dorn", "Beat", 12) == 25
    assert roll(play, "Ilyra", "Resistance", 9) == 15
    assert now(play, "Dorn").fp == 12
    assert effects(play, "Ilyra") == ["Beat −4 on Force sword"]
    assert sword(play, "Ilyra").readiness == "unready"
    assert play.tile("Dorn", "Parry").barred
    assert "Bound by Dorn" in timers(play, "Ilyra")
    assert roll(act(play, "Ilyra", "ready"), "Ilyra", "Contact", 7) == 15
    assert roll(play, "Dorn", "Contact", 14) == 21
    assert (sword(play, "Ilyra").readiness, effects(play, "Ilyra")) == ("ready", [])
    assert now(play, "Ilyra").links == now(play, "Dorn").links == ()


def test_a_ruse_in_a_rapid_strike():
    """GU-X08, GU-07, GU-47, GU-66, GU-67."""
    play = act(fight("Sefa", "Dorn"), "Sefa", "signature:0")
    assert roll(play, "Sefa", "Ruse", 9) == 15
    assert roll(play, "Dorn", "Resistance", 12) == 14
    assert roll(play, "Sefa", "Attack", 10) == 13
    assert defend(play, "Dorn", SWORD, 8) == 8
    assert play.run.done
    assert effects(play, "Sefa") == []


def test_riposte():
    """GU-X09, GU-60, GU-61, GU-64."""
    play = fight("Ilyra", "Dorn")
    hit(play, "Dorn")
    assert play.choose("Ilyra", "Riposte", 6).refused == "GU-61"
    pick(play, "Ilyra", {"Riposte": 3, "Retreat": "sideslip"})
    assert roll(play, "Ilyra", "Parry", 11) == 12
    assert act(play, "Ilyra", "attack", {"Telegraphic": True}).refused == "GU-64"
    pick(play, "Ilyra", {"Telegraphic": False, "Deceptive": 1})
    assert roll(play, "Ilyra", "Attack", 10) == 16
    assert (defenses(play, "Dorn")[SWORD], defenses(play, "Dorn")["Dodge"]) == (8, 6)


@pytest.mark.parametrize(
    ("name", "grip", "defense", "levels"),
    [
        ("Tam", None, SWORD, [12, 8, 4]),
        ("Tam", None, "Block", [12, 7, 2]),
        ("Ilyra", None, SWORD, [13, 11, 9]),
        ("Ilyra", "grip:defensive", SWORD, [14, 13, 12]),
    ],
)
def test_repeated_defenses(name, grip, defense, levels):
    """GU-X10, GU-12, GU-13, GU-58, GU-59."""
    play = fight(name, fighter("Dorn", extra_attack=2), critical_tables=False)
    if grip:
        act(play, name, grip)
    act(play, "Dorn", "attack")
    for expected in levels:
        play.roll("Dorn", "Attack", 10)
        assert defend(play, name, defense, 4) == expected


def test_cross_parry():
    """GU-X10, GU-57."""
    play = fight("Sefa", fighter("Dorn", extra_attack=1))
    hit(play, "Dorn")
    assert defend(play, "Sefa", "Cross Parry", 13) == 13
    play.roll("Dorn", "Attack", 10)
    left = defenses(play, "Sefa")
    assert left[SWORD] == left[f"{SWORD} 2"] == left["Cross Parry"] == "GU-57"


def test_chambara_retreats():
    """GU-X11, GU-72."""
    play = fight("Ilyra", [fighter("Dorn", speed=26, dx=13), "Sefa", "Tam"])
    hit(play, "Dorn")
    assert defend(play.choose("Ilyra", "Retreat", "retreat"), "Ilyra", SWORD, 10) == 16
    hit(play, "Sefa")
    pick(play, "Ilyra", {"Retreat": "retreat", "Yards of retreat": 2})
    assert defend(play, "Ilyra", SWORD, 10) == 11
    assert apart(play, "Ilyra", "Sefa") == 3
    hit(play, "Tam")
    assert pick(play, "Ilyra", {"Retreat": "retreat", "Yards of retreat": 4}).refused == "GU-72"


@pytest.mark.parametrize(
    ("target", "settings", "dodge"),
    [
        (fighter("Ilyra"), {}, 8),
        (fighter("Tam"), {}, "GU-12"),
        (fighter("Juno"), {}, "GU-12"),
        (fighter("Ilyra"), {"chambara": False}, "GU-12"),
        (fighter("Sefa", traits=["Trained by a Master", "Timed Defense"], esp_talent=1), {}, 9),
    ],
)
def test_from_the_rear(target, settings, dodge):
    """GU-X11, GU-69, GU-72, GU-74."""
    play = fight(target, "Dorn", **settings)
    play.set_fact(ARC, "rear", target.name, "Dorn")
    hit(play, "Dorn")
    assert defenses(play, target.name)["Dodge"] == dodge


@pytest.mark.parametrize(("name", "stunt", "attack"), [("Tam", 10, 8), ("Ilyra", 13, 9)])
def test_acrobatic_attack(name, stunt, attack):
    """GU-X12, GU-52, GU-70."""
    play = act(fight(name, "Dorn"), name, "move-and-attack", {"Form": "acrobatic"})
    assert roll(play, name, "Acrobatics", 10) == stunt
    assert level(play) == attack


def test_heroic_charge():
    """GU-X12, GU-51, GU-71."""
    chips = {"Form": "acrobatic", "Heroic Charge": True}
    play = act(fight("Ilyra", "Dorn"), "Ilyra", "move-and-attack", chips)
    assert roll(play, "Ilyra", "Acrobatics", 10) == 14
    assert (now(play, "Ilyra").fp, level(play)) == (11, 18)
    whiff(play, "Ilyra")
    hit(play, "Dorn")
    assert defenses(play, "Ilyra") == {"Dodge": 12, SWORD: "GU-08", HAND: "GU-08"}
    assert options(play, "Ilyra", "Retreat")["retreat"] == "GU-08"


def test_stop_hit():
    """GU-X13, GU-53."""
    play = act(fight("Ilyra", "Dorn"), "Ilyra", "wait", {"Response": "Stop Hit"})
    assert hit(play, "Dorn", dice=9) == 16
    assert roll(play, "Ilyra", "Attack", 10) == 18
    assert defend(play, "Ilyra", SWORD, 10) == 13
    assert (defenses(play, "Dorn")[SWORD], defenses(play, "Dorn")["Dodge"]) == (9, 9)


def test_prediction_shot():
    """GU-X14, GU-18, GU-19, GU-55, GU-56."""
    play = fight("Juno", "Ilyra", apart=10)
    assert hit(play, "Juno", {"Prediction": 3}, dice=9) == 11
    play.choose("Ilyra", "Defense", f"Precognitive {SWORD}")
    assert roll(play, "Ilyra", "Precognitive Parry", 10) == 14
    assert roll(play, "Ilyra", "Parry", 9) == 10
    play.roll("Juno", "Damage", 11)
    assert roll(play, "Ilyra", "Knockdown", 10) == 12
    assert play.run.done
    assert (now(play, "Ilyra").hp, effects(play, "Ilyra")) == (4, ["Shock −4"])
    assert tiles(play, "Ilyra", "Dodge") == (10,)
    assert sword(play, "Juno").shots == 37


def test_a_pommel_to_the_jaw():
    """GU-X15, GU-16, GU-62, GU-63, GU-64, GU-85."""
    play = fight("Dorn", "Tam")
    assert (
        hit(play, "Dorn", {"Weapon": "Pummel", "Location": "jaw", "Telegraphic": True}, dice=10)
        == 11
    )
    assert defenses(play, "Tam") == {"Dodge": 11, SWORD: "GU-63", "Block": "GU-63"}
    play.roll("Tam", "Dodge", 13)
    assert play.roll("Dorn", "Damage", 5).call == "1d+2 cr"
    assert roll(play, "Tam", "Knockdown", 11) == 6
    assert (now(play, "Tam").hp, now(play, "Tam").status) == (5, "unconscious")


@pytest.mark.parametrize("severing", [True, False])
def test_a_severed_arm(severing):
    """GU-X16, GU-21, GU-22, GU-23, GU-83, GU-84: no bleeding, and nothing goes past the arm."""
    play = fight("Ilyra", "Thug", severing=severing)
    assert hit(play, "Ilyra", {"Location": "right arm"}) == 16
    assert roll(play, "Thug", "Dodge", 12) == 8
    play.roll("Ilyra", "Damage", 25)
    assert roll(play, "Thug", "Knockdown", 9) == 10
    thug = now(play, "Thug")
    assert (thug.severed if severing else thug.crippled) == ("right arm",)
    assert (thug.hp, sword(play, "Thug").place) == (4, "dropped")
    assert tiles(until(play, "Thug"), "Thug", "Punch") == (6,)
    assert tiles(until(play.next(), "Thug"), "Thug", "Punch") == (10,)
    assert now(play, "Thug").hp == 4


def test_a_contest_of_wills():
    """GU-X17, GU-68."""
    play = act(fight(["Sefa", "Tam"], "Dorn"), "Sefa", "contest-of-wills")
    assert roll(play, "Sefa", "Contest of Wills", 10) == 14
    assert roll(play, "Dorn", "Contest of Wills", 11) == 12
    assert timers(play, "Dorn") == ["Wills with Sefa"]
    act(play, "Sefa", "concentrate").roll("Sefa", "Contest of Wills", 9)
    play.roll("Dorn", "Contest of Wills", 14)
    assert level(act(play, "Dorn", "attack", on="Tam")) == 9
    assert tiles(play, "Dorn", "Parry") == (12,)
    play.cancel()
    assert tiles(play.declare("Dorn", "recenter"), "Dorn", "Sword") == (16,)


def test_death_rolls():
    """GU-X18, GU-05, GU-26."""
    play = harm(fight("Ilyra", "Trooper"), "Trooper", 42, divisor=5)
    assert [roll(play, "Trooper", "Death", dice) for dice in (10, 9)] == [11, 11]
    play.roll("Trooper", "Knockdown", 11)
    assert (now(play, "Trooper").hp, *tiles(play, "Trooper", "Dodge")) == (-23, 4)
    assert roll(play.next(), "Trooper", "Consciousness", 10) == 9
    assert now(play, "Trooper").status == "unconscious"
    assert play.state.winner == "Side 1"


def test_a_spinning_attack():
    """GU-X19, GU-35."""
    play = act(fight("Ilyra", "Dorn"), "Ilyra", "attack", {"Spinning": True})
    assert play.refused == "GU-35"
    play.cancel()
    act(play, "Ilyra", "committed-attack", {"Spinning": True})
    assert (roll(play, "Ilyra", "Spin", 12), roll(play, "Dorn", "Resistance", 9)) == (16, 16)
    assert roll(play, "Ilyra", "Attack", 10) == 18
    assert defenses(play, "Dorn")[SWORD] == 15


@pytest.mark.parametrize(
    ("dice", "his", "hers"),
    [
        (12, ("main", "unready"), "main"),
        (13, ("main", "ready"), "main"),
        (9, ("dropped", "ready"), "main"),
        (18, ("main", "ready"), "dropped"),
    ],
)
def test_a_disarm(dice, his, hers):
    """GU-X20, GU-87."""
    play = fight("Ilyra", "Dorn")
    assert hit(play, "Ilyra", {"Location": "Disarm: Force sword"}, dice=10) == 13
    assert defenses(play, "Dorn")[HAND] == "GU-87"
    assert roll(play, "Dorn", "Parry", 13) == 12
    assert roll(play, "Ilyra", "Disarm", dice) == 18
    assert dice == 18 or roll(play, "Dorn", "Disarm", 11) == 19
    assert (sword(play, "Dorn").place, sword(play, "Dorn").readiness) == his
    assert sword(play, "Ilyra").place == hers


def test_a_slam():
    """GU-X20, GU-88."""
    play = fight("Brakka", "Thug", apart=6)
    assert hit(play, "Brakka", {"Weapon": "Slam"}, offer="move-and-attack", dice=10) == 12
    assert roll(play, "Thug", "Dodge", 11) == 8
    assert play.roll("Brakka", "Damage", 5).call == play.roll("Thug", "Damage", 3).call == "1d−1 cr"
    assert play.run.done
    assert (now(play, "Thug").posture, now(play, "Thug").hp, now(play, "Brakka").hp) == (
        "lying",
        6,
        12,
    )
