"""A crowd's step against the same turns played by hand, and what could trip it."""

from random import Random

import pytest

from tests.support.casts import brawl, crowd_is_up, play_until
from tests.support.random_play import take_step
from tracker.engine.fight.actions import NEXT, maneuver
from tracker.engine.fight.fight import Fight
from tracker.engine.fight.runner import is_spent, run
from tracker.engine.gm import edits, membership
from tracker.engine.gm.crowd_turn import (
    HOLDS_BACK,
    USUAL,
    Orders,
    can_act_as_one,
    crowd_passes,
    crowd_turn,
    maneuvers,
    usual_orders,
)
from tracker.engine.play import table
from tracker.engine.play.questions import Choice
from tracker.engine.state.moves import Move
from tracker.games import game_ids


def orders_of(fight):
    return usual_orders(fight.game, fight.state, fight.state.active)


def go(fight, offer=None):
    """Returns the step's log."""
    usual = orders_of(fight)
    orders = usual if offer is None else Orders(offer, usual.targets)
    fight.do(crowd_turn("Mooks", orders), automatic=True)
    return fight.history.to_undo.read().log


def attackers(log):
    return [entry.who for entry in log if " on " in entry.headline]


def correct(fight, who, **condition):
    fight.do(edits.correct(fight.state[who].with_condition(**condition)), automatic=True)


def take_turn_by_hand(fight, who, target):
    """Key 1 and Enter, which also takes a refusal's way round; failing that, Space."""
    game = fight.game
    first = next(offer for offer in game.actions.offers(fight.state, who) if offer.quick)
    ordered = Move(who, first.id, {} if fight.state[target].out else {"Target": target})
    move, tried = ordered, []
    while move and fight.state.active == who and not is_spent(game, fight.state):
        tried.append(move)
        made = run(game, fight.state, maneuver(game, fight.state, move), automatic=True)
        if made.done:
            fight.commit(made)
            move = None if move is ordered else ordered
        else:
            way = made.refusal and made.refusal.remedy
            move = way.move if way and not way.scarce and way.move not in tried else None


def play_by_hand(fight, targets):
    due, this_round = list(targets), fight.state.round
    while fight.state.active in due and fight.state.round == this_round:
        due.remove(who := fight.state.active)
        if targets[who] != HOLDS_BACK:
            take_turn_by_hand(fight, who, targets[who])
        if fight.state.stage == "over":
            return
        picks = (fight.game.actions.cut_in(fight.state, each) for each in due)
        if fight.game.id == "stances" and (pick := next(filter(None, picks), None)):
            if targets[who] == HOLDS_BACK:
                fight.do(NEXT, automatic=True)
            fight.do(maneuver(fight.game, fight.state, pick.move), automatic=True)
        elif fight.state.active == who or is_spent(fight.game, fight.state):
            fight.do(NEXT, automatic=True)
    pass_spent_turns(fight)


def pass_spent_turns(fight):
    """A turn can be spent as it starts, as by lying low in GURPS."""
    for _ in fight.state.combatants:
        if is_spent(fight.game, fight.state):
            fight.do(NEXT, automatic=True)


def position(state):
    fighters = [(each.name, each.condition, each.effects) for each in state.combatants]
    return state.stage, state.round, state.active, state.facts, fighters


@pytest.mark.parametrize("game", game_ids())
@pytest.mark.parametrize("seed", range(3))
def test_a_crowd_ends_where_its_members_played_by_hand_would(game, seed, monkeypatch):
    # The same dice for the same roll, in whichever step it falls.
    monkeypatch.setattr(table, "Random", lambda name: Random(str([seed, *name.split("/")[2:4]])))
    fight, dice, compared = crowd_is_up(game, 5, seed, heroes=5), Random(seed), 0
    for _ in range(25):
        if fight.state.stage == "over":
            break
        if can_act_as_one(fight.state) and not is_spent(fight.game, fight.state):
            together, apart = Fight(fight.game, fight.state), Fight(fight.game, fight.state)
            play_by_hand(apart, orders_of(fight).targets)
            go(together, USUAL)
            pass_spent_turns(together)
            assert position(together.state) == position(apart.state)
            compared += 1
        take_step(fight, dice)
    assert compared


def test_fs_20_each_member_takes_all_the_actions_that_were_declared():
    fight = brawl("fading-suns", 3)
    fight.state = fight.state.change(settings=fight.state.settings.change(method="book"))
    for each in fight.state.combatants[3:]:
        fight.state = fight.state.with_combatant(each.change(habits={"Actions": "2"}))
    members = list(orders_of(play_until(fight, can_act_as_one)).targets)
    assert [who for who in attackers(go(fight)) if who in members] == sorted(members * 2)


def test_one_who_is_stunned_does_not_set_the_whole_crowd_doing_nothing():
    fight = crowd_is_up("gurps")
    first, *rest = orders_of(fight).targets
    fight.apply(fight.start(Move(first, "gm-condition", {"name": "Stunned"})).run)
    assert maneuvers(fight.game, fight.state, first)[0].label == "Attack or Do Nothing"
    assert set(attackers(go(fight))) >= set(rest)


def _wod_hold(**more):
    return lambda hero, member: (
        {"holds": [{"by": member}]},
        {"holds": [{"by": hero, **more}]},
    )


def _gurps_hold(**more):
    return lambda hero, member: (
        {"links": [{"kind": "grapple", "foe": member, "leads": True, **more}]},
        {"links": [{"kind": "grapple", "foe": hero, "leads": False, **more}]},
    )


def _fading_suns_hold(hero, member):
    return {"grip": {"target": member}}, {"gripped_by": hero}


def _savage_worlds_hold(hero, member):
    return {}, {"grappled_by": hero}


@pytest.mark.parametrize("is_usual", [True, False])
@pytest.mark.parametrize(
    ("game", "hold", "order", "struggle"),
    [
        ("world-of-darkness", _wod_hold(), "attack", "Overpower on"),
        ("world-of-darkness", _wod_hold(pin_successes=2), "attack", "Break free from"),
        ("gurps", _gurps_hold(), "move-and-attack", "Break Free on"),
        ("gurps", _gurps_hold(), "break-free", "Break Free on"),
        ("gurps", _gurps_hold(pinned=True), "attack", "Break Free on"),
        ("fading-suns", _fading_suns_hold, "kick", "Escape from"),
        ("savage-worlds", _savage_worlds_hold, "wild-attack", "struggles against"),
    ],
)
def test_one_who_is_held_and_sent_at_another_struggles(game, hold, order, struggle, is_usual):
    """WD-23, WD-24, GU-17, FS-36, SW-31."""
    swordsmen = ["Dorn"] * 3 if game == "gurps" else None  # Its Thug could shoot, though held.
    fight = crowd_is_up(game, foes=swordsmen, facts={"distance": 4})
    member, (holder, other, *_) = fight.state.active, fight.state.combatants
    for who, condition in zip((holder.id, member), hold(holder.id, member), strict=True):
        fight.state = fight.state.with_combatant(fight.state[who].with_condition(**condition))
    orders = Orders(USUAL if is_usual else order, dict.fromkeys(orders_of(fight).targets, other.id))
    fight.do(crowd_turn("Mooks", orders), automatic=True)
    done = [entry.headline for entry in fight.history.to_undo.read().log if entry.who == member]
    assert f"{struggle} {holder.name}" in done
    assert not {"cannot do as ordered", "passes"} & set(done)


def test_a_crowd_that_had_to_close_in_attacks_once_it_is_there():
    fight = crowd_is_up("gurps", foes=["Dorn"] * 2, facts={"distance": 8})
    members = set(orders_of(fight).targets)
    assert not attackers(go(fight))
    for _ in range(2):
        while not can_act_as_one(fight.state):
            fight.do(NEXT, automatic=True)
        log = go(fight)
    assert set(attackers(log)) >= members


def test_sw_17_an_order_to_spend_bennies_is_not_given_again_unasked():
    fight = crowd_is_up("savage-worlds", 2)
    members, before = list(orders_of(fight).targets), fight.state
    correct(fight, members[0], shaken=True)
    assert "unshake" in [each.id for each in maneuvers(fight.game, fight.state, members[0])]
    go(fight, "unshake")
    assert fight.game.views.side_note(fight.state, "Foes") != fight.game.views.side_note(
        before, "Foes"
    )
    correct(fight, members[0], shaken=True)
    assert usual_orders(fight.game, fight.state, members[0]).offer == USUAL


def test_a_chosen_maneuver_is_remembered():
    fight = crowd_is_up("savage-worlds")
    who = fight.state.active
    go(fight, "wild-attack")
    assert usual_orders(fight.game, fight.state, who).offer == "wild-attack"


def test_a_players_refused_defence_is_shown_and_does_not_cancel_the_attack():
    fight = crowd_is_up("gurps", foes=["Dorn"] * 2)
    orders = Orders(USUAL, dict.fromkeys(orders_of(fight).targets, fight.state.combatants[0].id))
    correct(fight, fight.state.combatants[0].id, turn={"maneuver": "move-and-attack"})
    exchange = fight.start(crowd_turn("Mooks", orders))
    asked = exchange.run.pending
    assert isinstance(asked, Choice)
    barred = next(option for option in asked.options if option.refusal)
    exchange.answer(asked.key, barred.id)
    assert exchange.run.refusal.reason == barred.refusal.reason
    exchange.back()
    assert exchange.run.pending == asked


@pytest.mark.parametrize("game", game_ids())
def test_a_whole_crowd_passes_in_one_step_and_keeps_its_orders(game):
    fight = crowd_is_up(game)
    who, orders, steps = fight.state.active, orders_of(fight), fight.history.done
    fight.do(crowd_passes(fight.state), automatic=True)
    log = fight.history.to_undo.read().log
    assert (fight.history.done, attackers(log)) == (steps + 1, [])
    assert {entry.who for entry in log} >= set(orders.targets)
    assert usual_orders(fight.game, fight.state, who) == orders


def test_the_step_stops_when_the_last_foe_falls():
    fight = crowd_is_up("world-of-darkness", 30, heroes=1)
    members, log = orders_of(fight).targets, go(fight)
    assert fight.state.winner == "Foes"
    assert len(attackers(log)) < len(members)
    assert not any(entry.headline == "cannot do as ordered" for entry in log)


def test_a_member_and_a_target_may_leave_while_the_step_waits():
    fight = crowd_is_up("stances", 3, dice="typed")
    orders = orders_of(fight)
    first, second, third = orders.targets
    exchange = fight.start(crowd_turn("Mooks", orders))
    exchange.answer(exchange.run.pending.key, "6")
    fight.do(membership.remove(second, orders.targets[third]))
    exchange.rebase(fight.state)
    exchange.answer(exchange.run.pending.key, "6")
    fight.apply(exchange.run)
    assert attackers(exchange.run.log) == [first, third]
