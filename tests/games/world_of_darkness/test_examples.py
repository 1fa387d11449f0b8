"""The worked examples, with their own dice."""

import pytest

from tests.games.world_of_darkness.helpers import (
    act,
    chips,
    defenses_met,
    fight,
    gang,
    grappling,
    harm,
    next_turn,
    one,
    places,
    roll,
    rounds,
    setup,
    timers,
    track,
    until,
    weapon,
    wound_penalty,
)
from tracker.games.world_of_darkness.model.facts import CONCEALMENT


def test_dice():
    """WD-X01, WD-6."""
    play = fight(one("Thug", weapons=[weapon("Shotgun")]), "Gregor", yards=10)
    play.declare("Thug", "attack", "Gregor")
    assert roll(play, 9, 10, 8, 2, 3, 5, 1, 9, 4, 6) == 7
    assert track(play, "Gregor") == "4B"


@pytest.mark.parametrize(
    ("choices", "met"), [({}, [3, 3, 3, 3, 3]), ({"Many-Handed Defense": False}, [3, 2, 1, 0, 0])]
)
def test_decay(choices, met):
    """WD-X02, WD-10, WD-81."""
    names, thugs = gang(5)
    assert defenses_met(fight(thugs, "Luz"), names, "Luz", **choices) == met


@pytest.mark.parametrize(
    ("target", "offer", "choices", "met"),
    [
        ("Luz", "dodge", {}, [6, 6, 6, 6, 6]),
        ("Luz", "dodge", {"Many-Handed Defense": False}, [6, 5, 4, 3, 2]),
        ("Luz", "whirling-blades", {}, [6, 6, 6, 6, 5]),
        ("Kazan", "impenetrable-defense", {}, [4, 4, 3, 2, 1]),
    ],
)
def test_decay_on_the_defensive(target, offer, choices, met):
    """WD-X02, WD-11, WD-56, WD-57, WD-116."""
    names, thugs = gang(5)
    play = fight(thugs, target).declare(target, offer)
    assert defenses_met(play, names, target, **choices) == met
    assert play[target].turn.action == "spent"


def test_a_passive_locks():
    """WD-X03, WD-35, WD-36, WD-40, WD-49, WD-50, WD-91, WD-122."""
    play = fight(["Thug", "Ruth"], "Dario", initiative={"Ruth": 1})
    assert act(play, "Thug", "attack", "Dario", 1, Weapon="Unarmed") == 1
    assert (track(play, "Dario"), play["Dario"].turn.style) == ("1B", "boxing")
    assert play.refusals("Dario", "haymaker") == ["WD-12"]
    play.declare("Dario", "attack", "Ruth")
    plan = play.roll("Dario", "Attack", 8, 9, 1, 2)
    assert plan.total == 4
    assert [(m.label, m.off) for m in plan.modifiers if m.off] == [
        ("Focused Attack", "other style")
    ]
    assert (track(play, "Ruth"), play["Ruth"].turn.action) == ("2B", "lost")


def test_iron_skin_under_the_lock():
    """WD-X03, WD-90, WD-122."""
    play = fight(["Thug", "Ruth"], "Dario", initiative={"Ruth": 1}, iron_skin_ignores_lock=False)
    play.declare("Thug", "attack", "Dario").choose("Thug", "Weapon", "Unarmed")
    assert play.run.pending.plan.total == 2
    play.choose("Dario", "Duck and Weave", False)
    assert roll(play, 0) == 2
    assert play["Dario"].turn.style == "kung_fu"
    assert act(play, "Dario", "attack", "Ruth", 2) == 5
    assert play["Ruth"].turn.action == "ready"


def test_haymaker():
    """WD-X04, WD-52, WD-30."""
    play = fight("Dario", "Thug").declare("Dario", "haymaker", "Thug")
    assert roll(play, 8, 9, 10, 2, 4, 5, 3) == 6
    assert roll(play, 3, 7) == 2
    assert (track(play, "Thug"), play.face("Thug").fallen) == ("3B", "Out until turn 4 ends")
    assert play.tile("Dario", "Defense").value == "0"
    assert next_turn(play).tile("Dario", "Defense").value == "2"
    while play.state.round < 5:
        assert play["Thug"].out
        next_turn(play)
    assert not play["Thug"].out


def test_haymaker_survived():
    """WD-X04."""
    play = fight("Dario", "Thug")
    act(play, "Dario", "haymaker", "Thug", 3)
    roll(play, 3, 8)
    assert (play["Thug"].out, play["Thug"].turn.action) == (False, "lost")


def test_haymaker_on_kindred():
    """WD-X05, WD-53, WD-22."""
    play = fight("Dario", "Gregor").declare("Dario", "haymaker", "Gregor")
    assert roll(play, 8, 8, 9, 9, 10, 2, 4) == 6
    assert play.roll("Gregor", "Knockdown", 2, 5, 7).total == 3
    gregor = play["Gregor"]
    assert (track(play, "Gregor"), gregor.condition.prone, gregor.turn.action) == (
        "5B",
        True,
        "lost",
    )

    play = fight("Gregor", "Dario").declare("Gregor", "resilience")
    act(play, "Dario", "haymaker", "Gregor", 5)
    assert play.run.done
    assert not play["Gregor"].condition.prone


def test_brutal_combination():
    """WD-X06, WD-51, WD-54, WD-8."""
    play = fight("Dario", "Thug").declare("Dario", "combination-blows", "Thug")
    play.choose("Dario", "Brutal Blow", True).choose("Dario", "Willpower: +3 dice", True)
    assert play.refused == "WD-8"
    play.choose("Dario", "Willpower: +3 dice", False)
    assert (roll(play, 8, 9, 9, 1, 2, 3), roll(play, 8, 8, 2, 2, 5, 6)) == (6, 6)
    assert (track(play, "Thug"), play["Dario"].condition.willpower) == ("3L 2B", 4)
    assert wound_penalty(play, "Thug") == "−1"
    assert play.active == "Thug"


def test_hand_bind():
    """WD-X07, WD-38, WD-58, WD-59."""
    play = fight("Kazan", "Thug", initiative={"Kazan": 12, "Thug": 9}).declare("Kazan", "hold")
    play.declare("Thug", "attack", "Kazan")
    assert roll(play, 8, 9, 10, 3, 2) == 4
    assert play.roll("Kazan", "Bind", 8, 8, 1, 4, 6).total == 5
    assert (track(play, "Kazan"), play["Kazan"].turn.action) == ("1B", "spent")
    assert "Grappling Thug" in chips(play, "Kazan")


@pytest.mark.parametrize(("initiative", "binds"), [(9, True), (8, False)])
def test_hand_bind_needs_the_initiative(initiative, binds):
    """WD-X07, WD-38: an equal total will do, even with the tie-break lost."""
    thug = one("Thug", composure=5)
    play = fight("Kazan", thug, initiative={"Kazan": initiative, "Thug": 9})
    assert play.active == "Thug"
    act(play, "Thug", "attack", "Kazan", 3)
    assert play.waiting_for == (("Kazan", "Bind") if binds else None)
    if not binds:
        assert play.choose("Kazan", "Hand Bind", True).refused == "WD-38"
        play.overrule()
        assert play.waiting_for == ("Kazan", "Bind")


def test_celerity_and_riposte():
    """WD-X08, WD-32, WD-71, WD-73."""
    play = fight(["Luz", "Thug"], "Isolde", initiative={"Luz": 11, "Isolde": 9, "Thug": 5})
    play.declare("Luz", "attack", "Isolde").choose("Isolde", "Celerity", True)
    play.choose("Isolde", "Riposte", "Yes")
    assert play.roll("Luz", "Attack", 6).total == 0
    assert play.roll("Isolde", "Attack", 8, 9, 9, 1, 2, 3, 4, 5).total == 8
    now = play["Isolde"].condition
    assert (track(play, "Luz"), now.initiative, now.vitae, now.willpower) == ("3L", 11, 10, 5)
    assert act(play, "Thug", "attack", "Isolde", 0) == 4


def test_feint_then_moulinet():
    """WD-X09, WD-72, WD-74."""
    play = fight("Isolde", "Luz").declare("Isolde", "feint", "Luz")
    assert roll(play, 8, 1, 2, 3, 4, 5) == 6
    assert track(play, "Luz") == ""
    next_turn(play).declare("Isolde", "moulinet", "Luz")
    assert roll(play, 8, 9, 1, 2, 3, 4, 5, 6, 7) == 9
    assert track(play, "Luz") == "6L"
    assert wound_penalty(play, "Luz") == "−1"
    assert play.tile("Luz", "Defense").value == "3"


def test_a_feint_lapses():
    """WD-X09."""
    play = fight("Isolde", "Luz")
    act(play, "Isolde", "feint", "Luz", 1)
    assert act(next_turn(next_turn(play)), "Isolde", "moulinet", "Luz", 0) == 6
    assert (track(play, "Luz"), play["Isolde"].condition.willpower) == ("", 5)


def test_rapid_fire():
    """WD-X10, WD-68, WD-69."""
    play = fight("Ruth", [one("Thug", "A"), one("Thug", "B")], yards=10)
    play.declare("Ruth", "rapid-fire", "A").choose("Ruth", "Extra shots", 3)
    assert play.refused == "WD-68"
    play.choose("Ruth", "Extra shots", 2).choose("Ruth", "Extra shot 2 at", "B")
    assert roll(play, 8, 9, 1, 2, 3, 4, 5, 6) == 8
    assert roll(play, 8, 1, 2, 3, 4) == 5
    assert roll(play, 1, 2, 3, 4, 5, 6, 7) == 7
    assert roll(play, 9, 9, 2, 3, 4) == 5
    assert (track(play, "A"), track(play, "B"), rounds(play, "Ruth")) == ("3L", "2L", [15, 17])
    assert "WD-63" in play.refusals("Ruth", "double-tap")


@pytest.mark.parametrize(("turns", "pool"), [(2, 5), (1, 1)])
def test_sniping(turns, pool):
    """WD-X11, WD-41, WD-101, WD-103, WD-104, WD-105, WD-106, WD-107.

    After one turn's aim, rank 4 is dropped: 1 less for aim, and 3 for the unhalved penalties.
    """
    play = fight(one("Anton", weapons=[weapon("Rifle", sighted=True)]), "Gregor", yards=430)
    play.set("Anton", lethal=6, penalty=-3)
    assert play["Anton"].condition.gear[0].sighted_uses == 20
    play.set_fact(CONCEALMENT, "mostly", "Gregor")
    for _ in range(turns):
        next_turn(play.declare("Anton", "aim", "Gregor"))
    play.declare("Anton", "one-shot-one-kill", "Gregor").choose("Gregor", "Others to avoid", 1)
    assert roll(play, 2) == pool
    now = play["Anton"].condition
    assert (track(play, "Gregor"), now.willpower, now.gear[0].sighted_uses) == ("7B", 6, 19)


def test_chokehold():
    """WD-X12, WD-23, WD-83, WD-85, WD-86, WD-87."""
    play = fight("Mei", "Thug").declare("Mei", "grab", "Thug")
    assert roll(play, 8, 1, 2, 3, 4) == 5
    assert act(play, "Thug", "overpower", "Mei", 0, Move="Immobilize") == 0
    assert act(next_turn(play), "Mei", "chokehold", "Thug", 1) == 4
    assert timers(play, "Thug") == {"Choked by Mei": "count 1 of 2"}
    assert act(play, "Thug", "break-free", "Mei", 0) == 1
    assert act(next_turn(play), "Mei", "chokehold", "Thug", 3) == 4
    assert play.face("Thug").fallen == "Out until turn 6 ends"
    next_turn(play).declare("Mei", "choke-on", "Thug")
    assert roll(play, 8, 9, 1, 2, 3, 4, 5) == 7
    assert (track(play, "Thug"), play.face("Thug").fallen) == ("2L", "Out until turn 7 ends")

    assert grappling("Mei", "Gregor").refusals("Mei", "chokehold") == ["WD-85"]


def test_whirlwind():
    """WD-X13, WD-90, WD-93, WD-94."""
    play = fight("Mei", ["Ruth", "Thug"]).declare("Mei", "whirlwind-strike", "Ruth")
    play.choose("Mei", "Lethal Strike", True).choose("Mei", "Extra attack 2 at", "Thug")
    assert (roll(play, 8, 9, 2, 3), roll(play, 8, 1, 2, 3), roll(play, 9, 4)) == (4, 4, 2)
    assert (track(play, "Ruth"), track(play, "Thug")) == ("2L 1B", "1B")
    assert play["Mei"].condition.willpower == 5
    next_turn(play).declare("Mei", "defensive-attack")
    assert play.refusals("Mei", "whirlwind-strike") == ["WD-89", "WD-12"]


def test_dangerous_radius():
    """WD-X14, WD-113, WD-114."""
    wren = one("Wren", weapons=[weapon("Quarterstaff")])
    play = fight([wren, "Ruth"], [one("Thug", "A"), one("Thug", "B")])
    assert act(play, "Wren", "dangerous-radius", "A", 1, 0, 1) == [3, 3, 1]
    assert [track(play, name) for name in ("A", "B", "Ruth")] == ["1B", "", "1B"]
    assert play["Wren"].condition.willpower == 4


def test_knife():
    """WD-X15, WD-97, WD-98, WD-99."""
    play = setup(one("Kazan", weapons=[weapon("Combat knife")]), ["Ruth", "Luz"]).begin()
    for name, die in (("Kazan", 6), ("Ruth", 1), ("Luz", 1), ("Lookout", 1)):
        play.roll(name, "Initiative", die)
    assert play["Kazan"].condition.initiative == 13
    assert act(play, "Kazan", "advantageous-angle", "Ruth", 2, Aim_at="Torso") == 6
    assert track(play, "Ruth") == "2L"
    assert next_turn(play).refusals("Kazan", "advantageous-angle") == ["WD-98"]
    act(until(play, "Luz"), "Luz", "disarm", "Kazan", 3)
    assert play["Kazan"].condition.initiative == 11
    assert "WD-98" not in next_turn(play).refusals("Kazan", "advantageous-angle")


def test_archery():
    """WD-X16, WD-20, WD-44, WD-45, WD-46, WD-47."""
    play = fight("Wren", "Ruth", yards=130)
    play.set_fact(CONCEALMENT, "mostly", "Ruth")
    play.declare("Wren", "plunging-fire", "Ruth")
    assert roll(play, 8, 9, 1, 2, 3, 4) == 6
    assert (track(play, "Ruth"), rounds(play, "Wren")[0]) == ("2L", 0)
    assert rounds(play.declare("Wren", "rapid-nock"), "Wren")[0] == 1
    assert "WD-45" in play.refusals("Wren", "rapid-nock")


@pytest.mark.parametrize(("name", "fate"), [("Thug", "Dying"), ("Isolde", "In torpor")])
def test_overflow(name, fate):
    """WD-X17, WD-26, WD-27, WD-28."""
    play = fight("Dario", name)
    play.set(name, lethal=2, bashing=4)
    harm(play, name, 3, "lethal")
    assert track(play, name) == "5L 2B"
    assert wound_penalty(play, name) == "−3"
    assert play.next().waiting_for == (("Thug", "Stamina") if name == "Thug" else None)
    play.cancel()
    harm(play, name, 3, "bashing")
    assert (track(play, name), play.face(name).fallen) == ("1A 6L", fate)


def test_two_weapons():
    """WD-X18, WD-118, WD-120."""
    play = fight("Luz", "Thug").declare("Luz", "two-weapon-focused-attack", "Thug")
    assert (roll(play, 8, 9, 1, 2, 3, 4), roll(play, 8, 1, 2, 3)) == (6, 4)
    assert (track(play, "Thug"), play.tile("Luz", "Defense").value) == ("3B", "0")
    assert play.refusals("Luz", "lock-and-block") == ["WD-38", "WD-35"]
    assert next_turn(play).refusals("Luz", "lock-and-block") == []


def test_takedown_then_a_lost_action():
    """WD-X19, WD-84, WD-21."""
    play = fight(["Mei", "Dario"], "Kazan")
    assert act(play, "Mei", "grab", "Kazan", 1) == 5
    play.choose("Mei", "Takedown", "Throw")
    assert not play["Mei"].condition.prone
    assert (play["Kazan"].condition.prone, play["Kazan"].condition.holds) == (True, ())
    assert act(play, "Dario", "attack", "Kazan", 3) == 9
    assert (track(play, "Kazan"), play.refusals("Kazan", "stand")) == ("3B", ["WD-30"])
    until(next_turn(play), "Kazan").declare("Kazan", "stand")
    assert not play["Kazan"].condition.prone


@pytest.mark.parametrize(("quick_draw", "pool", "place"), [(True, 6, "main"), (False, 3, "stowed")])
def test_quick_draw_in_a_response(quick_draw, pool, place):
    """WD-X20, WD-39, WD-77, WD-78."""
    luz = one("Luz", weapons=[weapon("Escrima stick", "stowed")] * 2, quick_draw_melee=quick_draw)
    play = fight(luz, one("Thug", composure=5), initiative={"Luz": 9, "Thug": 9})
    assert act(play, "Thug", "attack", "Luz", 2, 2) == [3, pool]
    assert (track(play, "Luz"), places(play, "Luz")[0]) == ("", place)
    assert "Grappling Luz" in chips(play, "Thug")
