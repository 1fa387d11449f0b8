"""The special abilities that act, Berserk, and the Leadership Edges (SP-22)."""

import pytest

from tests.games.savage_worlds.helpers import (
    SHAKEN,
    TABLES,
    UNHURT,
    adjacent,
    attack,
    cast,
    deal,
    extra,
    fight,
    harm,
    health,
    hero,
    next_round,
    parry,
    table,
    weapon,
)
from tests.support.play import itemised
from tracker.engine.errors import BadInput
from tracker.engine.fight.actions import offers_of
from tracker.engine.state.modifiers import total
from tracker.engine.views.content_forms import row_named
from tracker.games.savage_worlds.rules import stats


def rows(*names):
    return [row_named(TABLES.powers, name) for name in names]


def at(name, modifier):
    (row,) = rows(name)
    return [row.change(outcomes=[row.outcomes[0].change(amount={"plus": modifier})])]


def use(play, name, power):
    play.apply()
    offers = offers_of(play.game, play.state, play.id(name))
    return play.declare(name, next(each.id for each in offers if each.label == power))


def effects(play, name):
    return [effect.label for effect in play[name].effects]


@pytest.mark.parametrize(
    ("name", "printed"),
    [("Ilsa", (2, "5")), ("Kade", (5, "6")), ("Skeleton", (5, "7")), ("Drake", (7, "17 (4)"))],
)
def test_the_starters_have_their_printed_parry_and_toughness(name, printed):
    assert (total(stats.parry(cast(name))), stats.toughness_text(cast(name))) == printed


def test_fear_is_free_once_and_tests_every_foe_at_its_modifier():
    play = fight(extra("Ghoul", powers=at("Causes Fear", -2)), [extra("B"), extra("C")])
    use(play, "Ghoul", "Causes Fear")
    assert play.roll("B", "Fear", "6+1").total == -2
    play.roll("C", "Fear", 5)
    play.roll("C", "Running", 1)
    assert (health(play, "B"), health(play, "C"), play.active) == (UNHURT, SHAKEN, "Ghoul")
    assert use(play, "Ghoul", "Causes Fear").refused


def troll(make=hero):
    monster = make("Troll", bennies=0, powers=rows("Fast Regeneration"))
    return fight(hero("A"), [monster, extra("Whelp")])


@pytest.mark.parametrize(("vigor", "left"), [(3, 3), (4, 2), (8, 1)])
def test_fast_regeneration_heals_one_and_a_raise_two(vigor, left):
    play = troll()
    play.set("Troll", wounds=3)
    play.next().roll("Troll", "Vigor", f"={vigor}")
    assert play["Troll"].condition.wounds == left


def test_fast_regeneration_is_not_rolled_without_a_wound():
    play = troll()
    play.set("Troll", shaken=True)
    assert play.next().waiting_for == ("Troll", "Unshake")


@pytest.mark.parametrize("weakness", [False, True])
def test_fast_regeneration_raises_the_fallen_unless_their_weakness_felled_them(weakness):
    play = harm(troll(extra), "Troll", 9).choose("Troll", "Wounded by its weakness", weakness)
    play.next().next().roll("Troll", "Vigor", 4)
    assert play["Troll"].out == weakness


def test_fast_regeneration_leaves_only_the_wounds_from_its_weakness():
    play = harm(troll(), "Troll", 9).choose("Troll", "Wounded by its weakness", True)
    harm(play, "Troll", 9).next().roll("Troll", "Vigor", "=8")
    assert play["Troll"].condition.wounds == 1


def test_breath_is_evaded_or_deals_2d10_and_may_ignite():  # SP-10, SP-12
    play = fight(cast("Drake"), [cast("Inez", bennies=0), cast("Mei", bennies=0)])
    use(play, "Drake", "Breath").choose("Drake", "Caught", ["Inez", "Mei"])
    assert play.roll("Inez", "Agility", 7, 1).total == -2
    play.roll("Mei", "Agility", 4, 3)
    assert play.roll("Drake", "Damage to Mei", 4, 5).dice == (10, 10)
    play.roll("Mei", "Catching fire", 6)
    assert (health(play, "Inez"), health(play, "Mei")) == (UNHURT, (1, True))
    assert effects(play, "Mei") == ["Fire"]


def bite(powers, *damage):
    """Shen has Parry 7 and Toughness 5."""
    snake = extra("Snake", fighting=8, weapons=[weapon("Claws")], powers=powers)
    play = fight(snake, [cast("Shen", bennies=0, styles=[], stances=[], edges=[]), extra("C")])
    adjacent(play, "Snake", "Shen")
    attack(play, "Snake", 7, target="Shen")
    play.roll("Snake", "Damage", *damage)
    return play


def test_sp_x08_a_lethal_bite_that_is_resisted():
    play = bite(at("Poison (lethal)", -2), 3, 2)
    assert play.roll("Shen", "Poison", "6+1", 2).total == -2
    assert (play["Shen"].condition.wounds, play["Shen"].condition.fatigue) == (1, 2)


def test_sp_x08_a_lethal_bite_that_is_not():
    play = bite(at("Poison (lethal)", -2), 3, 2)
    play.roll("Shen", "Poison", 3, 4)
    play.roll("Shen", "Duration", 3, 4)
    (dying,) = play["Shen"].effects
    assert (dying.label, dying.ends.count, health(play, "Shen")) == ("Dying of poison", 8, SHAKEN)


@pytest.mark.parametrize(
    ("kind", "effect"),
    [
        ("Poison (paralysing)", "Paralysed by poison"),
        ("Poison (knockout)", "Knocked out by poison, 7 minutes"),
    ],
)
def test_sp_13_the_other_poisons_ride_too(kind, effect):
    play = bite(rows(kind), 3, 2)
    play.roll("Shen", "Poison", 4, 3)
    play.roll("Shen", "Duration", 3, 4)
    assert effects(play, "Shen") == [effect]


@pytest.mark.parametrize("name", ["Poison (lethal)", "Paralysis"])
def test_a_rider_needs_a_hit_that_hurts(name):
    assert bite(rows(name), 2, 2).run.done


@pytest.mark.parametrize("vigor", [3, 4])
def test_paralysis_is_avoided_by_vigor_or_lasts_2d6_rounds(vigor):
    play = bite(rows("Paralysis"), 3, 2)
    play.roll("Shen", "Vigor", vigor, 2)
    if vigor < 4:
        play.roll("Snake", "How long Paralysed lasts", 2, 3)
    assert [each.ends.count for each in play["Shen"].effects] == [5] * (vigor < 4)
    assert play["Shen"].switched("helpless") == (vigor < 4)


@pytest.mark.parametrize(
    ("damage", "vigor", "after"), [((1, 1), 3, SHAKEN), ((1, 1), 4, UNHURT), ((3, 2), 3, SHAKEN)]
)
def test_stun_rides_on_any_hit_and_never_wounds(damage, vigor, after):
    play = bite(rows("Stunning touch"), *damage)
    play.roll("Shen", "Vigor", vigor, 2)
    assert health(play, "Shen") == after


def test_a_swarm_bites_all_adjacent_with_no_roll_where_the_armour_is_least():
    play = fight(extra("Rats", powers=rows("Swarm")), [cast("Bandit"), extra("B"), extra("Far")])
    adjacent(play, "Rats", "Bandit", "B")
    plan = use(play, "Rats", "Swarm").roll("Rats", "Damage to Bandit", 2, 3)
    play.roll("Rats", "Damage to B", 1, 1)
    assert (plan.dice, parry(play, "Rats")) == ((4, 4), 7)
    assert [health(play, each) for each in ("Bandit", "B", "Far")] == [SHAKEN, UNHURT, UNHURT]


def test_a_swarm_is_unhurt_by_blades_and_points():
    play = harm(fight(hero("A"), extra("Rats", powers=rows("Swarm"))), "Rats", 9)
    assert health(play, "Rats") == "out"
    assert health(play.choose("Rats", "A blade or a point", True), "Rats") == UNHURT


@pytest.mark.parametrize(("shooting", "pace", "stuck"), [(4, 4, False), (8, 6, True)])
def test_a_web_entangles(shooting, pace, stuck):
    play = fight(extra("Spider", shooting=10, powers=rows("Web")), extra("B"))
    adjacent(play, "Spider", "B")
    use(play, "Spider", "Web").roll("Spider", "Shooting", shooting)
    assert total(play["B"].bonuses("pace")) == pace - 6
    assert play["B"].switched("cannot-move") == stuck


def test_a_stomp_is_an_area_attack_for_strength_and_size():
    giant = extra("Giant", size=9, strength={"die": 12, "modifier": 3}, powers=rows("Stomp"))
    play = fight(giant, [extra("B"), extra("C")])
    adjacent(play, "Giant", "B", "C")
    use(play, "Giant", "Stomp").roll("Giant", "Fighting", 4)
    plan = play.roll("Giant", "Damage to B", 1)
    play.roll("Giant", "Damage to C", 1)
    assert (plan.dice, plan.total, health(play, "B"), health(play, "C")) == (
        (12,),
        12,
        "out",
        "out",
    )


def berserker(smarts):
    play = harm(fight(hero("A", bennies=0, powers=rows("Berserk")), extra("B")), "A", 9)
    play.roll("A", "Smarts", f"={smarts}")
    return play


def test_berserk_is_avoided_by_smarts():
    assert effects(berserker(4), "A") == []


def test_berserk_adds_2_and_costs_2_parry_and_ignores_wounds():
    play = berserker(3)
    play.set("A", shaken=False)
    adjacent(play, "A", "B")
    assert (parry(play, "A"), stats.toughness(play["A"])) == (3, 7)
    assert stats.trait_roll(play["A"], "strength").total == 2
    assert attack(play, "A", 3, 2).total == 2
    assert play.roll("A", "Damage", 1).total == 2


def test_the_berserk_do_not_roll_again_for_another_wound():
    play = harm(berserker(3), "A", 11)
    assert (play.run.done, play["A"].condition.wounds) == (True, 2)


def led(*edges):
    troops = [hero("Chief", bennies=0, powers=rows(*edges)), extra("X"), extra("Y"), hero("Peer")]
    play = fight(troops, extra("Foe"))
    for edge in edges:
        use(play, "Chief", edge)
    return play


@pytest.mark.parametrize(
    ("edges", "bonus"), [(["Command"], 1), (["Inspire"], 1), (["Command", "Inspire"], 2)]
)
def test_command_and_inspire_help_to_unshake(edges, bonus):
    play = led(*edges)
    assert play.active == "Chief"
    play.set("X", shaken=True)
    assert play.next().roll("X", "Unshake", 3).total == bonus


def test_fervor_adds_to_fighting_damage():
    play = led("Fervor").next()
    adjacent(play, "X", "Foe")
    attack(play, "X", 5)
    assert itemised(play.roll("X", "Damage", 1))["Fervor"] == 1


def toughness(play):
    return [stats.toughness(play[name]) for name in ("Chief", "X", "Y", "Peer")]


def test_hold_the_line_toughens_the_allied_extras_who_are_ticked_now():
    play = led("Hold the Line!")
    assert toughness(play) == [5, 6, 6, 5]
    use(play, "Chief", "Hold the Line!").choose("Chief", "Caught", ["Y"])
    assert toughness(play) == [5, 5, 6, 5]
    assert play.choose("Chief", "Caught", ["Y", "Peer"]).refused == "SP-22"


def test_leadership_ends_when_the_leader_falls():
    play = led("Hold the Line!")
    play.set("Chief", incapacitated=True)
    assert toughness(play) == [5, 5, 5, 5]


def test_natural_leader_is_a_reminder():
    assert not row_named(TABLES.features, "Natural Leader").is_played


def planned(battle, *cards):
    skills = [{"name": "Knowledge (Battle)", "die": 8}]
    chief = hero("Chief", bennies=0, skills=skills, powers=rows("Tactician"))
    play = table([chief, hero("Ally")], extra("Foe")).begin()
    deal(play, Chief="9S", Ally="2S", Foe="KS")
    assert play.roll("Chief", "Knowledge (Battle)", f"={battle}").sides == 8
    for card in cards:
        play.roll("Chief", "Card", card)
    return play


@pytest.mark.parametrize(("battle", "cards"), [(3, []), (4, ["AS"]), (8, ["AS", "AH"])])
def test_a_tactician_draws_a_card_for_the_success_and_each_raise(battle, cards):
    play = planned(battle, *cards)
    assert (play.active, [each.item for each in play["Chief"].effects]) == ("Foe", cards)


def test_a_tacticians_card_takes_the_place_of_an_allys():
    play = planned(4, "AS").declare("Chief", "give:AS")
    assert (play["Ally"].condition.card, play.active, effects(play, "Chief")) == ("AS", "Ally", [])
    assert play.next().active == "Foe"


def test_a_tacticians_card_stays_out_of_the_deck():
    with pytest.raises(BadInput, match="already out"):
        next_round(planned(4, "AS"), Foe="AS")
