"""The base maneuvers, shooting and grappling."""

import pytest

from tests.games.gurps.helpers import (
    HAND,
    SWORD,
    act,
    apart,
    defend,
    defenses,
    fight,
    fighter,
    harm,
    hit,
    level,
    miss,
    now,
    options,
    roll,
    sword,
    tiles,
    timers,
    undefended,
    until,
    whiff,
)
from tracker.games.gurps.game import GAME
from tracker.games.gurps.model.facts import ARC, UNAWARE
from tracker.games.gurps.model.gear import Gun


def damage_of(name, offer="attack", chips=None, grip=None):
    play = fight(name, "Trooper")
    name = getattr(name, "name", name)
    if grip:
        act(play, name, f"grip:{grip}")
    hit(play, name, chips, offer=offer, dice=8)
    if play.waiting_for != (name, "Damage"):
        undefended(play, "Trooper")
    return play.run.pending.plan.call


@pytest.mark.parametrize(
    ("name", "offer", "chips", "grip", "call"),
    [
        ("Brakka", "attack", {}, None, "2d+2 cr"),
        ("Brakka", "all-out-attack", {"All-Out": "strong"}, None, "2d+4 cr"),
        (fighter("Brakka", st=18), "all-out-attack", {"All-Out": "strong"}, None, "3d+5 cr"),
        ("Brakka", "committed-attack", {"Committed": "strong"}, None, "2d+3 cr"),
        ("Brakka", "defensive-attack", {}, None, "2d cr"),
        (fighter("Brakka", traits=["Weapon Master"]), "attack", {}, None, "2d+6 cr"),
        ("Ilyra", "attack", {"Weapon": "Punch"}, None, "1d−1 cr"),
        ("Sefa", "attack", {"Weapon": "Kick"}, None, "1d cr"),
        ("Tam", "attack", {"Weapon": "Kick"}, None, "1d−1 cr"),
        ("Dorn", "attack", {}, "defensive", "8d+1(5) burn"),
        ("Dorn", "attack", {"Weapon": "Pummel"}, "defensive", "1d+3 cr"),
        ("Brakka", "attack", {}, "defensive", "2d cr"),
        ("Brakka", "attack", {"Weapon": "Staff, thrust"}, "defensive", "1d+2 cr"),
        ("Dorn", "attack", {}, "reverse", "8d−8(5) burn"),
        ("Dorn", "attack", {"Weapon": "Force sword, thrust"}, "reverse", "8d+1(5) burn"),
    ],
)
def test_damage(name, offer, chips, grip, call):
    """GU-08, GU-16, GU-32, GU-33, GU-49, GU-50, GU-62."""
    assert damage_of(name, offer, chips, grip=grip) == call


@pytest.mark.parametrize(
    ("name", "offer", "chips", "expected"),
    [
        ("Dorn", "all-out-attack", {}, 20),
        ("Thug", "all-out-attack", {}, 12),
        ("Dorn", "move-and-attack", {}, 9),
        ("Trooper", "move-and-attack", {}, 8),
        ("Juno", "move-and-attack", {}, 16),
        (fighter("Juno", weapon={"hands": 2}), "attack", {}, 19),
        (fighter("Thug", weapon={"gun": Gun(rof=9, shots=20)}), "attack", {}, 13),
        ("Sefa", "attack", {"Weapon": "Force sword 2, swing"}, 16),
        (fighter("Tam", weapon={"carried": "off"}), "attack", {}, 10),
        ("Tam", "attack", {"Rapid Strike": 2}, 8),
        ("Ilyra", "attack", {"Rapid Strike": 3}, 12),
    ],
)
def test_to_hit(name, offer, chips, expected):
    """GU-08, GU-09, GU-18, GU-19, GU-66."""
    assert level(act(fight(name, "Brakka"), getattr(name, "name", name), offer, chips)) == expected


def test_a_plain_attack_shows_only_its_target_and_weapon():
    play = act(fight("Ilyra", "Dorn"), "Ilyra", "attack")
    assert [q.label for q in play.run.trail if not q.advanced] == ["Target", "Weapon"]
    assert play.waiting_for == ("Ilyra", "Attack")


def test_a_player_is_asked_for_a_defense_with_the_best_preselected():
    play = fight("Dorn", fighter("Ilyra").change(player=True))
    hit(play, "Dorn")
    assert play.waiting_for == ("Ilyra", "Defense")
    assert play.run.pending.value == "parry:Force sword"


def test_reach_and_closing_in():
    """GU-08, GU-09."""
    play = act(fight("Ilyra", "Dorn", apart=9), "Ilyra", "attack")
    assert (play.refused, play.run.refusal.remedy.label) == ("GU-09", "Move")
    play.cancel()
    assert apart(act(play, "Ilyra", "move"), "Ilyra", "Dorn") == 3
    assert apart(act(play, "Dorn", "attack"), "Ilyra", "Dorn") == 2
    assert play.state.engaged_with(play.id("Dorn")) == [play.id("Ilyra")]


def test_all_out_defense():
    """GU-08."""
    play = act(fight("Ilyra", "Dorn"), "Ilyra", "all-out-defense")
    assert tiles(play, "Ilyra", "Parry", "Dodge") == (15, 10)
    hit(play.choose("Ilyra", "Guard", "double"), "Dorn")
    play.roll("Ilyra", "Parry", 14)
    assert defenses(play, "Ilyra")[SWORD] == "GU-08"
    assert roll(play, "Ilyra", "Dodge", 10) == 10
    assert play.run.done


def test_a_wait_fires_out_of_turn_and_keeps_its_evaluate():
    """GU-08, GU-37."""
    play = act(fight("Ilyra", "Dorn"), "Ilyra", "evaluate")
    until(act(play, "Ilyra", "wait"), "Dorn")
    assert GAME.views.timeline(play.state).body.tokens[0].status == "held"
    assert level(play.start(play.face("Ilyra").cut_in.move)) == 21
    whiff(play, "Ilyra")
    assert (play.active, play.face("Ilyra").cut_in) == ("Dorn", None)


def test_a_wait_lapses():
    """GU-08."""
    play = until(act(fight("Ilyra", "Dorn"), "Ilyra", "wait"), "Ilyra")
    assert play["Ilyra"].turn.wait is None


@pytest.mark.parametrize(("fact", "value", "dodge"), [(ARC, "side", 9), (UNAWARE, True, "GU-12")])
def test_arc_and_awareness(fact, value, dodge):
    """GU-12."""
    play = fight("Dorn", "Tam")
    hit(play, "Dorn", {fact.label: value})
    assert defenses(play, "Tam")["Dodge"] == dodge


def test_an_unbalanced_weapon_parries_only_after_a_defensive_attack():
    """GU-12, GU-33."""
    play = fight(fighter("Brakka", weapon={"unbalanced": True}), "Thug")
    miss(play, "Brakka")
    assert play.tile("Brakka", "Parry").barred
    miss(play, "Brakka", offer="defensive-attack")
    assert not play.tile("Brakka", "Parry").barred
    assert tiles(play, "Brakka", "Parry") == (12,)


def test_a_fencing_weapon():
    """GU-12, GU-13, GU-14: encumbrance counts, it retreats well and parries again cheaply."""
    play = fight(
        fighter("Dorn", extra_attack=1), fighter("Tam", encumbrance=1, weapon={"fencing": True})
    )
    hit(play, "Dorn")
    assert defend(play.choose("Tam", "Retreat", "retreat"), "Tam", SWORD, 9) == 14
    play.roll("Dorn", "Attack", 9)
    assert defenses(play, "Tam") == {"Dodge": 13, SWORD: 12, "Block": 13}
    assert options(play, "Tam", "Retreat")["retreat"] == "GU-14"


def test_bare_hands_against_a_swing():
    """GU-16."""
    for name, parry in (("Juno", 8), ("Ilyra", 11)):
        play = fight("Brakka", name)
        hit(play, "Brakka")
        assert defenses(play, name)[HAND] == parry


@pytest.mark.parametrize(("offer", "balance"), [("attack", 14), ("defensive-attack", 16)])
def test_a_missed_kick(offer, balance):
    """GU-16, GU-33."""
    play = fight("Ilyra", "Dorn")
    assert hit(play, "Ilyra", {"Weapon": "Kick"}, offer=offer, dice=13) == 12
    assert roll(play, "Ilyra", "Balance", 17) == balance
    assert now(play, "Ilyra").posture == "lying"


def test_postures():
    """GU-15, GU-02."""
    play = act(fight("Ilyra", "Juno"), "Ilyra", "posture:crouching")
    assert (play.active, *tiles(play, "Ilyra", "Sword", "Parry")) == ("Ilyra", 16, 13)
    act(play, "Ilyra", "posture:lying")
    assert tiles(play, "Ilyra", "Sword", "Parry") == (14, 10)
    assert play.face("Ilyra").rows[0][1].label == "Lying, Change Posture"
    assert level(act(play, "Juno", "attack")) == 19
    play.cancel()
    assert until(play, "Ilyra").refusals("Ilyra", "posture:standing") == ["GU-15"]
    act(play, "Ilyra", "posture:kneeling")
    assert level(act(play, "Ilyra", "attack")) == 16
    assert level(play.choose("Ilyra", "Stand up as the step", True)) == 18


def test_dodge_and_drop():
    """GU-12, GU-14, GU-18."""
    play = fight("Juno", "Tam")
    hit(play, "Juno")
    assert defenses(play, "Tam") == {"Dodge": 11, SWORD: "GU-12", "Block": "GU-12"}
    assert roll(play.choose("Tam", "Retreat", "drop"), "Tam", "Dodge", 12) == 14
    assert play.run.done
    assert now(play, "Tam").posture == "lying"


@pytest.mark.parametrize(
    ("dice", "then"), [(15, ("Ilyra", "Dodge")), (18, ("Juno", "Damage 1 of 3"))]
)
def test_a_failed_precognitive_parry(dice, then):
    """GU-55."""
    play = fight("Juno", "Ilyra")
    hit(play, "Juno")
    play.roll("Ilyra", "Precognitive Parry", dice)
    assert play.waiting_for == then


def test_aim_builds_up_and_long_range_halves_damage():
    """GU-18, GU-19."""
    play = fight("Trooper", "Thug", apart=700)
    for _ in range(4):
        act(play, "Trooper", "aim", {"Braced": True})
    assert hit(play, "Trooper", dice=10) == 12 + 10 + 2 + 1 - 15
    undefended(play, "Thug").roll("Trooper", "Damage", 9)
    assert (now(play, "Thug").hp, now(play, "Trooper").aim) == (6, None)


def test_aim_is_lost():
    """GU-19."""

    def aiming():
        return act(fight("Thug", "Tam"), "Thug", "aim")

    assert now(act(aiming(), "Thug", "evaluate"), "Thug").aim is None
    for will, kept in ((10, True), (11, False)):
        play = harm(aiming(), "Thug", 1)
        play.roll("Thug", "Will", will)
        assert bool(now(play, "Thug").aim) == kept
    hit(play := aiming(), "Tam")
    play.roll("Thug", "Dodge", 8)
    assert now(play, "Thug").aim is None


def test_reloading_takes_its_turns():
    """GU-08, GU-18."""
    play = fight("Trooper", "Thug")
    play.set("Trooper", gear=[sword(play, "Trooper").change(shots=0)])
    assert (
        options(act(play, "Trooper", "attack"), "Trooper", "Weapon")["Blaster rifle: shot"]
        == "GU-18"
    )
    play.cancel()
    assert [sword(act(play, "Trooper", "ready"), "Trooper").shots for _ in range(3)] == [0, 0, 10]


def test_a_dropped_weapon_is_picked_up_kneeling():
    """GU-08."""
    play = fight("Ilyra", "Thug")
    play.set("Ilyra", gear=[sword(play, "Ilyra").change(place="dropped")])
    assert options(act(play, "Ilyra", "ready"), "Ilyra", "Task")["pick up:Force sword"] == "GU-08"
    play.cancel()
    act(act(play, "Ilyra", "posture:kneeling"), "Ilyra", "ready")
    assert sword(play, "Ilyra").place == "main"


def grappled():
    play = fight(fighter("Brakka", weapons=[]), "Tam")
    assert hit(play, "Brakka", {"Weapon": "Grapple"}) == 14
    play.roll("Tam", "Dodge", 12)
    return play


def test_a_grapple_hampers_until_it_is_broken():
    """GU-17, GU-41."""
    play = grappled()
    assert tiles(play, "Tam", "Sword", "Parry", "Block", "Dodge") == (10, 10, 10, 10)
    assert "Beat open on Tam" in timers(play, "Brakka")
    assert until(play, "Tam").refusals("Tam", "move") == ["GU-17"]
    assert roll(act(play, "Tam", "break-free"), "Tam", "Break Free", 6) == 12
    assert roll(play, "Brakka", "Hold", 14) == 19
    assert not play["Tam"].grappled


def test_takedown_and_pin():
    """GU-07, GU-17."""
    play = grappled()
    assert until(play, "Brakka").refusals("Brakka", "pin") == ["GU-17"]
    assert roll(act(play, "Brakka", "takedown"), "Brakka", "Takedown", 10) == 14
    assert roll(play, "Tam", "Takedown", 10) == 12
    act(play, "Brakka", "pin")
    for name, dice in (("Brakka", 10), ("Tam", 10), ("Brakka", 14), ("Tam", 13)):
        play.roll(name, "Pin", dice)
    assert until(play, "Tam").refusals("Tam", "attack") == ["GU-17"]
    act(play, "Tam", "break-free").roll("Tam", "Break Free", 10)
    assert roll(play, "Brakka", "Hold", 10) == 24
    assert until(play, "Tam").refusals("Tam", "break-free") == ["GU-17"]


@pytest.mark.parametrize(("dice", "expected"), [((4, 4), ("Thug", "Balance")), ((3, 4), None)])
def test_an_even_slam(dice, expected):
    """GU-88."""
    play = fight("Brakka", "Thug", apart=6)
    hit(play, "Brakka", {"Weapon": "Slam"}, offer="move-and-attack")
    undefended(play, "Thug").roll("Brakka", "Damage", dice[0])
    play.roll("Thug", "Damage", dice[1])
    assert play.waiting_for == expected
