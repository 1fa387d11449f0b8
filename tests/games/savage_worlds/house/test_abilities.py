"""Each of the 42 abilities changes an outcome: every scene is played with and without it."""

from functools import partial

import pytest

from tests.games.savage_worlds.helpers import (
    SHAKEN,
    UNHURT,
    adjacent,
    apart,
    armour,
    attack,
    card_text,
    cast,
    extra,
    fight,
    harm,
    health,
    hero,
    pending,
    weapon,
)
from tests.support.play import Play
from tracker.engine.state.moves import NOBODY
from tracker.games.savage_worlds.game import GAME
from tracker.games.savage_worlds.house.abilities import ABILITIES
from tracker.games.savage_worlds.rules import stats
from tracker.games.savage_worlds.rules.position import gap


def strike(*abilities, roll=5, damage=4, foe=None, **sheet):
    play = fight(extra("A", *abilities, **sheet), foe or extra("B"))
    attack(play, "A", roll)
    if not play.run.done:
        play.roll("A", "Damage", damage)
    return health(play, "B")


def struck(*abilities, roll=5, damage=5):
    return strike(roll=roll, damage=damage, foe=extra("B", *abilities))


def shot(*abilities):
    play = fight(extra("A", shooting=6, weapons=[weapon("Bow")]), extra("B", *abilities))
    attack(play, "A", 4, offer="shoot")
    return "miss" if play.run.done else "hit"


def bonus_die(*abilities, die=10):
    play = fight(extra("A", *abilities, strength=die, spirit=die, agility=die), extra("B"))
    attack(play, "A", 9)
    return pending(play).dice[-1]


def combo(action, *abilities):
    play = fight(extra("A", *abilities, taunt=6, intimidation=6), extra("B"))
    return pending(play.declare("A", "attack").choose("A", "Other actions", [action])).total


def wins(action, what, abilities=(), resisted=(), roll=3):
    play = fight(extra("A", *abilities), extra("B", *resisted))
    before = play["B"]
    play.declare("A", action).roll("A", what, roll)
    play.roll("B", "Resistance", 3)
    return play["B"] != before


def answers(*abilities, roll=5, damage=None, approach=False):
    """Whether B gets a free attack when A attacks."""
    play = fight(extra("A"), hero("B", *abilities))
    if not approach:
        adjacent(play, "A", "B")
        attack(play, "A", roll)
    else:
        play.declare("A", "attack")
    if damage:
        play.roll("A", "Damage", damage)
    return play.waiting_for == ("B", "Free attack")


def follows_up(*abilities, damage):
    play = fight(extra("A", *abilities), [extra("B"), extra("C")])
    adjacent(play, "A", "C")
    attack(play, "A", 5, target="B")
    play.roll("A", "Damage", damage)
    return play.waiting_for == ("A", "Free attack")


def shaken_twice(*abilities):
    return health(harm(harm(fight(extra("A"), extra("B", *abilities)), "B", 5), "B", 8), "B")


def wounded_hits(*abilities):
    play = fight(hero("A", *abilities), extra("B"))
    play.set("A", wounds=1)
    attack(play, "A", 5, 1)
    return not play.run.done


def knocked_back(*abilities):
    play = fight(extra("A", *abilities), extra("B"))
    attack(play, "A", 13)
    return gap(play.state, play.id("A"), play.id("B"))


def soaks(*abilities):
    play = harm(fight(extra("A"), hero("B", *abilities)), "B", 9)
    play.choose("B", "Soak", "soak").roll("B", "Soak roll", 3, 1)
    return health(play, "B")


def ganged_hits(*abilities):
    play = fight([extra("A"), extra("A2")], extra("B", *abilities))
    adjacent(play, "A2", "B")
    attack(play, "A", 4)
    return not play.run.done


def blind(*abilities, inches=6):
    play = fight(extra("A", *abilities, shooting=6, weapons=[weapon("Bow")]), extra("B"))
    play.declare("A", "shoot").choose(NOBODY, "Light", "black").choose("B", "Distance", inches)
    return pending(play).total


def cards(*abilities):
    return len(Play(GAME, extra("A", *abilities), extra("B")).begin().state.timeline.dealt)


def stands_firm(*abilities):
    play = fight(extra("A", *abilities), extra("B")).declare("A", "fear")
    play.roll("A", "Fear", 3)
    return play.run.done


def reroll_hits(*abilities):
    play = fight(hero("A", *abilities), extra("B"))
    attack(play, "A", 4, 1)
    play.choose("A", "Reroll Attack", "reroll").roll("A", "Attack again", 2, 2)
    return not play.run.done


def recovers(*abilities):
    play = harm(fight(extra("A"), extra("B", *abilities)), "B", 5).next()
    play.roll("B", "Unshake", 3)
    return health(play, "B")


def reaches(*abilities):
    play = fight(extra("A", *abilities), extra("B"))
    apart(play, "A", "B", 7)
    return not play.declare("A", "attack").refused


def flies(*abilities, wuxia=True):
    play = fight(extra("A", *abilities), extra("B"), wuxia=wuxia)
    return [timer.what for timer in play.face("A").timers]


def flurry(*abilities, dice=2):
    play = fight(extra("A", *abilities), extra("B")).declare("A", "attack")
    if "flurry" in [option.id for option in play.question("A", "Several strikes").options]:
        play.choose("A", "Several strikes", ["flurry"]).choose("A", "Dice", dice)
    return pending(play).dice_text


def withdrawal(*abilities):
    play = fight(extra("A", *abilities), [extra("B"), extra("C")])
    adjacent(play, "A", "B", "C")
    play.declare("A", "withdraw")
    if play.waiting_for == ("A", "Evasion"):
        play.roll("A", "Evasion", 9)
    return play.waiting_for and play.waiting_for[0]


ARMOURED = extra("B", armour=armour("Leather"))

SCENES = [
    ("SW-79", "bonus-damage", partial(strike, roll=9), UNHURT, SHAKEN),
    ("SW-80", "combo-push", partial(combo, "push"), -2, -1),
    ("SW-81", "damage", strike, UNHURT, SHAKEN),
    ("SW-82", "focus-power", bonus_die, 6, 8),
    ("SW-83", "cleave", partial(follows_up, damage=9), False, True),
    ("SW-84", "hardy", shaken_twice, "out", SHAKEN),
    ("SW-85", "ignore-pain", wounded_hits, False, True),
    ("SW-86", "knockback", knocked_back, 0, 2),
    ("SW-87", "natural-armour", struck, SHAKEN, UNHURT),
    ("SW-88", "penetrating", partial(strike, damage=5, foe=ARMOURED), UNHURT, SHAKEN),
    ("SW-89", "push", lambda *a: wins("push", "Push", a), False, True),
    ("SW-89", "push", lambda *a: wins("push", "Push", resisted=a, roll=4), True, False),
    ("SW-90", "retaliation", partial(answers, damage=4), False, True),
    ("SW-91", "soak", soaks, (1, True), UNHURT),
    ("SW-92", "tough", struck, SHAKEN, UNHURT),
    ("SW-93", "attentive", ganged_hits, True, False),
    ("SW-94", "blindsense", blind, -4, -2),
    ("SW-95", "combo-intimidation", partial(combo, "intimidation"), -2, -1),
    ("SW-96", "combo-smarts-trick", partial(combo, "smarts-trick"), -2, -1),
    ("SW-97", "combo-taunt", partial(combo, "taunt"), -2, -1),
    ("SW-98", "cool-headed", cards, 2, 3),
    ("SW-99", "fearless", stands_firm, False, True),
    ("SW-100", "focus-chi", bonus_die, 6, 8),
    ("SW-101", "vengeance", partial(answers, damage=9), False, True),
    ("SW-102", "opportunist", partial(follows_up, damage=5), False, True),
    ("SW-103", "reroll-trait", reroll_hits, False, True),
    ("SW-104", "smarts-trick", lambda *a: wins("smarts-trick", "Trick", a), False, True),
    ("SW-105", "tenacious", recovers, SHAKEN, UNHURT),
    ("SW-106", "unerring", partial(strike, roll=2, damage=11), UNHURT, SHAKEN),
    ("SW-107", "accuracy", partial(strike, roll=9, damage=5, foe=ARMOURED), UNHURT, SHAKEN),
    ("SW-108", "agility-trick", lambda *a: wins("agility-trick", "Trick", (), a, 4), True, False),
    ("SW-109", "attack", partial(strike, roll=4, damage=5), UNHURT, SHAKEN),
    ("SW-110", "combo-agility-trick", partial(combo, "agility-trick"), -2, -1),
    ("SW-111", "defence", struck, SHAKEN, UNHURT),
    ("SW-111", "defence", shot, "hit", "miss"),
    ("SW-112", "fast", reaches, False, True),
    ("SW-113", "focus-finesse", bonus_die, 6, 8),
    ("SW-114", "flurry", flurry, "d6", "2d6 −1"),
    ("SW-115", "alacrity", partial(answers, approach=True), False, True),
    ("SW-116", "lunge", reaches, False, True),
    ("SW-117", "qinggong", flies, [], ["Flies 6″"]),
    ("SW-118", "riposte", partial(answers, roll=1), False, True),
    ("SW-119", "slippery", lambda *a: wins("grapple", "Grapple", (), a, 5), True, False),
    ("SW-120", "evade", withdrawal, "B", "C"),
]


@pytest.mark.parametrize(
    ("rule", "ability", "scene", "without", "having"), SCENES, ids=[s[1] for s in SCENES]
)
def test_an_ability_changes_an_outcome(rule, ability, scene, without, having):
    assert ABILITIES[ability].rule == rule
    assert (scene(), scene(ability)) == (without, having)


def test_every_ability_has_a_scene():
    assert {scene[1] for scene in SCENES} == set(ABILITIES)
    assert len(ABILITIES) == 42


def test_focus_is_capped_by_its_attribute_and_types_do_not_add():
    """SW-75, SW-132."""
    assert [bonus_die("focus-chi", "focus-chi", die=die) for die in (4, 8, 12)] == [6, 8, 10]
    assert bonus_die("focus-chi", "focus-power") == 8


def test_a_combo_needs_an_attack_and_uses_one_type():
    """SW-76, SW-132."""
    assert combo("push", "combo-push", "combo-push") == 0
    assert combo("taunt", "combo-push") == -2
    play = fight(extra("A", "combo-push", "combo-taunt", taunt=6), extra("B")).declare("A", "push")
    assert pending(play.choose("A", "Other actions", ["taunt"])).total == -2
    assert pending(play.choose("A", "Other actions", ["taunt", "attack"])).total == -3


def test_second_levels_and_limits():
    """SW-114, SW-120, SW-94, SW-117, SW-79, SW-112."""
    assert [flurry("flurry", "flurry", dice=dice) for dice in (2, 3)] == ["2d6", "3d6 −2"]
    assert withdrawal("evade", "evade") is None
    assert blind("blindsense", inches=7) == -4
    assert flies("qinggong", wuxia=False) == []
    assert strike("bonus-damage") == UNHURT
    assert [stats.running_die(extra("A", "fast", running_die=die)) for die in (6, 12)] == [8, 12]


def test_natural_armour_does_not_add_to_worn_and_attentive_stops_at_nothing():
    """SW-132."""
    fighter = extra("A", "natural-armour", "natural-armour", armour=armour("Leather", "Helm"))
    assert [stats.toughness(fighter, place) for place in ("torso", "head")] == [7, 8]
    assert struck("attentive", "attentive") == SHAKEN


def test_abilities_and_the_triangle_leave_a_shot_alone():
    """SW-74."""
    sheet = {"shooting": 6, "strength": 8, "weapons": [weapon("Bow")]}
    play = fight(extra("A", "attack", "damage", "focus-power", "accuracy", **sheet), cast("Inez"))
    assert attack(play, "A", 9, offer="shoot").total == 0
    assert (pending(play).dice, pending(play).total, pending(play).toughness) == ((6, 6, 6), 0, 6)


def test_one_type_of_each_family_in_a_round():
    """SW-77, SW-78, SW-132: the families are counted apart."""
    abilities = ("alacrity", "alacrity", "vengeance", "riposte", "riposte", "retaliation")
    play = fight(extra("A"), hero("B", *abilities)).declare("A", "attack")
    play.roll("B", "Free attack", 2, 2)
    play.roll("A", "Attack", 1)
    assert play.roll("B", "Free attack", 2, 2).total == 0
    refused = [play.refusals("B", f"free:{each}") for each in dict.fromkeys(abilities)]
    assert refused == [[], ["SW-77"], ["SW-78"], ["SW-78"]]


@pytest.mark.parametrize(
    ("shot", "faces", "toughness"),
    [("head", "=2", 6), ("none", "1 1", None), ("disarm", "=4", None)],
)
def test_unerring_loses_a_called_shot_and_saves_no_disaster(shot, faces, toughness):
    """SW-121."""
    play = fight(hero("A", "unerring", "attack"), ARMOURED).declare("A", "attack")
    play.choose("A", "Called shot", shot).roll("A", "Attack", faces)
    assert (None if play.run.done else pending(play).toughness) == toughness


@pytest.mark.parametrize(("shot", "toughness"), [("none", 5), ("leg", 6)])
def test_accuracy_adds_no_damage_and_yields_to_a_called_shot(shot, toughness):
    """SW-122."""
    play = fight(extra("A", "accuracy"), ARMOURED).declare("A", "attack")
    play.choose("A", "Called shot", shot).roll("A", "Attack", "=9")
    assert (pending(play).toughness, pending(play).total) == (toughness, 0)


def test_a_soak_undoes_vengeance_and_opportunist():
    """SW-123: Opportunist takes a foe whom anyone has Shaken."""
    play = fight([extra("A"), extra("A2", "opportunist")], hero("B", "vengeance"))
    adjacent(play, "A2", "B")
    attack(play, "A", 5)
    play.roll("A", "Damage", 9)
    assert play.choose("A2", "Opportunist", "decline").waiting_for == ("B", "Free attack")
    play.choose("A2", "Opportunist", "B").choose("B", "Soak", "soak").roll("B", "Soak roll", 4, 1)
    assert play.run.done


@pytest.mark.parametrize("die", [3, 4])
def test_evade_works_shaken_and_is_used_up_either_way(die):
    """SW-124."""
    play = harm(fight(extra("A", "evade"), extra("B", "alacrity")), "A", 5).declare("A", "close")
    play.roll("A", "Evasion", die)
    assert play.run.done is (die == 4)
    assert "Evade spent" in card_text(play, "A")
    assert "Alacrity spent" in card_text(play, "B")


def test_lunge_strikes_from_beyond_a_riposte():
    """SW-116, SW-38."""
    play = fight(extra("A", "lunge"), extra("B", "riposte", "alacrity"))
    play.declare("A", "attack").choose("A", "Stay at Reach from B", True).roll("A", "Attack", 1)
    assert play.run.done


def test_slippery_helps_against_any_confinement():
    """SW-119."""
    play = fight(extra("A", "slippery", "slippery"), extra("B")).declare("A", "something-else")
    play.choose("A", "Roll a trait", True).choose("A", "Escaping confinement", True)
    assert pending(play).total == 4


@pytest.mark.parametrize("player", [False, True])
def test_cleave_is_a_chip_when_nobody_has_said_who_is_in_reach(player):
    """SW-38, SW-83: a foe known to be too far is not offered."""
    play = fight(extra("A", "cleave").change(player=player), [extra(name) for name in "BCD"])
    apart(play, "A", "D", 3)
    attack(play, "A", 5, target="B")
    play.roll("A", "Damage", 9)
    assert play.run.done
    assert [each.label for each in play.question("A", "Cleave").options] == ["C", "Out of reach"]
    assert play.choose("A", "Cleave", "C").waiting_for == ("A", "Free attack")


def test_opportunist_is_a_chip_for_an_ally_whose_place_is_unknown():
    """SW-38, SW-102."""
    play = fight([extra("A"), extra("A2", "opportunist")], extra("B"))
    attack(play, "A", 5)
    play.roll("A", "Damage", 5)
    assert play.run.done
    assert play.choose("A2", "Opportunist", "B").roll("A2", "Free attack", 1).total == -2 + 1
