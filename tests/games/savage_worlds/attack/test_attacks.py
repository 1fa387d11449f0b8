"""Attacks, maneuvers and the standard Edges."""

import pytest

from tests.games.savage_worlds.helpers import (
    SHAKEN,
    TABLES,
    UNHURT,
    adjacent,
    against,
    apart,
    armour,
    attack,
    cast,
    extra,
    fight,
    harm,
    health,
    hero,
    next_round,
    parry,
    pending,
    table,
    weapon,
)
from tests.support.play import itemised
from tracker.engine.state.moves import NOBODY
from tracker.games.savage_worlds.game import GAME
from tracker.games.savage_worlds.rules.position import gap


def duel(*abilities, foe=None, **sheet):
    return fight(extra("A", *abilities, **sheet), foe or extra("B"))


def archer(foe=None, **sheet):
    return duel(foe=foe, **{"shooting": 6, "weapons": [weapon("Bow")], **sheet})


def test_the_starters_have_their_printed_numbers():
    play = table(list(GAME.starters), extra("B"))
    shown = [(parry(play, s.name), play.tile(s.name, "Toughness").value) for s in GAME.starters]
    assert shown == [
        (7, "6"),
        (6, "5"),
        (7, "5"),
        (8, "6 (1)"),
        (7, "9 (2)"),
        (9, "6"),
        (6, "5"),
        (5, "6 (1)"),
        (5, "9"),
        (2, "5"),
        (5, "6"),
        (5, "7"),
        (7, "17 (4)"),
    ]


@pytest.mark.parametrize(
    ("sheet", "numbers"),
    [
        ({"fighting": {"die": None}}, (2, "5")),
        ({"fighting": {"die": 10, "modifier": 2}, "vigor": {"die": 12, "modifier": 2}}, (7, "9")),
        ({"edges": ["block", "brawny"]}, (6, "6")),
        ({"edges": ["block", "improved-block"], "toughness_adjustment": -1}, (7, "4")),
        ({"weapons": [weapon("Spear")], "parry_adjustment": 1}, (7, "5")),
        ({"weapons": [weapon("Spear")], "strength": 4}, (5, "5")),
    ],
)
def test_parry_and_toughness(sheet, numbers):
    """SW-47, SW-51, SW-15."""
    play = duel(**sheet)
    assert (parry(play, "A"), play.tile("A", "Toughness").value) == numbers


@pytest.mark.parametrize(
    ("sheet", "foe", "bonus", "dice"),
    [
        ({}, {}, 0, (6,)),
        ({"weapons": [weapon("Long sword")]}, {}, 2, (6, 6)),
        ({"weapons": [weapon("Knife")]}, {"shield": TABLES.shields[0].change(parry=0)}, 0, (6, 4)),
        ({"weapons": [weapon("Knife")]}, {"weapons": [weapon("Bow")]}, 2, (6, 4)),
        ({"edges": ["improved-martial-artist"], "strength": 4}, {}, 2, (4, 6)),
        ({"edges": ["martial-artist"]}, {"edges": ["martial-artist"]}, 0, (6, 4)),
        ({"fighting": {"die": None}}, {}, -2, (6,)),
    ],
)
def test_armed_and_unarmed(sheet, foe, bonus, dice):
    """SW-12, SW-15, SW-39, SW-7."""
    play = duel(foe=extra("B", **foe), **sheet)
    assert attack(play, "A", "=5").total == bonus
    assert pending(play).dice == dice


def test_many_raises_add_one_bonus_die_and_wounds_leave_damage_alone():
    """SW-15, SW-18, SW-22."""
    play = fight(hero("A", strength={"die": 8, "modifier": 1}), extra("B"))
    play.set("A", wounds=2, fatigue=1)
    assert attack(play, "A", "=20").total == -3
    assert (pending(play).dice, pending(play).total, play.tile("A", "Pace").value) == (
        (8, 6),
        1,
        "4",
    )


def test_a_foe_beyond_a_move_is_refused_until_the_fighter_runs():
    """SW-12, SW-11."""
    play = duel()
    apart(play, "A", "B", 9)
    assert play.declare("A", "attack").refused == "SW-12"
    play.choose("A", "Other actions", ["run"]).roll("A", "Running", 3)
    assert pending(play).total == -2


@pytest.mark.parametrize(
    ("edges", "totals"),
    [([], (-2, -4)), (["ambidextrous"], (-2, -2)), (["two-fisted"], (0, -2))],
)
def test_an_attack_with_each_hand(edges, totals):
    """SW-11, SW-53, SW-54."""
    play = duel(edges=edges).declare("A", "attack").choose("A", "Other actions", ["second-attack"])
    assert (play.roll("A", "Attack", 1).total, pending(play).total) == totals
    assert play.choose("A", "Second attack: weapon", "main-hand").refused == "SW-11"


def test_three_actions_take_four_and_resisting_takes_nothing():
    """SW-11."""
    play = duel(taunt=6).declare("A", "attack").choose("A", "Other actions", ["taunt", "push"])
    assert play.roll("A", "Taunt", 1).total == -4
    assert pending(play).total == 0
    assert play.choose("A", "First roll", "attack").waiting_for == ("A", "Attack")


def test_drawing_and_reloading_are_actions():
    """SW-11, SW-13."""
    play = archer(weapons=[weapon("Knife"), weapon("Crossbow", "stowed")])
    play.declare("A", "shoot").choose("A", "Weapon", "Crossbow")
    assert play.roll("A", "Attack", 1).total == -2
    assert [(each.hand, each.shots) for each in play["A"].condition.weapons] == [
        ("stowed", None),
        ("main", 0),
    ]
    assert next_round(play).declare("A", "shoot").refused == "SW-13"
    assert play.choose("A", "Other actions", ["reload"]).roll("A", "Attack", 1).total == -2


@pytest.mark.parametrize(("inches", "penalty"), [(12, 0), (13, -2), (24, -2), (48, -4)])
def test_range(inches, penalty):
    """SW-13."""
    play = archer().declare("A", "shoot").choose("B", "Distance", inches)
    assert (pending(play).total, against(pending(play))) == (penalty, [4])
    assert play.choose("B", "Distance", 49).refused == "SW-13"


@pytest.mark.parametrize(
    ("cover", "prone", "inches", "penalty"),
    [
        ("light", False, 6, -1),
        ("near-total", False, 6, -6),
        ("light", True, 4, -2),
        ("heavy", True, 4, -4),
        ("none", True, 3, 0),
    ],
)
def test_cover_and_a_prone_target(cover, prone, inches, penalty):
    """SW-13, SW-36."""
    play = archer()
    play.set("B", prone=prone)
    play.declare("A", "shoot").choose("B", "Cover", cover).choose("B", "Distance", inches)
    assert pending(play).total == penalty


def test_aiming_helps_only_the_next_turn():
    """SW-13."""
    play = next_round(archer().declare("A", "aim"))
    assert pending(play.declare("A", "shoot")).total == 2
    play.cancel()
    assert pending(next_round(play).declare("A", "shoot")).total == 0


def test_only_a_pistol_fires_in_melee_and_against_parry():
    """SW-13."""
    play = archer(weapons=[weapon("Bow"), weapon("Bow", "off", name="Pistol", pistol=True)])
    adjacent(play, "A", "B")
    assert play.declare("A", "shoot").refused == "SW-13"
    assert against(pending(play.choose("A", "Weapon", "Pistol"))) == [5]


def test_a_thrown_knife_adds_strength_and_leaves_the_hand():
    play = duel(throwing=8, weapons=[weapon("Knife")])
    assert attack(play, "A", 6, offer="shoot").sides == 8
    assert (pending(play).dice, play["A"].condition.weapons[0].hand) == ((6, 4), "dropped")


def test_an_automatic_only_weapon_always_fires_bursts():
    """SW-131."""
    play = archer(weapons=[weapon("Submachine gun", auto_only=True)])
    assert attack(play, "A", 1, offer="shoot").total == -2
    assert play["A"].condition.weapons[0].shots == 27


def test_dodge_and_a_shield_count_against_missiles():
    """SW-48, SW-15."""
    play = archer(cast("Roake", edges=["improved-dodge"]), weapons=[weapon("Crossbow")])
    assert attack(play, "A", "=4", offer="shoot").total == -2
    assert (pending(play).dice, pending(play).toughness) == ((6, 6), 9)


@pytest.mark.parametrize(("light", "penalty"), [("dim", -1), ("dark", -2), ("black", -4)])
def test_light(light, penalty):
    """SW-14."""
    play = duel().declare("A", "attack").choose(NOBODY, "Light", light)
    assert pending(play).total == penalty
    assert pending(play.choose("B", "Unseen", True)).total == -4


@pytest.mark.parametrize(
    ("shot", "numbers"),
    [
        ("arm", (-2, 0, 7)),
        ("leg", (-2, 0, 7)),
        ("head", (-4, 4, 8)),
        ("vitals", (-4, 4, 7)),
        ("gap", (-4, 0, 5)),
        ("tiny-gap", (-6, 0, 5)),
    ],
)
def test_called_shots(shot, numbers):
    """SW-29."""
    play = duel(foe=extra("B", armour=armour("Chain", "Helm"))).declare("A", "attack")
    plan = play.choose("A", "Called shot", shot).roll("A", "Attack", "=5")
    assert (plan.total, pending(play).total, pending(play).toughness) == numbers


@pytest.mark.parametrize(("grip", "hand"), [(3, "dropped"), (4, "main")])
def test_disarm(grip, hand):
    """SW-30."""
    play = duel(foe=cast("Bandit", "B"))
    assert attack(play, "A", "=5", offer="disarm").total == -2
    play.roll("A", "Damage", 4)
    play.roll("B", "Grip", grip)
    assert play["B"].condition.weapons[0].hand == hand


def test_rapid_attack():
    """SW-26."""
    play = duel(edges=["frenzy"])
    assert (attack(play, "A", 1, 1, 1, offer="rapid").total, parry(play, "A")) == (-4, 3)
    assert play.choose("A", "Several strikes", ["frenzy", "rapid"]).refused == "SW-26"


@pytest.mark.parametrize(("edge", "totals"), [("frenzy", (-4, -6)), ("improved-frenzy", (-2, -4))])
def test_frenzy_costs_every_attack_of_the_turn(edge, totals):
    """SW-40."""
    play = duel(edges=[edge]).declare("A", "frenzy").choose("A", "Other actions", ["second-attack"])
    assert (play.roll("A", "Attack", 1, 1).total, pending(play).total) == totals
    assert play.choose("A", "Second attack: several strikes", ["frenzy"]).refused == "SW-40"


@pytest.mark.parametrize(("edge", "penalty"), [("sweep", -2), ("improved-sweep", 0)])
def test_a_sweep_is_one_roll_against_friend_and_foe(edge, penalty):
    """SW-41."""
    play = fight(
        [extra("A", edges=[edge, "frenzy"]), extra("Friend")], [extra("B"), extra("C", fighting=12)]
    )
    adjacent(play, "A", "Friend", "B", "C")
    assert attack(play, "A", 7, target="B", offer="sweep").total == penalty
    play.roll("A", "Damage", 9)
    play.roll("A", "Damage", 5)
    assert [health(play, name) for name in ("B", "Friend", "C")] == ["out", SHAKEN, UNHURT]
    assert play.choose("A", "Several strikes", ["frenzy", "sweep"]).refused == "SW-41"


def test_the_wild_die_may_replace_another_die():
    """SW-7."""
    play = fight(hero("A", edges=["improved-frenzy"]), [extra("B"), extra("C")])
    play.declare("A", "frenzy", "B").choose("A", "Second target", "C").roll("A", "Attack", 2, 3, 5)
    play.choose("A", "Wild Die replaces", "1").roll("A", "Damage", 5)
    assert (health(play, "B"), health(play, "C")) == (UNHURT, SHAKEN)


def test_defend():
    """SW-27."""
    play = duel().declare("A", "defend")
    assert not play.asked("A", "Other actions")
    assert (play.active, parry(play, "A"), parry(next_round(play), "A")) == ("B", 7, 5)


@pytest.mark.parametrize(("die", "result"), [(2, 5), (5, 7)])
def test_full_defense(die, result):
    """SW-28, SW-38, SW-36."""
    play = duel(edges=["counterattack"]).declare("A", "full-defense")
    play.roll("A", "Full Defense", die)
    play.set("A", prone=True)
    assert against(attack(play, "B", 1)) == [result - 2]
    assert play.run.done


def test_standing_up_costs_two_inches_and_rules_out_full_defense():
    """SW-36, SW-28."""
    play = duel().declare("A", "prone")
    assert play.offer("A", "attack").detail_text == "d6 −2"
    assert play.declare("A", "stand").offer("A", "close").detail_text == "4″"
    assert (play.refusals("A", "full-defense"), parry(play, "A")) == (["SW-28"], 5)


def contest(play, name, offer, what, own, theirs, foe="B"):
    plan = play.declare(name, offer).roll(name, what, own)
    return plan, play.roll(foe, "Resistance", theirs)


@pytest.mark.parametrize(
    ("own", "theirs", "result"), [(3, 3, (5, False)), (2, 1, (3, False)), (5, 1, (3, True))]
)
def test_an_opposed_roll_needs_only_the_higher_total(own, theirs, result):
    """SW-9, SW-33."""
    play = duel()
    contest(play, "A", "smarts-trick", "Trick", own, theirs)
    assert (parry(play, "B"), play["B"].condition.shaken) == result


def test_snake_eyes_lose_an_opposed_roll_and_tricks_do_not_add_up():
    """SW-8, SW-33."""
    play = duel(foe=hero("B", agility={"die": 6, "modifier": 5})).declare("A", "agility-trick")
    play.choose("A", "Other actions", ["smarts-trick"]).roll("A", "Trick", 5)
    play.roll("B", "Resistance", 1, 1)
    assert parry(play, "B") == 3
    play.roll("A", "Trick", 5)
    play.roll("B", "Resistance", 2, 1)
    assert parry(play, "B") == 3


def test_nobody_rolls_against_snake_eyes():
    """SW-8, SW-9."""
    play = fight(hero("A", bennies=0), extra("B")).declare("A", "agility-trick")
    play.roll("A", "Trick", 1, 1)
    assert (play.run.done, play.log[-1].results, parry(play, "B")) == (
        True,
        ("snake eyes", "fails"),
        5,
    )


def test_a_taunt_is_resisted_by_smarts_and_helps_the_same_turn():
    """SW-34."""
    play = (
        duel(foe=extra("B", smarts=4), taunt=6)
        .declare("A", "attack")
        .choose("A", "Other actions", ["taunt"])
    )
    play.roll("A", "Taunt", 5)
    assert play.roll("B", "Resistance", 2).sides == 4
    assert itemised(pending(play))["Test of will"] == 2


def test_a_grapple_from_start_to_escape():
    """SW-31, SW-74."""
    play = duel("attack", "damage", agility=8)
    assert contest(play, "A", "grapple", "Grapple", 3, 3)[0].total == 1
    assert play.refusals("B", "withdraw") == play.refusals("B", "run") == ["SW-31"]
    assert attack(play, "B", 1).total == -4
    assert contest(next_round(play), "A", "crush", "Crush", 7, 3)[0].sides == 8
    damage = play.roll("A", "Damage", 1, 1)
    assert (damage.dice, damage.total) == ((6, 6), 0)
    assert contest(play, "B", "escape", "Escape", 5, 1, "A")[0].total == 0
    assert (play.active, play["B"].condition.grappled_by, play.refusals("B", "attack")) == (
        "B",
        None,
        [],
    )


@pytest.mark.parametrize(
    "end", [lambda p: p.declare("A", "let-go"), lambda p: harm(p, "A", 9), lambda p: p.remove("A")]
)
def test_a_raise_shakes_and_the_hold_ends_with_the_holder(end):
    """SW-31."""
    play = fight([extra("A"), extra("Friend")], extra("B"))
    contest(play, "A", "grapple", "Grapple", 5, 1)
    assert (health(play, "B"), play["B"].condition.grappled_by) == (SHAKEN, play.id("A"))
    end(play)
    assert play["B"].condition.grappled_by is None


def test_a_shield_bash_after_a_run_up():
    """SW-32, SW-74."""
    play = (
        duel("damage", shield=TABLES.shields[0])
        .declare("A", "push")
        .choose("A", "Moved 3″ first", True)
    )
    assert play.roll("A", "Push", 3).total == 2
    play.roll("B", "Resistance", 1)
    damage = play.choose("A", "Push result", "bash").roll("A", "Damage", 3)
    assert (damage.dice, damage.total, health(play, "B")) == ((6,), 2, SHAKEN)
    assert gap(play.state, play.id("A"), play.id("B")) == 2


@pytest.mark.parametrize(
    ("edge", "again"), [("first-strike", False), ("improved-first-strike", True)]
)
def test_first_strike_comes_before_the_attack(edge, again):
    """SW-42, SW-38."""
    play = fight([extra("A"), extra("A2")], extra("B", edges=[edge])).declare("A", "attack")
    assert play.run.previewed.plan.what == "Attack"
    play.roll("B", "Free attack", 5)
    play.roll("B", "Damage", 5)
    assert (play.run.done, health(play, "A")) == (True, SHAKEN)
    assert (play.declare("A2", "close").waiting_for == ("B", "Free attack")) is again


@pytest.mark.parametrize(
    ("edge", "penalty"), [("counterattack", -2), ("improved-counterattack", 0)]
)
def test_a_counterattack_can_be_countered_but_only_once(edge, penalty):
    """SW-43, SW-38: no Wild Attack bonus, though its Parry penalty stands."""
    play = duel(edges=[edge], foe=extra("B", edges=[edge]))
    attack(play, "A", 1, offer="wild-attack")
    plan = play.roll("B", "Free attack", 1)
    assert (plan.total, against(plan)) == (penalty, [3])
    assert play.roll("A", "Free attack", 1).total == penalty
    assert play.run.done


def test_declining_a_free_attack_spends_nothing():
    """SW-38."""
    play = duel(foe=extra("B", edges=["counterattack"]))
    attack(play, "A", 1)
    assert play.choose("B", "Counterattack", "decline").refusals("B", "free:counterattack") == []


@pytest.mark.parametrize(
    ("edge", "die", "attackers"),
    [
        ("extraction", 3, "BC"),
        ("extraction", 9, "C"),
        ("improved-extraction", 4, "C"),
        ("improved-extraction", 9, ""),
    ],
)
def test_extraction(edge, die, attackers):
    """SW-44."""
    play = fight(extra("A", edges=[edge]), [extra("B"), extra("C")])
    adjacent(play, "A", "B", "C")
    play.declare("A", "withdraw").roll("A", "Extraction", die)
    for name in attackers:
        play.roll(name, "Free attack", 1)
    assert play.run.done


def test_a_shot_can_be_followed_by_a_reload():
    """SW-11."""
    play = archer(weapons=[weapon("Crossbow")]).declare("A", "shoot")
    assert play.choose("A", "Other actions", ["reload-after"]).roll("A", "Attack", 1).total == -2
    assert play["A"].condition.weapons[0].shots == 1


def test_defending_covers_a_withdrawal():
    """SW-27, SW-37."""
    play = duel()
    adjacent(play, "A", "B")
    assert against(pending(play.declare("A", "defend-and-move").declare("A", "withdraw"))) == [7]


def test_the_grappled_cannot_step_up_to_another_foe():
    """SW-31."""
    play = duel(foe=[extra("B"), extra("C")])
    play.set("A", grappled_by=play.id("B"))
    assert play.declare("A", "attack", "C").refused == "SW-31"


def test_an_improvised_action_shares_the_penalty():
    """SW-11."""
    play = duel().declare("A", "attack").choose("A", "Other actions", ["other"])
    play.choose("A", "Something else: roll a trait", True)
    assert (play.roll("A", "Attack", 1).total, pending(play).total) == (-2, -2)


def test_the_drop_counts_for_a_free_attack():
    """SW-38, SW-24."""
    play = duel(edges=["first-strike"]).declare("A", "free:first-strike")
    assert pending(play.choose("A", "The Drop for First Strike", True)).total == 4


def test_a_run_shows_the_penalty_before_its_die():
    """SW-11."""
    play = duel(taunt=6).declare("A", "attack").choose("A", "Other actions", ["run", "taunt"])
    assert play.waiting_for == ("A", "Running")
    assert pending(play).call == "1d6 · other actions at −4"
    assert play.question("A", "First roll").options[0].detail == "3 actions at −4"


def test_a_run_after_the_attack_keeps_the_turn_for_the_withdrawal():
    """SW-11."""
    play = duel().declare("A", "attack").choose("A", "Other actions", ["run"])
    assert play.choose("A", "First roll", "attack").roll("A", "Attack", 1).total == -2
    play.roll("A", "Running", 4)
    assert (play.active, play.offer("A", "withdraw").detail_text) == ("A", "9″")


def test_the_prone_resist_a_grapple_at_minus_two():
    """SW-36, SW-31."""
    play = duel()
    play.set("B", prone=True)
    assert contest(play, "A", "grapple", "Grapple", 3, 3)[1].total == -2


def test_a_move_made_earlier_in_the_turn_is_a_run_up():
    """SW-32."""
    play = duel()
    apart(play, "A", "B", 3)
    assert pending(play.declare("A", "close").declare("A", "push")).total == 2


@pytest.mark.parametrize("offer", ["attack", "close"])
def test_crossing_to_another_foe_is_a_withdrawal(offer):
    """SW-37, SW-38."""
    play = duel(foe=[extra("B"), extra("C")])
    adjacent(play, "A", "B")
    apart(play, "A", "C", 4)
    play.declare("A", offer, "C").roll("B", "Free attack", 5)
    play.roll("B", "Damage", 5)
    assert (play.run.done, health(play, "A")) == (True, SHAKEN)
    assert play.state.engaged_with(play.id("A")) == [play.id("C")]


def test_turning_to_a_foe_at_no_known_distance_is_no_withdrawal():
    """SW-37."""
    play = duel(foe=[extra("B"), extra("C")])
    adjacent(play, "A", "B")
    assert play.declare("A", "attack", "C").waiting_for == ("A", "Attack")
    assert play.choose("A", "Withdraws to get there", True).waiting_for == ("B", "Free attack")
