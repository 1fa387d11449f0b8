"""Fighting attacks, free attacks and the Edges and school abilities that change them."""

import pytest

from tests.games.savage_worlds.adventure.table import BLANK, cast, fight, give, states
from tests.games.savage_worlds.helpers import (
    SHAKEN,
    UNHURT,
    adjacent,
    against,
    apart,
    card_text,
    extra,
    health,
    hero,
    next_round,
    parry,
    pending,
    weapon,
)
from tests.support.odds import about, figure
from tests.support.play import itemised
from tracker.engine.fight.actions import offers_of
from tracker.engine.state.modifiers import total
from tracker.games.savage_worlds.game import GAME
from tracker.games.savage_worlds.model.facts import LIGHT
from tracker.games.savage_worlds.model.gear import Armour, Shield
from tracker.games.savage_worlds.rules import stats, wielding

KNIFE, OFF_KNIFE = weapon("Knife"), weapon("Knife", "off")


def armed(name, *abilities, **sheet):
    return extra(name, *abilities, **{"weapons": [KNIFE], **sheet})


def mob(count):
    return [armed(f"B{n}") for n in range(1, count + 1)]


def names(fighters):
    return [each.name for each in fighters]


def duel(own=None, foe=None, **settings):
    play = fight(own or armed("A"), foe or armed("B"), **settings)
    adjacent(play, "A", "B")
    return play


def test_x05_gang_up_and_wild_attack():
    """SA-X05, SA-18, SA-20, SA-37."""
    foes = [cast("Bandit", f"B{n}") for n in range(1, 6)]
    play = fight(foes, [cast("Oru"), cast("Bao")])
    adjacent(play, "Oru", "Bao", *names(foes))
    adjacent(play, "Bao", "B2")
    plan = play.declare("B1", "wild-attack", "Oru").roll("B1", "Attack", 5)
    assert (itemised(plan)["Gang Up"], itemised(plan)["Block"], plan.total) == (3, -1, 4)
    play.roll("B1", "Damage", 2, 2)
    assert (health(play, "Oru"), parry(play, "B1")) == (SHAKEN, 5)
    assert states(play, "B1") == {"Vulnerable"}


def test_allies_cancel_before_the_cap_and_the_stunned_do_not_count():
    """SA-18, SA-46: Attentive adds to Block."""
    foes = mob(7)
    play = fight(foes, armed("A", "attentive", edges=["block"]))
    adjacent(play, "A", *names(foes))
    give(play, "B7", "stunned")
    play.declare("B1", "attack")
    assert play.question("B1", "Others adjacent").value == 5
    assert [pending(play.choose("B1", "Allies beside A", n)).total for n in (1, 2)] == [2, 1]


@pytest.mark.parametrize(
    ("foe", "bonus"),
    [
        ({}, 1),
        ({"weapons": [KNIFE, OFF_KNIFE]}, 0),
        ({"shield": Shield(name="Shield")}, 0),
        ({"weapons": [weapon("Claws")]}, 0),
    ],
)
def test_two_weapons(foe, bonus):
    """SA-19."""
    play = duel(armed("A", weapons=[KNIFE, OFF_KNIFE]), armed("B", **foe))
    assert pending(play.declare("A", "attack")).total == bonus


def test_neither_unarmed_nor_vulnerable_adds_to_the_drop():
    """SA-19."""
    play = duel(foe=extra("B"))
    give(play, "B", "vulnerable")
    assert pending(play.declare("A", "attack")).total == 4
    assert itemised(pending(play.choose("A", "The Drop", True)))["The Drop"] == pending(play).total


def test_desperate_attack():
    """SA-20."""
    play = duel().declare("A", "desperate-attack").choose("A", "Desperate Attack", "4")
    assert (play.roll("A", "Attack", 2).total, pending(play).total) == (4, -4)
    assert (play.choose("A", "Wild Attack", True).refused, states(play, "A")) == ("SA-20", set())


def test_defend_is_4_and_what_the_edition_lacks_is_not_offered():
    """SA-21."""
    play = duel()
    offered = {each.id for each in offers_of(GAME, play.state, play.id("A"))}
    assert not offered & {"rapid", "full-defense", "agility-trick", "taunt", "intimidation"}
    assert parry(play.declare("A", "defend"), "A") == 9


@pytest.mark.parametrize(
    ("shot", "vigor", "left"), [("none", 4, SHAKEN), ("none", 3, "out"), ("head", 5, "out")]
)
def test_the_drop_may_knock_out(shot, vigor, left):
    """SA-22."""
    play = duel(foe=hero("B", bennies=0)).declare("A", "attack").choose("A", "The Drop", True)
    play.choose("A", "Called shot", shot).roll("A", "Attack", "=5")
    play.roll("A", "Damage", "=5")
    play.roll("B", "Knockout", vigor, 2)
    assert (health(play, "B"), play.run.done) == (left, True)


def test_the_odds_count_the_knockout():
    """SA-22, An Extra who is Shaken fails a d6 Vigor roll half the time."""
    play = duel().declare("A", "attack").choose("A", "The Drop", True)
    shakes, wounds = figure(play, "Shakes"), figure(play, "Wounds")
    assert shakes > wounds
    assert figure(play, "Drops") == about(wounds + (shakes - wounds) / 2)


@pytest.mark.parametrize(
    ("shot", "penalty", "added", "toughness"),
    [("hand", -4, 0, 6), ("face", -5, 4, 5), ("head", -4, 4, 8), ("gap", -6, 0, 5)],
)
def test_called_shots(shot, penalty, added, toughness):
    """SA-23."""
    play = duel(foe=armed("B", armour=[Armour(name="Harness", head=3, arms=1, torso=2)]))
    plan = play.declare("A", "attack").choose("A", "Called shot", shot).roll("A", "Attack", "=5")
    assert (plan.total, pending(play).total, pending(play).toughness) == (penalty, added, toughness)


@pytest.mark.parametrize(("shot", "penalty"), [("disarm", -2), ("disarm-hand", -4)])
def test_a_disarm_that_hurts_calls_for_strength(shot, penalty):
    """SA-24."""
    play = duel().declare("A", "disarm").choose("A", "Called shot", shot)
    assert play.roll("A", "Attack", "=5").total == penalty
    play.roll("A", "Damage", "=5")
    grip = play.roll("B", "Grip", 5)
    assert (grip.total, against(grip), wielding.held(play["B"])) == (penalty, [4], [])


def test_a_harmless_disarm_does_nothing():
    """SA-24."""
    play = duel().declare("A", "disarm")
    play.roll("A", "Attack", "=5")
    play.roll("A", "Damage", "=4")
    assert (play.run.done, len(wielding.held(play["B"]))) == (True, 1)


@pytest.mark.parametrize(
    ("size", "scale"),
    [(-4, -6), (-3, -4), (-2, -2), (-1, 0), (3, 0), (4, 2), (7, 2), (8, 4), (11, 4), (12, 6)],
)
def test_scale(size, scale):
    """SA-31."""
    play = duel(foe=armed("B", size=size)).declare("A", "attack")
    reach = wielding.reach(play["B"], wielding.held(play["B"])[0])
    assert (pending(play).total, reach) == (scale, max(scale // 2, 0))


def wearing(*pieces, **sheet):
    worn = [each for each in BLANK.tables.armour if each.name in pieces]
    return GAME.setup.fresh(BLANK, extra("A", armour=worn, **sheet))


@pytest.mark.parametrize(
    ("pieces", "sheet", "penalty"),
    [
        (["Plate"], {}, -2),
        (["Plate"], {"edges": ["brawny"]}, -1),
        (["Plate", "Helm"], {"shield": Shield(name="Wall", min_strength=8)}, -4),
        (["Chain", "Leather"], {"strength": 8}, -1),
        (["Chain", "Helm"], {"strength": 8}, 0),
    ],
)
def test_heavy_gear_hinders_pace_agility_and_its_skills(pieces, sheet, penalty):
    """SA-32, SA-33: the heavier of two layers needs a size more."""
    fighter = wearing(*pieces, **sheet)
    rolled = [stats.trait_roll(fighter, each).total for each in ("agility", "fighting", "vigor")]
    assert (stats.pace(fighter) - 6, rolled) == (penalty, [penalty, penalty, 0])


def test_a_second_layer_adds_half_and_natural_armour_is_none():
    """SA-33, SA-46."""
    assert total(stats.armour(wearing("Plate", "Chain", "Leather"))) == 4 + 1
    hide = extra("A", "natural-armour", "natural-armour", armour=wearing("Leather").sheet.armour)
    assert total(stats.armour(GAME.setup.fresh(BLANK, hide))) == 2


@pytest.mark.parametrize(("edge", "bonus"), [("martial-artist", 1), ("improved-martial-artist", 2)])
def test_martial_artist_adds_only_unarmed(edge, bonus):
    """SA-37."""
    play = duel(armed("A", edges=[edge])).declare("A", "attack")
    assert (pending(play).total, pending(play.choose("A", "Weapon", "Off fist")).total) == (
        0,
        bonus - 2,
    )


@pytest.mark.parametrize(
    ("edge", "held", "dice", "penalty"),
    [
        ("frenzy", "Knife", 2, 0),
        ("improved-frenzy", "Knife", 3, 0),
        ("sweep", "Knife", 1, -2),
        ("improved-sweep", "Knife", 1, -2),
        ("sweep", "Staff", 1, 0),
    ],
)
def test_frenzy_and_sweep(edge, held, dice, penalty):
    """SA-37."""
    play = duel(armed("A", edges=[edge], weapons=[weapon(held)]))
    plan = pending(play.declare("A", edge.removeprefix("improved-")))
    assert (plan.count, plan.total) == (dice, penalty)


@pytest.mark.parametrize(("edge", "caught"), [("sweep", 3), ("improved-sweep", 2)])
def test_a_sweep_takes_in_reach_and_the_improved_spares_friends(edge, caught):
    """SA-37."""
    play = fight([armed("A", edges=[edge], weapons=[weapon("Spear")]), armed("C")], mob(3))
    adjacent(play, "A", "B1", "C")
    apart(play, "A", "B2", 1)
    assert len(pending(play.declare("A", "sweep", "B1")).marks) == caught


def test_first_strike_meets_a_foe_who_enters_reach_once():
    """SA-37."""
    play = fight(armed("A"), armed("B", edges=["improved-first-strike"], weapons=[weapon("Spear")]))
    apart(play, "A", "B", 4)
    play.declare("A", "close").choose("A", "Inches", 3).roll("B", "Free attack", 2)
    assert play.declare("A", "close").run.done
    assert "First Strike, 2 left" in card_text(play, "B")


@pytest.mark.parametrize(
    ("foe", "rebalanced", "penalties"),
    [
        (armed("A", edges=["counterattack"]), False, [0]),
        (armed("A", edges=["improved-counterattack"]), False, [0, 0, 0]),
        (armed("A", "riposte"), False, [-2]),
        (armed("A", "riposte", "riposte"), False, [0]),
        (armed("A", "riposte"), True, [0]),
        (armed("A", "riposte", "riposte"), True, [0, 0, 0]),
    ],
)
def test_answers_to_four_misses(foe, rebalanced, penalties):
    """SA-41, SA-37."""
    foes, found = mob(4), []
    play = fight(foes, foe, rebalanced_schools=rebalanced)
    for name in names(foes):
        play.declare(name, "attack").roll(name, "Attack", "=1")
        if play.run.pending:
            found.append(play.roll("A", "Free attack", "=1").total)
    assert found == penalties


def free_attacks_on(leaver, count, **settings):
    foes, made = mob(count), 0
    play = fight(leaver, foes, **settings)
    adjacent(play, leaver.name, *names(foes))
    play.declare(leaver.name, "withdraw")
    while play.waiting_for:
        play.roll(play.waiting_for[0], "Free attack", "=1")
        made += 1
    return made


@pytest.mark.parametrize(
    ("leaver", "count", "made"),
    [
        (cast("Student"), 2, 1),
        (armed("A", "evade", "evade"), 4, 1),
        (armed("A", edges=["extraction"]), 4, 3),
        (armed("A", edges=["improved-extraction"]), 4, 1),
    ],
)
def test_x10_evade_and_extraction_need_no_roll(leaver, count, made):
    """SA-X10, SA-42, SA-37."""
    assert free_attacks_on(leaver, count, rebalanced_schools=True) == made


def test_evade_keeps_its_roll_unless_rebalanced():
    """SA-42."""
    assert duel(armed("A", "evade")).declare("A", "withdraw").waiting_for == ("A", "Evasion")


@pytest.mark.parametrize(
    ("level", "rebalanced", "penalties"),
    [(1, False, [-1, -3]), (1, True, [0, -2]), (2, True, [0, 0])],
)
def test_flurry(level, rebalanced, penalties):
    """SA-40."""
    play = duel(armed("A", *["flurry"] * level), rebalanced_schools=rebalanced)
    play.declare("A", "flurry")
    assert [pending(play.choose("A", "Dice", dice)).total for dice in (2, 3)] == penalties


@pytest.mark.parametrize(("edges", "figure"), [([], 6), (["ambidextrous"], 7)])
def test_only_the_ambidextrous_parry_with_both(edges, figure):
    """SA-37, SA-9."""
    rapiers = [weapon("Rapier"), weapon("Rapier", "off")]
    assert parry(duel(armed("A", weapons=rapiers, edges=edges)), "A") == figure


def test_two_fisted_frees_one_attack():
    """SA-37."""
    play = duel(armed("A", weapons=[KNIFE, OFF_KNIFE], edges=["two-fisted"])).declare("A", "attack")
    play.choose("A", "Other actions", ["second-attack", "third-attack"])
    assert (
        itemised(pending(play))["Multi-action penalty"] + itemised(pending(play))["Two-Fisted"]
        == -2
    )


def test_brawny_is_size_and_the_same_sheet_is_deluxes_too():
    """SA-37."""
    assert stats.toughness(cast("Wrestler")) == 7
    large = armed("B", size=3, edges=["brawny"])
    assert pending(duel(foe=large).declare("A", "attack")).total == 2
    assert stats.toughness(large) == 9


@pytest.mark.parametrize("state", ["stunned", "bound"])
def test_the_stunned_and_bound_have_no_free_attack_or_evade(state):
    """SA-44."""
    play = duel(foe=armed("B", "vengeance", "evade"))
    give(play, "B", state)
    assert play.refusals("B", "free:vengeance") != []
    assert play.declare("A", "free:withdrawal").waiting_for == ("A", "Free attack")


def test_the_stunned_keep_their_style_and_tenacious_helps_them():
    """SA-44."""
    play = fight([extra("B"), cast("Oru")], cast("Bao"))
    give(play, "Oru", "stunned")
    give(play, "Bao", "stunned")
    assert itemised(pending(play.next()))["Tenacious"] == 1
    play.roll("Oru", pending(play).what, "=2")
    play.next().roll("Bao", pending(play).what, "=2")
    assert [play.refusals("Bao", id) for id in ("stance:0", "style:none")] == [["SA-44"]] * 2
    assert play["Bao"].condition.style == 0


def test_reroll_trait_adds_nothing_to_damage_and_triggers_wait_for_it():
    """SA-45."""
    own = hero("A", "reroll-trait", weapons=[KNIFE])
    play = duel(own, armed("B", "retaliation")).declare("A", "attack")
    play.roll("A", "Attack", 5, 2)
    play.roll("A", "Damage", 1, 1)
    assert play.waiting_for == ("B", "Free attack")
    assert play.choose("A", "Reroll Damage", "reroll").roll("A", "Damage again", 3, 3).total == 0
    assert (health(play, "B"), play.run.done) == (SHAKEN, True)


def test_blindsense_stops_at_2_and_unerring_fails_on_a_critical_failure():
    """SA-46."""
    play = duel(hero("A", "blindsense", "unerring", fighting={"die": 6, "modifier": 4}))
    play.set_fact(LIGHT, "dark")
    assert play.declare("A", "attack").roll("A", "Attack", 1, 1).total == 2
    assert (health(play, "B"), play.run.done) == (UNHURT, True)
    next_round(play, "A").declare("A", "attack").roll("A", "Attack", 2, 1)
    assert pending(play).halved
