"""The deal, Jokers, Holds, surprise and the order of a turn."""

import pytest

from tests.games.savage_worlds.helpers import (
    SHAKEN,
    UNHURT,
    attack,
    bandits,
    build,
    cast,
    control,
    deal,
    extra,
    fight,
    harm,
    health,
    hero,
    next_round,
    style,
    table,
    weapon,
)
from tests.support.play import Play
from tracker.engine.display.card_view import timeline_of
from tracker.engine.state.moves import NOBODY
from tracker.games.savage_worlds.game import GAME
from tracker.games.savage_worlds.house.levels import active_style, levels


def never(fighter, reaction="act-now"):
    return fighter.change(orders={reaction: "never"})


def test_used_cards_stay_out_until_a_reshuffle():
    """SW-2."""
    play = next_round(fight(extra("A"), extra("B")))
    assert timeline_of(GAME, play.state).note == "50 cards in the deck"
    assert timeline_of(GAME, control(play, "reshuffle").state).note == "52 cards in the deck"


def test_the_app_deals_nobody_the_same_card_and_a_crowd_still_gets_cards():
    """SW-1."""
    play = Play(
        GAME, [extra(f"A{n}") for n in range(30)], [extra(f"B{n}") for n in range(30)]
    ).begin()
    cards = [fighter.condition.card for fighter in play.state.combatants]
    assert len(set(cards[:54])) == 54
    assert all(cards)


def test_switching_to_a_real_deck_retypes_the_round():
    """SW-3: the red Joker lists first."""
    play = Play(GAME, extra("A"), extra("B")).begin()
    deal(control(play, "deck"), A="black joker", B="red joker")
    assert play.active == "B"
    assert play.next().active == "A"
    assert play.next().run.pending.throws[0].by_hand


def test_a_group_draws_with_what_all_its_members_have():
    """SW-3, SW-45."""

    def draws(*edges):
        members = [extra(f"A{n}", group="G", edges=each) for n, each in enumerate(edges)]
        return table(members, extra("B")).begin().question("A0", "Card").plan.total

    assert draws(["level-headed"], []) == 1
    assert draws(["improved-level-headed"], ["level-headed"]) == 2
    assert draws(["improved-level-headed"]) == 3


def test_a_newcomer_shares_the_groups_card_or_draws_one():
    play = fight(extra("A"), bandits(1))
    assert play.add(cast("Bandit", "Late"), side=2)["Late"].condition.card == "AH"
    play.add(hero("New")).roll("New", "Card", "2C")
    assert [play.active, *(play.next().active for _ in range(3))] == [
        "A",
        "Bandit 1",
        "Late",
        "New",
    ]


def test_a_joker_cuts_in_without_a_roll_and_adds_two():
    """SW-2, SW-6: its turn starts when it is used."""
    play = fight(never(extra("A")), extra("B"), cards={"A": "joker"})
    assert (play.active, play["A"].turns) == ("B", 0)
    assert play.start(play.face("A").cut_in.move).active == "A"
    assert attack(play, "A", 3).total == 2
    assert play.roll("A", "Damage", 1).total == 2
    assert (play.active, play["B"].turns) == ("B", 1)


def test_an_unused_joker_becomes_a_hold():
    """SW-3, SW-4: no new card, and no +2."""
    play = next_round(fight(never(extra("A")), extra("B"), cards={"A": "joker"}))
    assert (play["A"].condition.hold, play["A"].condition.card) == (True, None)
    play.declare("A", "go").choose("A", "Interrupt", False)
    assert (attack(play, "A", 1).total, play["A"].turns) == (0, 1)


def test_a_player_with_a_joker_is_asked():
    play = deal(table(extra("A").change(player=True), extra("B")).begin(), A="joker")
    assert play.waiting_for == ("A", "Use a Joker or Hold")
    assert play.choose("A", "Use a Joker or Hold", "Wait").active == "B"


def interrupt(own, theirs, **sheet):
    play = fight(extra("A"), [extra("B", **sheet), extra("C")])
    play.declare("A", "hold").declare("A", "go")
    play.roll("A", "Agility", own)
    play.roll("B", "Agility", theirs)
    return play


@pytest.mark.parametrize(("own", "order"), [(5, "ABC"), (2, "BAC")])
def test_the_winner_of_an_interruption_goes_first(own, order):
    """SW-4, SW-6: neither turn starts twice."""
    play = interrupt(own, 3)
    assert play.active + play.next().active + play.next().active == order
    assert [fighter.turns for fighter in play.state.combatants] == [1, 1, 1]


def test_after_a_tie_both_blows_land():
    """SW-4."""
    play = interrupt(3, 3)
    attack(play, "A", 5, target="B")
    play.roll("A", "Damage", 9)
    assert (play.active, health(play, "B")) == ("B", UNHURT)
    attack(play, "B", 5)
    play.roll("B", "Damage", 5)
    assert (health(play, "A"), health(play, "B")) == (SHAKEN, "out")


def test_a_holder_has_a_last_call_and_may_hold_on():
    play = fight(extra("A"), extra("B")).declare("A", "hold").next()
    assert (play.active, play.state.round) == ("A", 1)
    play = next_round(play.declare("A", "hold"))
    assert (play.active, play["A"].condition.hold, play["A"].condition.card) == ("B", True, None)


def test_the_shaken_cannot_hold_and_a_soak_saves_a_hold():
    """SW-4."""
    play = fight(hero("A"), extra("B")).declare("A", "hold")
    assert not harm(play, "A", 9)["A"].condition.hold
    play.choose("A", "Soak", "soak").roll("A", "Soak roll", 4, 1)
    assert play["A"].condition.hold
    play.set("B", shaken=True)
    assert play.refusals("B", "hold") == ["SW-17"]


def test_a_victim_who_notices_is_dealt_in_after_the_ambusher():
    """SW-5."""
    play = table([cast("Mei"), cast("Bao")], extra("B"), squared_off=True)
    control(play, "ambush").choose(NOBODY, "Ambushers", "Side 2").begin().roll(
        "Mei", "Notice", 4, 1
    )
    play.roll("Bao", "Notice", 3, 1)
    assert (deal(play).active, play.next().active) == ("B", "Mei")
    assert [bool(active_style(play[name])) for name in ("Mei", "Bao")] == [True, False]


def test_a_turn_ends_effects_then_declares_then_unshakes():
    """SW-6, SW-105, SW-55, SW-98: no style at the first deal."""
    tenacious = style("tenacious", "cool-headed", principle="paper")
    play = table(extra("A"), extra("B", styles=[tenacious])).begin()
    assert play.question("B", "Card").plan.total == 1
    deal(play).set("B", shaken=True)
    assert play.next().roll("B", "Unshake", 3).total == 1
    assert health(play, "B") == UNHURT
    assert play.next().question("B", "Card").plan.total == 2


def test_a_style_is_changed_only_before_acting_and_stays_dropped():
    """SW-55, SW-58."""
    play = fight(cast("Bao"), cast("Oru")).declare("Bao", "style:none")
    play.declare("Bao", "attack").choose("Bao", "Keep the turn", True).roll("Bao", "Attack", 2, 2)
    assert play.refusals("Bao", "style:0") == ["SW-55"]
    assert play.refusals("Bao", "attack") == ["SW-11"]
    assert play.refusals("Bao", "stance:0") == ["SW-59"]
    assert play.next().refusals("Oru", "style:none") == ["SW-58"]
    assert active_style(next_round(play)["Bao"]) is None


def test_a_stance_needs_a_benny_and_ones_own_turn_but_not_composure():
    """SW-59, SW-72."""
    play = fight(cast("Bao"), cast("Shen", bennies=0))
    assert play.refusals("Shen", "stance:0") == ["SW-72", "SW-10"]
    play.set("Bao", shaken=True)
    assert play.refusals("Bao", "stance:0") == []


def test_a_technique_needs_a_style_at_the_deal_and_a_new_joker_renews_it():
    """SW-62, SW-73."""
    bao = cast("Bao", techniques=[build("attack")])
    play = fight(bao, extra("B"), cards={"Bao": "joker"}, squared_off=False)
    assert "attack" not in levels(play["Bao"])
    for _ in range(2):
        assert "attack" in levels(next_round(play, Bao="joker")["Bao"])
    assert "attack" not in levels(next_round(play)["Bao"])


def test_a_lost_interruption_cannot_be_tried_again():
    """SW-4."""
    assert interrupt(2, 3).refusals("A", "go") == ["SW-4"]


@pytest.mark.parametrize(
    ("offer", "what", "after"),
    [("push", "Push", "prone"), ("grapple", "Grapple", "grappled_by")],
)
def test_after_a_tie_no_throw_or_hold_spoils_the_other_action(offer, what, after):
    """SW-4."""
    play = interrupt(3, 3).declare("A", offer, "B")
    play.roll("A", what, 4)
    play.roll("B", "Resistance", 3)
    assert attack(play, "B", 1).total == 0
    assert getattr(play["B"].condition, after)


def test_after_a_tie_the_disarmed_still_strike_with_the_weapon():
    """SW-4, SW-30."""
    play = interrupt(3, 3, weapons=[weapon("Knife")])
    attack(play, "A", "=5", target="B", offer="disarm")
    play.roll("A", "Damage", 4)
    attack(play, "B", 5)
    assert play.roll("B", "Damage", 1, 1).dice == (6, 4)
    play.roll("B", "Grip", 1)
    assert play["B"].condition.weapons[0].hand == "dropped"


def test_the_gms_own_damage_does_not_wait_for_a_tie():
    assert health(harm(interrupt(3, 3), "B", 5), "B") == SHAKEN


def test_a_waiting_blow_lands_before_the_fight_ends():
    """SW-4."""
    play = interrupt(3, 3, edges=["counterattack"]).declare("A", "rapid", "B")
    play.roll("A", "Attack", 9, 1, 1)
    play.roll("A", "Damage", 9)
    play.roll("B", "Free attack", 5)
    play.roll("B", "Damage", 9)
    assert (health(play, "A"), health(play, "B")) == ("out", "out")
