"""The lock, the pairs, and the maneuvers that no worked example settles."""

from itertools import combinations, permutations

import pytest

from tests.games.world_of_darkness.helpers import (
    ARMOUR,
    act,
    defenses_met,
    edit,
    fight,
    gang,
    next_turn,
    one,
    places,
    roll,
    rounds,
    set_turn,
    track,
    until,
    weapon,
)
from tracker.games.world_of_darkness.game import GAME
from tracker.games.world_of_darkness.house import catalog
from tracker.games.world_of_darkness.model.facts import CONCEALMENT, OPEN_ABOVE

ALL = "all"
# Each style's rule, a starter who has it, their weapons, and the ranks that may share a turn.
STYLES = {
    "archery": ("WD-43", "Wren", ["Bow"], ALL),
    "boxing": ("WD-48", "Dario", [], {12, 23, 24, 25, 14, 35}),
    "chain": ("WD-55", "Kazan", ["Chain"], set()),
    "marksmanship": ("WD-63", "Ruth", ["Pistol"], {12, 13, 14, 15, 23, 24, 25, 34, 45}),
    "fencing": ("WD-70", "Isolde", ["Katana"], {12, 13, 14}),
    "filipino": ("WD-75", "Luz", ["Wooden club"], {14, 24, 34}),
    "grappling": ("WD-82", "Mei", [], {12, 13, 14, 24, 34}),
    "kung_fu": ("WD-89", "Mei", [], {12, 13, 14, 15, 23, 24, 25, 45}),
    "spetsnaz": ("WD-95", "Kazan", ["Combat knife"], {12, 13, 14, 23, 34}),
    "sniping": ("WD-101", "Anton", ["Assault rifle"], {12, 13, 14, 15, 23, 24, 25, 34, 35}),
    "staff": ("WD-108", "Wren", ["Quarterstaff"], set()),
    "two_weapons": ("WD-115", "Luz", ["Katana", "Chain"], set()),
}
PREREQUISITES = {
    "archery": {"strength": 2, "dexterity": 2, "athletics": 2},
    "boxing": {"strength": 3, "stamina": 2, "brawl": 2},
    "chain": {"strength": 2, "dexterity": 3, "weaponry": 3},
    "marksmanship": {"strength": 2, "dexterity": 2, "composure": 3, "firearms": 2},
    "fencing": {"dexterity": 3, "weaponry": 3},
    "filipino": {"dexterity": 3, "weaponry": 3},
    "grappling": {"strength": 2, "dexterity": 3, "stamina": 3, "brawl": 2},
    "kung_fu": {"strength": 2, "dexterity": 2, "stamina": 2, "brawl": 2},
    "spetsnaz": {"dexterity": 3, "weaponry": 2},
    "sniping": {"dexterity": 3, "resolve": 3, "firearms": 3, "stealth": 2},
    "staff": {"strength": 3, "dexterity": 2, "weaponry": 2},
    "two_weapons": {"dexterity": 3, "weaponry": 3},
}


def stylist(style, **sheet):
    _, name, names, _ = STYLES[style]
    weapons = [weapon(each, hand) for each, hand in zip(names, ("main", "off"), strict=False)]
    return one(name, **{"weapons": weapons, **sheet})


def ranks(style):
    return catalog.RANKS[catalog.STYLES[style]]


def test_there_are_fifty_one_maneuvers_in_rank_order():
    """WD-34."""
    assert len(catalog.MANEUVERS) == 51
    for style in STYLES:
        assert [each.rank for each in ranks(style)] == list(range(1, len(ranks(style)) + 1))


@pytest.mark.parametrize("style", STYLES)
def test_the_whole_table_of_pairs(style):
    """WD-34, WD-43, WD-48, WD-55, WD-63, WD-70, WD-76, WD-82, WD-89, WD-95, WD-96, WD-101,
    WD-108, WD-115: in either order."""
    _, name, _, allowed = STYLES[style]
    play, found = fight(stylist(style), "Thug"), set()
    if allowed == ALL:
        allowed = {10 * a + b for a, b in combinations(range(1, len(ranks(style)) + 1), 2)}
    for first, second in permutations(ranks(style), 2):
        set_turn(play, name, style=style, used=[first.id])
        if not any("pair" in refusal.reason for refusal in play.offer(name, second.id).refusals):
            found.add(10 * first.rank + second.rank)
    assert found == allowed | {int(str(pair)[::-1]) for pair in allowed}


@pytest.mark.parametrize("style", STYLES)
def test_prerequisites(style):
    """WD-34, and each style's own rule."""
    least = PREREQUISITES[style]
    lowest = dict.fromkeys({name for each in PREREQUISITES.values() for name in each}, 1)

    def problems(**traits):
        fighter = stylist(style, styles={style: 1}, **{**lowest, **traits})
        return [problem.rule for problem in GAME.sheet_form(GAME.blank, fighter).problems]

    assert problems(**least) == []
    for trait, dots in least.items():
        assert problems(**{**least, trait: dots - 1}) == [STYLES[style][0]]


@pytest.mark.parametrize(("enforce", "refused"), [(True, ["WD-48"]), (False, [])])
def test_prerequisites_can_merely_warn(enforce, refused):
    """WD-123."""
    play = fight(one("Dario", strength=2), "Thug", enforce_prerequisites=enforce)
    form = GAME.sheet_form(play.state, play["Dario"])
    assert (
        play.refusals("Dario", "haymaker") == [problem.rule for problem in form.problems] == refused
    )
    assert form.warnings == (() if enforce else ("Boxing needs Strength 3.",))
    act(play, "Dario", "attack", "Thug", 2)
    assert play["Thug"].turn.action == ("ready" if enforce else "lost")


@pytest.mark.parametrize(
    ("style", "offer", "weapons", "sheet", "refused"),
    [
        ("archery", "plunging-fire", [weapon("Crossbow")], {}, ["WD-43"]),
        ("boxing", "haymaker", [weapon("Chain", kind="knuckles")], {}, ["WD-48"]),
        ("chain", "whirl-and-thrust", [weapon("Chain", "stowed")], {}, ["WD-55"]),
        ("marksmanship", "bayonet-range", [weapon("Crossbow")], {}, ["WD-63"]),
        ("marksmanship", "double-tap", [weapon("Assault rifle")], {}, ["WD-66"]),
        ("marksmanship", "double-tap", [weapon("Shotgun")], {}, []),
        ("marksmanship", "rapid-fire", [weapon("Rifle")], {}, ["WD-68"]),
        ("fencing", "feint", [weapon("Combat knife")], {}, ["WD-70"]),
        ("filipino", "disarm", [weapon("Katana")], {}, ["WD-75"]),
        ("filipino", "disarm", [], {}, []),
        ("filipino", "disarm", [], {"styles": {"filipino": 3}}, ["WD-75"]),
        ("grappling", "takedown", [weapon("Katana")], {}, []),
        ("kung_fu", "lethal-strike", [weapon("Katana", "off")], {}, ["WD-89"]),
        ("spetsnaz", "slash-and-stab", [weapon("Rapier")], {}, ["WD-95"]),
        ("sniping", "focused-shot", [weapon("Shotgun")], {}, ["WD-101"]),
        ("staff", "trip", [weapon("Naginata")], {}, ["WD-108"]),
        ("staff", "trip", [weapon("Quarterstaff", improvised=True)], {}, ["WD-108"]),
        ("staff", "trip", [weapon("Naginata")], {"weaponry": 3}, []),
        (
            "two_weapons",
            "fluid-attack",
            [weapon("Katana"), weapon("Pistol", "off")],
            {},
            ["WD-115"],
        ),
    ],
)
def test_weapon_rules(style, offer, weapons, sheet, refused):
    """WD-34, WD-42, WD-75, WD-77, and each style's own rule."""
    fighter = stylist(style, weapons=weapons, **sheet)
    assert fight(fighter, "Thug").refusals(fighter.name, offer) == refused


def test_claws_end_kung_fu_and_iron_skin():
    """WD-42, WD-89, WD-91."""
    play = fight("Thug", one("Gregor", styles={"kung_fu": 5}))
    assert defenses_met(play, ["Thug"], "Gregor") == [3]
    next_turn(play).declare("Gregor", "claws")
    assert defenses_met(play, ["Thug"], "Gregor") == [2]
    assert play.refusals("Gregor", "lethal-strike") == ["WD-89"]


def test_iron_skin_is_never_uncovered_nor_bulletproof_nor_added_to_armour():
    """WD-91."""
    play = fight("Ruth", "Dario", yards=10)
    assert act(play, "Ruth", "attack", "Dario", 1, Aim_at="Torso") == 6
    assert (track(play, "Dario"), play.asked("Dario", "Uncovered there")) == ("1L", [])
    edit(play, "Dario", armour=ARMOUR["Thick clothing"])
    assert act(next_turn(play), "Ruth", "attack", "Dario", 0) == 8


def test_a_passive_that_changes_nothing_is_not_asked_and_locks_nothing():
    """WD-36, WD-49, WD-50."""
    play = fight("Dario", ["Thug", "Gregor"])
    act(play, "Dario", "attack", "Gregor", 5)
    assert play.asked("Dario", "Focused Attack") == play.asked("Dario", "Body Blow") == []
    assert act(play, "Thug", "attack", "Dario", 0) == 6 - 2 - 1
    assert (play["Dario"].turn.style, play.active) == ("", "Gregor")


def test_a_player_with_two_styles_is_asked_before_a_passive_locks():
    """WD-35, WD-36."""
    names, thugs = gang(3)
    play = fight(thugs, one("Luz", player=True))
    defenses_met(play, names[:1], "Luz")
    play.declare("T2", "attack", "Luz")
    assert play.waiting_for == ("Luz", "Passive that locks a style")
    assert roll(play.choose("Luz", "Passive that locks a style", "Many-Handed Defense"), 0) == 3
    assert defenses_met(play, ["T3"], "Luz") == [3]
    assert (play.refusals("Luz", "deflect-and-thrust"), play.refusals("Luz", "attack")) == (
        ["WD-35"],
        [],
    )


def test_a_passive_can_be_switched_off_or_ruled_out_by_choosing_a_style():
    """WD-36."""
    play = fight("Dario", "Ruth").declare("Dario", "focused-attack")
    assert act(play, "Dario", "attack", "Ruth", 0) == 4
    next_turn(play).declare("Dario", "focused-attack")
    assert act(play, "Dario", "attack", "Ruth", 0) == 5
    assert play.refusals("Dario", "style:boxing") == ["WD-35"]
    next_turn(play).declare("Dario", "style:boxing")
    assert act(play, "Dario", "attack", "Ruth", 0) == 4


def test_a_passive_that_is_off_can_be_switched_on_under_any_lock():
    """WD-36."""
    play = (
        fight("Dario", "Ruth").declare("Dario", "focused-attack").declare("Dario", "style:boxing")
    )
    offer = play.offer("Dario", "focused-attack")
    assert (offer.current, offer.detail_text, offer.refusals) == (False, "Passive, off", ())


def test_a_player_is_not_asked_to_keep_open_a_style_they_cannot_use():
    """WD-34, WD-36."""
    play = fight(one("Dario", player=True, strength=2), "Ruth").declare("Dario", "attack", "Ruth")
    assert play.waiting_for == ("Dario", "Attack")


@pytest.mark.parametrize(
    ("name", "stance", "pool"), [("Mei", "defensive-attack", 3), ("Luz", "deflect-and-thrust", 4)]
)
def test_a_stance_trades_attack_for_defense(name, stance, pool):
    """WD-42, WD-92, WD-117."""
    play = fight("Thug", name).declare(name, f"stance:{stance}")
    assert defenses_met(play, ["Thug"], name) == [5 + (name == "Mei")]  # Her Iron Skin.
    assert play.refusals(name, "dodge") == play.refusals(name, "run") == ["WD-42"]
    assert act(play, name, "attack", "Thug", 0) == pool
    assert next_turn(play).tile(name, "Defense").value == "3"
    assert until(play, name).next().refusals(name, stance) == ["WD-3"]


def test_impenetrable_defense_counts_earlier_attacks():
    """WD-57."""
    names, thugs = gang(3)
    play = fight(thugs, "Kazan")
    assert defenses_met(play, names[:2], "Kazan") == [2, 1]
    assert defenses_met(play, ["T3"], "Kazan", Defense="Impenetrable Defense") == [3]


def test_impenetrable_defense_allows_no_move_until_the_next_turn():
    """WD-56."""
    play = fight("Kazan", "Thug").declare("Kazan", "impenetrable-defense")
    assert play.refusals("Kazan", "move") == ["WD-56"]
    assert next_turn(play).refusals("Kazan", "move") == []


def test_impenetrable_defense_is_refused_after_a_move():
    """WD-56."""
    play = fight("Kazan", "Thug").declare("Kazan", "move", "Thug")
    assert play.refusals("Kazan", "impenetrable-defense") == ["WD-56"]
    play.declare("Kazan", "hold").declare("Thug", "attack", "Kazan").choose(
        "Thug", "Effort", "Charge"
    )
    assert "impenetrable-defense" not in [o.id for o in play.question("Kazan", "Defense").options]


def test_the_other_stances_allow_a_move():
    """WD-92."""
    assert fight("Mei", "Thug").declare("Mei", "defensive-attack").refusals("Mei", "move") == []


def test_a_stowed_chain_is_readied_at_the_slot():
    """WD-56."""
    play = fight("Thug", one("Kazan", weapons=[weapon("Chain", "stowed")]))
    assert play.refusals("Kazan", "impenetrable-defense") == ["WD-56"]
    play.next().declare("Kazan", "impenetrable-defense")
    assert (places(play, "Kazan"), play.tile("Kazan", "Defense").value) == (["main"], "4")


@pytest.mark.parametrize(("part", "pool"), [("Head", 5), ("Torso", 6)])
def test_whirl_and_thrust(part, pool):
    """WD-62."""
    play = fight("Kazan", "Thug")
    assert act(play, "Kazan", "whirl-and-thrust", "Thug", 0, Aim_at=part) == pool
    assert play["Kazan"].turn.defense == "gone"


def test_two_passives_that_only_reach_together_both_count():
    """WD-36, WD-44, WD-46: 288 yards without Draw and Loose, and 312 with it."""
    play = fight(one("Wren", strength=4), "Thug", yards=300)
    assert act(play, "Wren", "attack", "Thug", 0) == 3 + 3 + 4 - 4


def test_plunging_fire_needs_open_sky_solid_cover_and_something_showing():
    """WD-47."""
    play = fight("Wren", "Thug", yards=20).declare("Wren", "plunging-fire", "Thug")
    assert play.choose("Thug", "Concealment", "full").refused == "WD-15"
    play.choose("Thug", "Concealment", "partly").choose("Wren", "The cover is solid", False)
    assert play.run.pending.plan.total == 8
    assert play.choose("Thug", OPEN_ABOVE.label, False).refused == "WD-47"


@pytest.mark.parametrize(
    ("fighter", "left"),
    [
        (stylist("archery"), 0),
        (stylist("marksmanship"), 17),
        (stylist("marksmanship", weapons=[weapon("Shotgun")]), None),
    ],
)
def test_a_reflexive_reload_lets_an_empty_weapon_fire(fighter, left):
    """WD-45, WD-65."""
    play = fight(fighter, "Thug", yards=10)
    play.set(fighter.name, gear=[{"place": "main", "rounds": 0}])
    if left is None:
        assert play.declare(fighter.name, "attack").refused == "WD-18"
    else:
        act(play, fighter.name, "attack", "Thug", 2)
        assert (track(play, "Thug"), rounds(play, fighter.name)) == ("2L", [left])


def test_double_tap_and_bayonet_range():
    """WD-66, WD-67."""
    play = fight("Ruth", "Thug")
    assert act(play, "Ruth", "double-tap", "Thug", 0) == 9
    assert (rounds(play, "Ruth"), play["Thug"].turn.defense) == ([15, 18], "unused")


def test_rapid_fire_with_two_good_hands():
    """WD-69."""
    play = fight(one("Ruth", composure=5, ambidextrous=True), "Thug", yards=10)
    assert act(play, "Ruth", "rapid-fire", "Thug", *[0] * 5) == [8, 7, 7, 6, 5]


def test_a_riposte_comes_hit_or_not_and_only_if_the_gm_pays():
    """WD-73."""
    play = fight("Isolde", "Thug").declare("Isolde", "hold")
    assert (act(play, "Thug", "attack", "Isolde", 2), play.run.done) == (3, True)
    play.choose("Isolde", "Riposte", "Yes")
    assert (roll(play, 1), track(play, "Isolde"), track(play, "Thug")) == (8, "2B", "1L")


@pytest.mark.parametrize(("successes", "place"), [(1, "main"), (2, "dropped")])
def test_disarm(successes, place):
    """WD-79."""
    play = fight("Luz", "Ruth")
    act(play, "Luz", "disarm", "Ruth", successes)
    assert (track(play, "Ruth"), places(play, "Ruth")) == ("1B", [place, "off"])


def test_off_balance_waits_for_the_next_attack_and_does_not_stack():
    """WD-80."""
    play = fight("Luz", "Gregor")
    for _ in range(2):
        assert act(play, "Luz", "off-balancing-attack", "Gregor", 2) == 4
        next_turn(play)
    assert track(play, "Gregor") == "4B"
    assert [act(until(play, "Gregor"), "Gregor", "attack", "Luz", 0) for _ in range(2)] == [1, 4]


def test_slash_and_stab_and_piercing_that_does_not_add():
    """WD-99, WD-100."""
    kazan = stylist("spetsnaz", weapons=[weapon("Combat knife", piercing=1)])
    play = fight(kazan, one("Gregor", armour=ARMOUR["Flak jacket"]))
    assert act(play, "Kazan", "slash-and-stab", "Gregor", 1, 2) == [6, 6]
    assert (track(play, "Gregor"), play["Kazan"].turn.defense) == ("3L", "gone")


@pytest.mark.parametrize(("rifle", "pool"), [("Rifle", 12 + 5), ("Assault rifle", 10 + 4)])
def test_on_scope_raises_the_cap_on_aim(rifle, pool):
    """WD-102."""
    play = fight(one("Anton", weapons=[weapon(rifle)]), "Thug", yards=10)
    play.set("Anton", aim_turns=9, aim_at=play.id("Thug"))
    assert act(play, "Anton", "attack", "Thug", 0) == pool


def test_on_scope_sharpens_perception():
    """WD-102."""
    play = fight("Anton", "Thug")
    assert (
        act(play, "Anton", "something-else", None, 0, Roll_a_trait=True, Through_optics=True) == 8
    )


def test_sniping_needs_aim_and_sights():
    """WD-104, WD-105, WD-106, WD-107."""
    play = fight("Anton", "Thug", yards=210)
    play.set("Anton", penalty=-2)
    play.set_fact(CONCEALMENT, "partly", "Thug")
    assert play.refusals("Anton", "one-shot-one-kill") == ["WD-107"]
    assert act(play, "Anton", "attack", "Thug", 0) == 12 - 2 - 2 - 2


@pytest.mark.parametrize(("balance", "falls"), [(1, True), (2, False)])
def test_trip(balance, falls):
    """WD-110."""
    play = fight(stylist("staff"), "Thug")
    assert act(play, "Wren", "trip", "Thug", 2, balance) == [5, 3]
    assert (play["Thug"].condition.prone, track(play, "Thug")) == (falls, "1B" * falls)
    assert play.active == ("Lookout" if falls else "Thug")


@pytest.mark.parametrize(
    ("staff", "damage", "wound", "fate"),
    [
        ("Quarterstaff", 1, "1B", ""),
        ("Quarterstaff", 2, "2B", "Out until turn 3 ends"),
        ("Naginata", 1, "1L", ""),
    ],
)
def test_temple_strike(staff, damage, wound, fate):
    """WD-111."""
    play = fight(stylist("staff", weapons=[weapon(staff, damage=2)], weaponry=3), "Thug")
    assert act(play, "Wren", "temple-strike", "Thug", damage) == 8 - 3 - 2
    assert (track(play, "Thug"), play.face("Thug").fallen) == (wound, fate)


@pytest.mark.parametrize(("damage", "then"), [(3, None), (4, ("Gregor", "Knockdown"))])
def test_temple_strike_on_kindred(damage, then):
    """WD-112."""
    play = fight(stylist("staff"), "Gregor")
    act(play, "Wren", "temple-strike", "Gregor", damage)
    assert (play.waiting_for, play["Gregor"].out) == (then, False)


def test_dangerous_radius_is_at_most_five_worse():
    """WD-113."""
    play = fight(stylist("staff"), gang(6)[1], yards=3)
    assert act(play, "Wren", "dangerous-radius", "T1", *[0] * 6) == [7 - 5 - 2] * 6


@pytest.mark.parametrize(("spared", "struck"), [("Ruth", "T2"), ("T2", "Ruth")])
def test_dangerous_radius_spares_nobody_within_three_yards(spared, struck):
    """WD-113."""
    play = fight([stylist("staff"), "Ruth"], gang(2)[1], yards=3)
    act(play, "Wren", "dangerous-radius", "T1", Also_within_3_yards=[struck])
    assert (play.refused, spared in play.run.refusal.reason) == ("WD-113", True)
    play.choose(spared, "Distance", 4)
    roll(play, 1)
    roll(play, 1)
    assert (play.run.done, track(play, struck), track(play, spared)) == (True, "1B", "")


def test_fluid_attack():
    """WD-119, WD-120."""
    play = fight("Luz", gang(2)[1]).declare("Luz", "fluid-attack", "T1")
    assert play.choose("T2", "From the first target", 12).refused == "WD-119"
    play.choose("T2", "From the first target", 11)
    assert (roll(play, 1), roll(play, 2), track(play, "T1"), track(play, "T2")) == (
        6,
        3,
        "1B",
        "2B",
    )


EXPOSED = {51, 52, 62, 68, 74, 93, 100, 118, 119}
WILLPOWER = {54, 73, 74, 94, 107, 113}


@pytest.mark.parametrize("style", STYLES)
def test_the_whole_table_of_costs(style):
    """WD-40: with Defense used and no Willpower, exactly the marked maneuvers are refused."""
    name, play = STYLES[style][1], fight(stylist(style), "Thug")
    play.set(name, willpower=0, turn={"defense": "used"})
    for maneuver in ranks(style):
        rule, refused = int(maneuver.rule.removeprefix("WD-")), play.refusals(name, maneuver.id)
        assert ("WD-12" in refused, "WD-8" in refused) == (rule in EXPOSED, rule in WILLPOWER)
