"""The base rules of attack and Defense."""

import pytest

from tests.games.world_of_darkness.helpers import (
    ARMOUR,
    WEAPONS,
    act,
    defenses_met,
    fight,
    gang,
    next_turn,
    one,
    places,
    roll,
    rounds,
    track,
    until,
    weapon,
)


def armed(*weapons, **sheet):
    return one("Thug", weapons=weapons, **sheet)


@pytest.mark.parametrize(
    ("attacker", "pool", "wound"),
    [
        (armed(), 3, "1B"),
        (armed(brawl=0), 0, "1B"),
        (armed(weapon("Katana")), 5, "1L"),
        (armed(weapon("Katana", "off")), 3, "1L"),
        (armed(weapon("Katana", "off"), ambidextrous=True), 5, "1L"),
        (armed(weapon("Katana", improvised=True)), 4, "1L"),
        (armed(weapon("Katana"), strength=1), 2, "1L"),
        (armed(weapon("Escrima stick", kind="knuckles")), 4, "1B"),
        (armed(weapon("Combat knife", kind="thrown"), athletics=3), 4, "1L"),
        (armed(weapon("Crossbow")), 4, "1L"),
        (armed(weapon("Bow"), firearms=3), 4, "1L"),
        (armed(weapon("Bow"), strength=5, athletics=2), 6, "1L"),
    ],
)
def test_the_attack_pool(attacker, pool, wound):
    """WD-6, WD-9, WD-20, WD-41: against Defense 2. Arrows and bolts stay lethal to Kindred."""
    play = fight(attacker, "Gregor")
    assert act(play, "Thug", "attack", "Gregor", 1) == pool
    assert track(play, "Gregor") == wound


def test_willpower_buys_dice_or_defense_once_a_turn():
    """WD-8."""
    play = fight("Thug", "Gregor").declare("Thug", "attack", "Gregor")
    play.choose("Thug", "Willpower: +3 dice", True).choose("Gregor", "Willpower: +2 Defense", True)
    assert roll(play, 0) == 6 + 3 - 4
    assert [play[name].condition.willpower for name in ("Thug", "Gregor")] == [3, 4]
    play.declare("Gregor", "attack", "Thug")
    assert not play.asked("Thug", "Willpower: +2 Defense")
    assert play.choose("Gregor", "Willpower: +3 dice", True).refused == "WD-8"


@pytest.mark.parametrize(("yards", "pool", "used"), [(2, 3, "used"), (3, 5, "unused")])
def test_defense_meets_a_shot_only_within_two_yards(yards, pool, used):
    """WD-10."""
    play = fight(armed(weapon("Pistol")), "Gregor", yards=yards)
    assert (act(play, "Thug", "attack", "Gregor", 0), play["Gregor"].turn.defense) == (pool, used)


def test_declining_defense_keeps_exposed_maneuvers_open():
    """WD-10, WD-40."""
    play = fight("Thug", "Dario")
    assert defenses_met(play, ["Thug"], "Dario", Defense="No Defense") == [1]  # Iron Skin
    assert play.refusals("Dario", "haymaker") == []
    assert play.tile("Dario", "Defense").value == "2"


def test_a_defense_of_nothing_is_not_used():
    """WD-10: riot gear leaves none."""
    play = fight("Thug", one("Gregor", armour=ARMOUR["Riot gear"]))
    assert act(play, "Thug", "attack", "Gregor", 0) == 3
    assert (play.refusals("Gregor", "all-out"), play.tile("Gregor", "Speed").value) == ([], "10")


@pytest.mark.parametrize(
    ("merit", "way", "met"),
    [
        ({}, "Dodge", [3, 2]),
        ({"brawling_dodge": True}, "Brawling Dodge", [4, 3]),
        ({"weaponry_dodge": True, "weaponry": 4}, "Weaponry Dodge", [5, 4]),
    ],
)
def test_a_dodge_as_the_second_attack_comes_carries_the_decay_on(merit, way, met):
    """WD-11."""
    _, thugs = gang(3)
    play = fight(thugs, one("Gregor", **merit))
    defenses_met(play, ["T1"], "Gregor")
    found = defenses_met(play, ["T2"], "Gregor", Defense=way) + defenses_met(play, ["T3"], "Gregor")
    assert (found, play.active) == (met, "Lookout")


def test_all_out_attack():
    """WD-12."""
    play = fight("Thug", "Gregor")
    assert act(play, "Thug", "all-out", "Gregor", 0) == 6
    assert act(play, "Gregor", "attack", "Thug", 0) == 7
    assert next_turn(play).refusals("Thug", "all-out") == []


def test_never_two_exposed_actions_at_once():
    """WD-12."""
    play = fight("Dario", "Thug").declare("Dario", "haymaker", "Thug")
    assert play.choose("Dario", "Effort", "All-out").refused == "WD-12"


@pytest.mark.parametrize(
    ("attack", "armour", "pool", "wound"),
    [
        (weapon("Katana"), "Flak jacket", 5, "1L"),
        (weapon("Rapier"), "Flak jacket", 5, "1L"),
        (weapon("Rapier", piercing=5), "Flak jacket", 6, "1L"),
        (weapon("Pistol"), "Thick clothing", 5, "1L"),
        (weapon("Pistol"), "Vest", 3, "1B"),
        (weapon("Pistol", piercing=2), "Vest", 5, "1B"),
        (weapon("Pistol", piercing=3), "Vest", 5, "1L"),
        (weapon("Crossbow"), "Flak jacket", 5, "1L"),
    ],
)
def test_armour(attack, armour, pool, wound):
    """WD-13: the flak jacket also takes this target's Defense to 0."""
    play = fight(armed(attack), one("Ruth", wits=1, armour=ARMOUR[armour]), yards=5)
    assert (act(play, "Thug", "attack", "Ruth", 1), track(play, "Ruth")) == (pool, wound)


@pytest.mark.parametrize(
    ("part", "pool"), [("Torso", 4), ("Limb", 3), ("Head", 2), ("Hand", 1), ("Eye", 0)]
)
def test_an_uncovered_target_ignores_armour(part, pool):
    """WD-13, WD-14."""
    play = fight(armed(weapon("Pistol")), "Ruth", yards=5)
    act(play, "Thug", "attack", "Ruth", Aim_at=part)
    play.choose("Ruth", "Uncovered there", True)
    assert (roll(play, 1), track(play, "Ruth")) == (pool, "1L")


@pytest.mark.parametrize(
    ("name", "damage", "rolls"), [("Anton", 5, True), ("Anton", 4, False), ("Isolde", 5, False)]
)
def test_a_blow_to_the_head(name, damage, rolls):
    """WD-14, WD-27: the Stamina roll takes no wound penalty."""
    play = fight("Thug", name)
    act(play, "Thug", "attack", name, damage, Aim_at="Head")
    assert play.run.done != rolls
    if rolls:
        assert (roll(play, 0), play.face(name).fallen) == (2, "Out until turn 6 ends")


@pytest.mark.parametrize(
    ("yards", "cover", "own", "pool"),
    [
        (20, "none", "none", 5),
        (21, "none", "none", 3),
        (80, "none", "none", 1),
        (81, "none", "none", None),
        (5, "barely", "barely", 4),
        (5, "partly", "partly", 2),
        (5, "mostly", "mostly", 0),
        (5, "full", "none", None),
    ],
)
def test_range_and_concealment(yards, cover, own, pool):
    """WD-15."""
    play = fight(armed(weapon("Pistol")), "Gregor", yards=yards)
    play.declare("Thug", "attack", "Gregor")
    play.choose("Gregor", "Concealment", cover).choose("Thug", "Concealment", own)
    assert play.refused == "WD-15" if pool is None else roll(play, 0) == pool


@pytest.mark.parametrize(
    ("ally_does", "offer", "pool"),
    [("attack", "attack", 5), ("grab", "attack", 3), ("grab", "burst", 8)],
)
def test_shooting_into_close_combat(ally_does, offer, pool):
    """WD-15."""
    play = fight(["Dario", armed(weapon("Assault rifle"))], "Gregor", yards=5)
    act(play, "Dario", ally_does, "Gregor", 1)
    assert act(play, "Thug", offer, "Gregor", 0) == pool


def test_a_throw_meets_defense_at_any_range_and_leaves_the_hand():
    """WD-9, WD-10, WD-15."""
    play = fight(armed(weapon("Katana"), athletics=4), "Gregor", yards=9)
    assert act(play, "Thug", "throw", "Gregor", 0, Range="Medium") == 2 + 4 + 3 - 2 - 2
    assert places(play, "Thug") == ["dropped"]


def aiming(shooter, turns, **more):
    play = fight(shooter, ["Gregor", "Dario"], yards=10, **more)
    for _ in range(turns):
        next_turn(play.declare(play.active, "aim", "Gregor"))
    return play


@pytest.mark.parametrize(
    ("turns", "offer", "target", "pool"),
    [
        (1, "attack", "Gregor", 8),
        (4, "attack", "Gregor", 10),
        (2, "attack", "Dario", 6),
        (2, "burst", "Gregor", 8),
    ],
)
def test_aim(turns, offer, target, pool):
    """WD-16."""
    play = aiming(armed(weapon("Assault rifle")), turns)
    assert (act(play, "Thug", offer, target, 0), play["Thug"].condition.aim_turns) == (pool, 0)


@pytest.mark.parametrize("what", ["move", "dodge", "defend", "stand still"])
def test_what_loses_the_aim(what):
    """WD-16."""
    play = aiming(armed(weapon("Pistol")), 1)
    if what in ("move", "dodge"):
        play.declare("Thug", what)
    else:
        until(play, "Gregor").declare("Gregor", "attack", "Thug")
        roll(play.choose("Thug", "Defense", "Apply" if what == "defend" else "No Defense"), 0)
    assert play["Thug"].condition.aim_turns == (what == "stand still")


@pytest.mark.parametrize(
    ("length", "also", "pools", "left"),
    [
        ("Short", [], 8, 40),
        ("Medium", [], 9, 33),
        ("Medium", ["T2", "T3"], [6, 6, 6], 33),
        ("Long", ["T2", "T3", "T4"], [6, 6, 6, 6], 23),
        ("Medium", ["T2", "T3", "T4"], None, 43),
    ],
)
def test_bursts(length, also, pools, left):
    """WD-17."""
    play = fight(armed(weapon("Assault rifle")), gang(4)[1], yards=10)
    act(play, "Thug", "burst", "T1", Burst=length, **({"Also_at": also} if also else {}))
    if pools is None:
        assert play.refused == "WD-17"
    else:
        rolled = [roll(play, 0) for _ in range(len(also) + 1)]
        assert rolled == (pools if also else [pools])
    assert rounds(play, "Thug") == [left]


@pytest.mark.parametrize(
    ("name", "actions", "defense"),
    [("Pistol", 1, "unused"), ("Shotgun", 1, "gone"), ("Crossbow", 3, "unused")],
)
def test_reloading(name, actions, defense):
    """WD-18."""
    play = fight(armed(weapon(name)), "Gregor", yards=10)
    play.set("Thug", gear=[{"place": "main", "rounds": 0}])
    for _ in range(actions):
        assert next_turn(play).declare("Thug", "attack").refused == "WD-18"
        play.cancel()
        play.declare("Thug", "reload")
    assert (rounds(play, "Thug"), play["Thug"].turn.defense) == ([WEAPONS[name].capacity], defense)
    assert play.active == "Gregor"


@pytest.mark.parametrize(
    ("place", "merit", "action", "defense"),
    [
        ("stowed", {}, "spent", "unused"),
        ("hidden", {}, "spent", "gone"),
        ("hidden", {"quick_draw_melee": True}, "spent", "gone"),
        ("hidden", {"quick_draw_firearms": True}, "ready", "unused"),
        ("dropped", {"quick_draw_firearms": True}, "spent", "unused"),
    ],
)
def test_drawing(place, merit, action, defense):
    """WD-18."""
    play = fight(armed(weapon("Katana"), weapon("Pistol", place), **merit), "Gregor")
    turn = play.declare("Thug", "draw")["Thug"].turn
    assert (places(play, "Thug"), turn.action, turn.defense) == (
        ["stowed", "main"],
        action,
        defense,
    )


@pytest.mark.parametrize(("second", "defense"), [("T1", "unused"), ("T2", "gone")])
def test_gunslinger(second, defense):
    """WD-19."""
    play = fight("Ruth", gang(2)[1], yards=10)
    assert act(play, "Ruth", "gunslinger", "T1", 0, 0, Second_target=second) == [8, 5]
    assert (play["Ruth"].turn.defense, rounds(play, "Ruth")) == (defense, [17, 17])


@pytest.mark.parametrize(("yards", "pool"), [(27, 4), (28, 2), (55, 0), (108, 0), (109, None)])
def test_a_bows_range(yards, pool):
    """WD-20: 3 × (Strength 3 + Size 5 + Athletics 1)."""
    play = fight(armed(weapon("Bow")), "Gregor", yards=yards).declare("Thug", "attack", "Gregor")
    assert play.refused == "WD-15" if pool is None else roll(play, 0) == pool


@pytest.mark.parametrize(
    ("attack", "yards", "lying", "pool"),
    [("Katana", 2, False, 7), ("Katana", 2, True, 5), ("Pistol", 3, False, 3)],
)
def test_attacking_the_prone(attack, yards, lying, pool):
    """WD-21."""
    play = fight(armed(weapon(attack)), "Gregor", yards=yards).declare("Gregor", "drop-prone")
    play.set("Thug", prone=lying)
    assert (act(play, "Thug", "attack", "Gregor", 0), play.active) == (pool, "Lookout")


def test_sighting_in_wears_off():
    """WD-103: a pistol has 4 uses, and a burst takes 3."""
    play = fight(one("Ruth", weapons=[weapon("Pistol", sighted=True)]), "Gregor", yards=30)
    assert act(play, "Ruth", "double-tap", "Gregor", 0) == 8
    assert [act(next_turn(play), "Ruth", "attack", "Gregor", 0) for _ in range(2)] == [7, 6]


def test_a_polearm_helps_anyone():
    """WD-109."""
    play = fight("Thug", one("Gregor", weapons=[weapon("Naginata")]))
    assert (defenses_met(play, ["Thug"], "Gregor"), play["Gregor"].turn.style) == ([3], "")


@pytest.mark.parametrize(("second", "pool"), [("Another Skill", 1), ("A Mental Skill", -1)])
def test_an_unskilled_roll(second, pool):
    """WD-6."""
    play = fight("Thug", "Gregor")
    act(play, "Thug", "something-else", None, Roll_a_trait=True, Plus=second, Skill_dots=0)
    assert (roll(play, 0), play.active) == (pool, "Gregor")


def test_a_single_draw_in_play():
    """WD-121."""
    play = fight(one("Thug", weaponry=3), "Gregor", single_draw=True)
    assert play.declare("Thug", "attack").roll("Thug", "Attack", 5).call == "one draw, plus 6"
    assert track(play, "Gregor") == "2B"
