"""What the GM is given unasked: the first key, distances, retreats and signature moves."""

import pytest

from tests.games.gurps.helpers import (
    act,
    apart,
    effects,
    fight,
    fighter,
    harm,
    hit,
    miss,
    now,
    roll,
    undefended,
    until,
)
from tracker.engine.fight.runner import chosen_move
from tracker.engine.gm import edits
from tracker.games.gurps.game import GAME
from tracker.games.gurps.model.facts import DISTANCE


def keys(play, name):
    offers = GAME.actions.offers(until(play, name).state, play.id(name))
    return [offer.label for offer in offers if offer.quick]


def free(name):
    """With the usual standing orders."""
    return fighter(name).change(orders={})


@pytest.mark.parametrize(
    ("name", "yards", "first"),
    [
        ("Ilyra", 3, ["Attack", "Needle’s Eye"]),
        ("Ilyra", 8, ["Move", "Move and Attack", "Attack"]),
        ("Ilyra", 9, ["Move", "Attack"]),
        ("Juno", 10, ["Attack"]),
    ],
)
def test_the_first_key_is_move_when_nobody_is_in_reach(name, yards, first):
    assert keys(fight(name, "Thug", apart=yards), name)[: len(first)] == first


def test_the_first_key_after_a_knockdown():
    play = harm(fight("Ilyra", "Brakka"), "Brakka", 8)
    play.roll("Brakka", "Knockdown", 16)
    assert keys(play, "Brakka")[0] == "Do Nothing"
    act(play, "Brakka", "do-nothing").roll("Brakka", "Recovery", 9)
    after = keys(play, "Brakka")
    assert (after[0], "Kneeling" in after) == ("Ready", True)


def test_a_move_nears_all_who_stand_with_its_target():
    play = act(fight(["Ilyra", "Tam"], ["Dorn", "Thug"], apart=10), "Ilyra", "move", on="Dorn")
    assert [apart(play, "Ilyra", foe) for foe in ("Dorn", "Thug")] == [4, 4]
    act(play, "Dorn", "move", on="Ilyra")
    assert [apart(play, "Dorn", foe) for foe in ("Ilyra", "Tam")] == [1, 7]


def test_one_who_has_run_past_a_foe_turns_back_for_him():
    play = fight(["Ilyra", "Tam"], "Dorn", apart=10)
    act(play, "Ilyra", "move")
    act(play, "Dorn", "move", on="Tam")
    assert apart(play, "Ilyra", "Dorn") == 2
    play.next()
    act(play, "Dorn", "move", {"Yards": 3}, on="Tam")
    assert (apart(play, "Dorn", "Tam"), apart(play, "Ilyra", "Dorn")) == (1, 5)
    assert apart(act(play, "Ilyra", "move"), "Ilyra", "Dorn") == 1


def test_a_typed_distance_is_that_pairs_own():
    play = fight("Ilyra", ["Dorn", "Thug"], apart=10)
    play.set_fact(DISTANCE, 30, "Ilyra", "Thug")
    act(play, "Ilyra", "move", on="Dorn")
    assert [apart(play, "Ilyra", foe) for foe in ("Dorn", "Thug")] == [4, 30]


@pytest.mark.parametrize(("yards", "rule"), [(4, None), (5, "GU-09")])
def test_half_of_move_5_is_2_yards(yards, rule):
    """GU-08."""
    play = fight(fighter("Tam", move=5), "Thug", apart=yards)
    assert act(play, "Tam", "all-out-attack").refused == rule


@pytest.mark.parametrize(("yards", "taken"), [(3, False), (4, True), (5, False)])
def test_a_second_step_is_taken_only_if_it_gets_there(yards, taken):
    """GU-32."""
    play = act(fight("Tam", "Thug", apart=yards), "Tam", "committed-attack")
    assert play.question("Tam", "Second step").value == taken


@pytest.mark.parametrize(("name", "level"), [("Tam", 11 + 3), ("Dorn", 12 + 3), ("Thug", 8 + 3)])
def test_the_best_defense_includes_a_retreat(name, level):
    """GU-14, GU-72."""
    play = fight("Ilyra", free(name))
    hit(play, "Ilyra")
    assert (play.question(name, "Retreat").value, play.run.pending.plan.total) == ("retreat", level)


def test_nobody_retreats_out_of_their_own_reach_unasked():
    """GU-60."""
    play = fight("Ilyra", fighter("Brakka", weapons=[]).change(orders={}))
    hit(play, "Ilyra")
    assert roll(play, "Brakka", "Dodge", 9) == 9 + 2
    assert (apart(play, "Ilyra", "Brakka"), play.log[-1].results[-1]) == (1, "Brakka sideslips")


def test_nobody_drops_prone_unasked():
    """GU-14."""
    play = fight("Juno", free("Trooper"))
    hit(play, "Juno")
    assert play.run.pending.plan.total == 7


def test_each_retreat_shows_what_it_would_give():
    """GU-14, GU-60."""
    play = fight("Ilyra", free("Tam"))
    hit(play, "Ilyra")
    assert [option.detail for option in play.question("Tam", "Retreat").options[:3]] == [
        "Dodge 14, Parry 13, Block 13",
        "Dodge 13, Parry 12, Block 12",
        "Dodge 12, Parry 11, Block 11",
    ]


def test_a_target_is_unaware_for_one_turn():
    """GU-12."""
    play = fight("Ilyra", "Dorn")
    miss(play, "Ilyra", {"Target unaware": True})
    hit(until(play, "Dorn"), "Ilyra")
    assert play.waiting_for == ("Dorn", "Parry")


def test_contact_from_too_far_is_refused_before_the_fp_is_spent():
    """GU-42."""
    play = fight("Ilyra", "Dorn", apart=3, beat_needs_opening=False)
    assert act(play, "Dorn", "signature:0").refused == "GU-42"
    assert now(play, "Dorn").fp == 13


def test_each_hit_of_a_burst_is_numbered():
    """GU-18."""
    play = fight("Juno", "Trooper")
    hit(play, "Juno")
    undefended(play, "Trooper").roll("Juno", "Damage 1 of 3", 8)
    assert play.waiting_for == ("Juno", "Damage 2 of 3")


def test_whoever_is_out_has_no_shock_left_to_run_out():
    play = harm(fight("Ilyra", ["Thug", "Tam"]), "Thug", 6)
    assert effects(play, "Thug") == ["Shock −4"]
    play.roll("Thug", "Knockdown", 16)
    assert (now(play, "Thug").status, effects(play, "Thug")) == ("unconscious", [])


@pytest.mark.parametrize("name", ["Ilyra", "Dorn", "Sefa"])
def test_a_bundled_move_sets_chips_that_exist(name):
    """GU-01."""
    play = act(fight(name, "Tam", beat_needs_opening=False), name, "signature:0")
    (move,) = play[name].style.moves
    assert move.choices
    assert chosen_move(play.run).answers == move.choices


@pytest.mark.parametrize(
    ("name", "offer", "chips"),
    [
        ("Ilyra", "attack", {"Weapon": "Force sword: thrust", "Location": "neck", "Deceptive": 1}),
        ("Ilyra", "attack", {"Rapid Strike": 2, "Blow": "feint"}),
        ("Ilyra", "defensive-attack", {"Benefit": "(probe)", "Set-Up": 1}),
        ("Ilyra", "committed-attack", {"Second step": True, "Spinning": True}),
        ("Brakka", "committed-attack", {"Committed": "strong", "Telegraphic": True}),
        ("Sefa", "all-out-attack", {"All-Out": "double", "Attacks as steps": 1}),
        ("Sefa", "attack", {"Dual-Weapon": True, "Second Deceptive": 1}),
        ("Ilyra", "move-and-attack", {"Form": "acrobatic", "Heroic Charge": True, "Stunt": "gap"}),
        ("Juno", "attack", {"Shots": 1, "Prediction": 2}),
        ("Dorn", "beat", {"Beat at": "(body)", "Extra effort": True}),
        ("Ilyra", "move", {"Direction": "elsewhere", "Jump": "running", "Yards": 3}),
        ("Ilyra", "all-out-defense", {"Guard": "double"}),
        ("Ilyra", "wait", {"Response": "stop-hit"}),
    ],
)
def test_the_labels_and_values_that_saved_moves_hold(name, offer, chips):
    """GU-01: these are in users' files, so renaming one needs a migration."""
    play = act(fight(name, "Tam", beat_needs_opening=False), name, offer, chips)
    assert chosen_move(play.run).answers == chips


def test_a_move_saved_from_another_drops_what_was_turned_off():
    """GU-01."""
    play = act(fight("Ilyra", "Tam"), "Ilyra", "signature:0", {"Set-Up": 0, "Deceptive": 2})
    keep = edits.keep_preset(chosen_move(play.run), "Plain Needle")
    play.cancel()
    play.do(keep)
    assert play["Ilyra"].style.moves[-1].choices == {"Deceptive": 2}


def test_the_printed_maneuvers_do_not_follow_the_action_bar():
    play = fight("Ilyra", "Tam", apart=10)
    printed = GAME.views.printed_sheet(play.state, play["Ilyra"]).sections[-1]
    assert printed.lines[0].name == "Move"
