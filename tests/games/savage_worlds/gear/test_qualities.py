"""What a weapon's or armour's qualities do. Unless stated, all have d6, Parry 5 and Toughness 5."""

import pytest

from tests.games.savage_worlds.helpers import (
    SHAKEN,
    TABLES,
    adjacent,
    apart,
    armour,
    attack,
    card_text,
    extra,
    fight,
    health,
    hero,
    parry,
    pending,
    weapon,
)
from tests.support.odds import about, figure
from tests.support.play import choose_action, itemised
from tracker.games.savage_worlds.game import GAME
from tracker.games.savage_worlds.model.facts import COVER
from tracker.games.savage_worlds.rules import wielding

SHIELD = TABLES.shields[0]


def edges(*names):
    return [each for each in TABLES.features if each.name in names]


def armed(*weapons, foe=None, **sheet):
    foe = foe or extra("B", weapons=[weapon("Mace")])
    return fight(extra("A", weapons=weapons, **{"shooting": 6, "throwing": 6, **sheet}), foe)


def total(play, offer="attack"):
    return pending(play.declare("A", offer)).total


def damage(play, offer="attack"):
    """The plan of the damage roll of a plain hit."""
    attack(play, "A", "=5", offer=offer)
    return pending(play)


def shots(play, name="A"):
    return play[name].condition.weapons[0].shots


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Axe", "Str+d6"),
        ("Mace", "Str+d6"),
        ("Club", "Str+d8"),
        ("Battle axe", "Str+d8"),
        ("Great axe", "Str+d10 · AP 1 · Parry −1 · two-handed"),
        ("Great sword", "Str+d10 · Parry −1 · two-handed"),
        ("Flail", "Str+d6 · ignores shields"),
        ("Katana", "Str+d6+2 · AP 2"),
        ("Maul", "Str+d8 · AP 2 on plate · Parry −1 · two-handed"),
        ("Warhammer", "Str+d6 · AP 1 on plate"),
        ("Halberd", "Str+d8 · Reach 1 · two-handed"),
        ("Pike", "Str+d8 · Reach 2 · two-handed"),
        ("Lance", "Str+d8 · AP 2 when charging · Reach 2"),
        ("Staff", "Str+d4 · Parry +1 · Reach 1 · two-handed"),
        ("Small improvised weapon", "Str+d4 · 3/6/12 · improvised"),
        ("Medium improvised weapon", "Str+d6 · 2/4/8 · improvised"),
        ("Large improvised weapon", "Str+d8 · 1/2/4 · improvised"),
        ("Sling", "Str+d4 · 4/8/16"),
        ("Longbow", "2d6 · 15/30/60 · min Str d8"),
        ("Crossbow", "2d6 · AP 2 · 15/30/60 · holds 1 · min Str d6"),
        ("Flintlock pistol", "2d6+1 · 5/10/20 · holds 1 · pistol"),
        ("Musket", "2d8 · 10/20/40 · holds 1 · min Str d6"),
        ("Revolver", "2d6+1 · AP 1 · 12/24/48 · holds 6 · pistol"),
        ("Pistol", "2d6 · AP 1 · 12/24/48 · holds 17 · pistol · semi-automatic"),
        ("Shotgun", "1–3d6 · 12/24/48 · holds 6 · shotgun"),
        ("Rifle", "2d8 · AP 2 · 24/48/96 · holds 5 · min Str d6"),
        ("Assault rifle", "2d8 · AP 2 · 24/48/96 · RoF 3 · holds 30 · semi-automatic"),
        ("Sniper rifle", "2d10 · AP 4 · 50/100/200 · min Str d8 · Heavy"),
        ("Machine gun", "2d8+1 · AP 2 · 30/60/120 · RoF 3 · min Str d8"),
    ],
)
def test_the_table_of_weapons(name, text):
    assert weapon(name).text == text


@pytest.mark.parametrize(
    ("name", "number", "toughness"),
    [("Small shield", 6, 5), ("Shield", 6, 7), ("Large shield", 7, 7)],
)
def test_a_shield_adds_to_parry_and_to_armour_against_a_shot(name, number, toughness):
    foe = extra("B", shield=next(each for each in TABLES.shields if each.name == name))
    play = armed(weapon("Bow"), foe=foe)
    assert (parry(play, "B"), damage(play, "shoot").toughness) == (number, toughness)


def test_claws_are_ready_armed_uncapped_and_never_dropped():
    """SW-12, SW-15, SW-30."""
    play = armed(weapon("Claws", "stowed", die=8), weapon("Bite", "dropped"))
    assert "Claws Str+d8 · Bite Str+d6" in card_text(play, "A")
    play.declare("A", "attack").choose("A", "Other actions", ["second-attack"])
    assert play.question("A", "Second attack: weapon").value == "weapon-1"
    assert play.roll("A", "Attack", "=5").total == -2
    assert play.roll("A", "Damage", "=0").dice == (6, 8)
    assert play.roll("A", "Second attack", 1).total == -2
    assert attack(play, "B", "=5", offer="disarm").total == -2
    play.roll("B", "Damage", "=4")
    assert play.run.done
    assert wielding.is_armed(play["A"])


@pytest.mark.parametrize(
    ("more", "shield", "to_hit", "own_parry", "reach"),
    [((), None, 0, 6, 1), ((), SHIELD, -4, 6, 0), ((weapon("Knife", "off"),), None, -4, 5, 0)],
)
def test_a_two_handed_weapon_in_one_hand(more, shield, to_hit, own_parry, reach):
    """SP-16."""
    play = armed(weapon("Staff"), *more, shield=shield)
    assert wielding.reach(play["A"], wielding.held(play["A"])[0]) == reach
    assert (parry(play, "A"), total(play)) == (own_parry, to_hit)


def test_drawing_a_two_handed_weapon_takes_both_hands():
    """SP-16, SW-11."""
    play = armed(weapon("Knife", "off"), weapon("Staff", "stowed"))
    play.declare("A", "attack").choose("A", "Weapon", "Staff")
    assert pending(play).total == -2
    assert [each.weapon.name for each in wielding.melee_weapons(play["A"])] == ["Staff"]


@pytest.mark.parametrize(("known", "by"), [((), -1), (("Improvisational Fighter",), 0)])
def test_an_improvised_weapon(known, by):
    """SP-17."""
    play = armed(weapon("Medium improvised weapon"), features=edges(*known))
    assert (parry(play, "A"), total(play)) == (5 + by, by)


@pytest.mark.parametrize(("name", "to_hit"), [("Mace", 0), ("Short sword", -1)])
def test_a_non_lethal_blow_knocks_out_with_no_vigor_roll(name, to_hit):
    """SP-18."""
    play = armed(weapon(name), foe=hero("B", bennies=0, weapons=[weapon("Mace")]))
    play.declare("A", "attack")
    assert play.question("A", "Non-lethal").advanced
    assert play.choose("A", "Non-lethal", True).roll("A", "Attack", "=5").total == to_hit
    play.roll("A", "Damage", "=21")
    play.roll("B", "Hours", 3)
    now = play["B"].condition
    assert play.run.done
    assert (now.incapacitated, now.injuries) == (True, ("Knocked out for 3 hours",))


@pytest.mark.parametrize(("name", "number"), [("Mace", 6), ("Flail", 5)])
def test_a_flail_ignores_a_shield(name, number):
    play = armed(weapon(name), foe=extra("B", shield=SHIELD))
    assert pending(play.declare("A", "attack")).marks[0].number == number


@pytest.mark.parametrize(("is_plate", "toughness"), [(False, 8), (True, 7)])
def test_a_warhammer_pierces_only_plate(is_plate, toughness):
    """SW-15."""
    play = armed(weapon("Warhammer"), foe=extra("B", armour=armour("Plate")))
    damage(play)
    assert pending(play.choose("A", "Strikes plate", is_plate)).toughness == toughness


def test_nobody_asks_whether_a_bare_foe_wears_plate():
    play = armed(weapon("Warhammer"))
    damage(play)
    assert not play.asked("A", "Strikes plate")


@pytest.mark.parametrize(
    ("name", "called", "toughness"),
    [
        ("Rifle", "none", 9),
        ("Sniper rifle", "none", 9),
        ("Crossbow", "none", 5),
        ("Rifle", "leg", 5),
    ],
)
def test_kevlar_is_better_against_bullets(name, called, toughness):
    play = armed(weapon(name), foe=extra("B", armour=armour("Kevlar vest")))
    play.declare("A", "shoot").choose("A", "Called shot", called).roll("A", "Attack", "=5")
    assert pending(play).toughness == toughness


@pytest.mark.parametrize(("name", "result"), [("Rifle", (0, False)), ("Sniper rifle", SHAKEN)])
def test_only_a_heavy_weapon_hurts_heavy_armor(name, result):
    """SP-21."""
    hull = {"name": "Hull", "switches": [{"switch": "hurt-only", "when": "heavy"}]}
    play = armed(weapon(name), foe=extra("B", features=[hull]))
    damage(play, "shoot")
    play.roll("A", "Damage", "=6")
    assert health(play, "B") == result


@pytest.mark.parametrize(("strength", "to_hit"), [(4, -2), (6, -1), (8, 0), (10, 0)])
def test_minimum_strength(strength, to_hit):
    """SA-32."""
    play = armed(weapon("Longbow"), strength=strength)
    assert play.offer("A", "shoot").detail_text == ("d6", "d6 −1", "d6 −2")[-to_hit]
    assert total(play, "shoot") == to_hit


def test_a_sling_is_thrown_with_strength_and_stays_in_hand():
    """SW-15."""
    play = armed(weapon("Sling"), throwing=10, strength=8)
    assert attack(play, "A", "=5", offer="shoot").sides == 10
    assert pending(play).dice == (8, 4)
    assert wielding.held(play["A"])


@pytest.mark.parametrize(("inches", "to_hit", "dice"), [(12, 2, 3), (24, 0, 2), (48, -2, 1)])
def test_a_shotgun_spreads(inches, to_hit, dice):
    """SA-29."""
    play = armed(weapon("Shotgun"))
    apart(play, "A", "B", inches)
    assert attack(play, "A", "=5", offer="shoot").total == to_hit
    assert pending(play).dice == (6,) * dice


def test_the_odds_of_a_shotgun_at_long_range():
    """SA-29: a 6 hits, with a raise from 10; one d6 reaches 5 a third of the time, and two 5/6."""
    play = armed(weapon("Shotgun"))
    apart(play, "A", "B", 48)
    assert figure(play.declare("A", "shoot"), "Shakes") == about(1 / 12 / 3 + 1 / 12 * 5 / 6)


@pytest.mark.parametrize(
    ("name", "chip", "to_hit", "added", "left"),
    [("Shotgun", "Both barrels", 2, 4, 4), ("Pistol", "Double Tap", 1, 1, 15)],
)
def test_two_shots_at_once(name, chip, to_hit, added, left):
    """SA-29, and Double Tap with no Edge."""
    play = armed(weapon(name)).declare("A", "shoot").choose("A", chip, True)
    assert play.roll("A", "Attack", "=5").total == to_hit
    assert (pending(play).total, shots(play)) == (added, left)
    play = armed(weapon(name, shots=1)).declare("A", "shoot").choose("A", chip, True)
    assert "Needs 2 shots" in play.run.refusal.reason


def test_there_is_no_double_tap_in_automatic_fire():
    play = armed(weapon("Assault rifle")).declare("A", "shoot")
    assert play.asked("A", "Double Tap")
    assert not play.choose("A", "Dice", "2").asked("A", "Double Tap")


def test_rock_and_roll():
    """SW-131."""
    play = armed(weapon("Assault rifle"), features=edges("Rock and Roll!")).declare("A", "shoot")
    assert not play.asked("A", "Unmoved")
    assert pending(play.choose("A", "Dice", "3")).total == -2
    assert pending(play.choose("A", "Unmoved", True)).total == 0


def test_marksman():
    """SW-13."""
    play = armed(weapon("Bow"), features=edges("Marksman"))
    assert total(play, "shoot") == 0
    assert pending(play.choose("A", "Unmoved, and one die", True)).total == 2


@pytest.mark.parametrize(("known", "to_hit"), [((), -2), (("Quick Draw",), 0)])
def test_quick_draw(known, to_hit):
    """SW-11."""
    play = armed(weapon("Bow", "stowed"), features=edges(*known))
    assert total(play, "shoot") == to_hit
    play.cancel()
    play.declare("A", "attack").choose("A", "Other actions", ["draw"])
    assert pending(play).total == to_hit
    play.cancel()
    play.declare("A", "draw")
    assert (play.active == "A" and not play.refusals("A", "shoot")) == bool(known)


def suppress(*foes, **fields):
    return fight(extra("A", shooting=8, weapons=[weapon("Submachine gun", **fields)]), list(foes))


def test_suppressive_fire():
    """SP-20: one holds, one is Shaken, one is saved by cover, and one is hit and only Shaken."""
    play = suppress(*map(extra, "BCDE"))
    play.set_fact(COVER, "medium", "D")
    play.declare("A", "suppress").choose("A", "Caught", list("BCDE"))
    assert itemised(play.roll("A", "Suppressive fire", 6))["Suppressive fire"] == -2
    for name, face in zip("BCDE", (4, 3, 2, 1), strict=True):
        play.roll(name, "Spirit", face)
    assert play.roll("A", "Damage", 2, 3).dice == (6, 6)
    assert [health(play, name) == SHAKEN for name in "BCDE"] == [False, True, False, True]
    assert shots(play) == 15


def test_the_odds_of_suppressive_fire():
    """SP-20: a d8 reaches 6 three times in eight, and a d6 misses 4 half the time."""
    play = suppress(extra("B")).declare("A", "suppress")
    assert (figure(play, "Hits"), figure(play, "Shakes")) == (about(3 / 8), about(3 / 16))


@pytest.mark.parametrize(("name", "held"), [("Pistol", 3), ("Shotgun", 3), ("Pistol", 1)])
def test_automatic_play_fires_two_shots_while_it_has_them(name, held):
    play = armed(weapon(name, shots=held))
    play.start(choose_action(GAME, play.state))
    assert shots(play) == max(held - 2, 0)


def test_suppressive_fire_that_misses_or_lacks_the_shots():
    """SP-20."""
    play = suppress(extra("B")).declare("A", "suppress")
    play.roll("A", "Suppressive fire", 5)
    assert (play.run.done, shots(play)) == (True, 15)
    assert suppress(extra("B"), shots=14).declare("A", "suppress").refused == "SP-20"
    play = suppress(extra("B"))
    adjacent(play, "A", "B")
    assert play.declare("A", "suppress").refused == "SW-13"


def test_paper_counts_a_weapon_s_qualities():
    """SA-29, SA-32, SP-16."""
    play = armed(weapon("Staff"), weapon("Shotgun", "stowed", min_strength=8), shield=SHIELD)
    gear = GAME.views.printed_sheet(play.state, play["A"]).sections[0].lines
    assert [line.figure for line in gear[1:3]] == ["d6 −4, damage d6+d4", "d6 +1, damage 3d6"]
