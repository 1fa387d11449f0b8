"""The house rules of the duel, each changing an outcome."""

import pytest

from tests.games.gurps.helpers import (
    HAND,
    SWORD,
    act,
    apart,
    defend,
    defenses,
    effects,
    fight,
    fighter,
    hit,
    level,
    miss,
    now,
    options,
    pick,
    roll,
    sword,
    tiles,
    timers,
    until,
    whiff,
)
from tracker.engine.fight.runner import chosen_move
from tracker.engine.gm import edits
from tracker.games.gurps.game import GAME
from tracker.games.gurps.model.facts import ARC


def feint(play, name, foe, own, theirs, kind="feint", chips=None):
    act(play, name, kind, chips, on=foe).roll(name, kind.capitalize(), own)
    play.roll(foe, "Resistance", theirs)
    return play


def beaten(own, theirs, chips=None):
    return feint(
        fight("Dorn", "Ilyra", beat_needs_opening=False),
        "Dorn",
        "Ilyra",
        own,
        theirs,
        "beat",
        chips,
    )


def bound():
    return beaten(14, 10, {"Hold contact": True})


def test_a_feint_helps_only_its_maker_and_only_next_turn():
    """GU-11."""
    play = feint(fight(["Ilyra", "Tam"], "Dorn"), "Ilyra", "Dorn", 10, 17)
    assert effects(play, "Ilyra") == ["Feint −10 on Dorn"]
    hit(play, "Tam")
    assert defend(play, "Dorn", SWORD, 9) == 12
    hit(until(play, "Ilyra").next(), "Ilyra")
    assert defenses(play, "Dorn")[SWORD] == 12


def test_a_new_ruse_replaces_a_feint_and_evaluate_gives_no_bonus():
    """GU-37, GU-38."""
    play = feint(fight("Ilyra", "Dorn"), "Ilyra", "Dorn", 10, 11)
    feint(play, "Ilyra", "Dorn", 10, 9, "ruse")
    assert effects(play, "Ilyra") == ["Ruse −1 on Dorn"]
    hit(act(play, "Dorn", "evaluate"), "Ilyra")
    assert defenses(play, "Dorn")[SWORD] == 12


def test_evaluating_twice_is_still_3_and_helps_to_read_the_foe():
    """GU-37, GU-38."""
    play = act(act(fight("Ilyra", "Dorn"), "Ilyra", "evaluate"), "Ilyra", "evaluate")
    play.declare("Ilyra", "something-else")
    assert (
        level(pick(play, "Ilyra", {"Roll a trait": True, "Trait": "Per", "To read Dorn": True}))
        == 15
    )
    play.cancel()
    assert level(act(play, "Ilyra", "attack")) == 21


def test_a_telegraphic_attack_wastes_a_feint_and_an_evaluate():
    """GU-64."""
    play = feint(fight("Ilyra", "Dorn"), "Ilyra", "Dorn", 10, 11)
    hit(play, "Ilyra", {"Telegraphic": True})
    assert defenses(play, "Dorn")[SWORD] == 14
    play = act(fight("Brakka", "Thug"), "Brakka", "evaluate")
    assert hit(play, "Brakka", {"Telegraphic": True}, dice=6) == 18
    assert play.waiting_for == ("Thug", "Dodge")


def test_a_set_up_that_misses_stores_nothing():
    """GU-36."""
    play = act(fight("Ilyra", "Dorn"), "Ilyra", "attack", {"Set-Up": 5})
    assert play.refused == "GU-36"
    play.choose("Ilyra", "Set-Up", 2).roll("Ilyra", "Attack", 15)
    assert effects(play, "Ilyra") == []


@pytest.mark.parametrize(
    ("benefit", "expected"), [("Force sword", (13, 12)), ("Force buckler", (12, 13))]
)
def test_a_defensive_attack_improves_one_defense(benefit, expected):
    """GU-33."""
    play = fight("Tam", "Thug")
    miss(play, "Tam", {"Benefit": benefit}, offer="defensive-attack")
    assert tiles(play, "Tam", "Parry", "Block") == expected


def test_a_committed_kick_or_bash_gives_up_that_defense():
    """GU-32."""
    for weapon, defense in (("Kick", "Dodge"), ("Force buckler", "Block")):
        play = fight("Tam", "Thug")
        hit(play, "Tam", {"Weapon": weapon}, offer="committed-attack")
        assert [d for d in ("Parry", "Block", "Dodge") if play.tile("Tam", d).barred] == [defense]


def test_a_won_spin_lowers_the_defense():
    """GU-35."""
    ilyra = fighter("Ilyra", technique={"Spinning Attack": 18})
    play = act(fight(ilyra, "Dorn"), "Ilyra", "all-out-attack", {"Spinning": True})
    play.roll("Ilyra", "Spin", 10)
    play.roll("Dorn", "Resistance", 10)
    assert roll(play, "Ilyra", "Attack", 10) == 22
    assert defenses(play, "Dorn")[SWORD] == 10


def test_an_opening_lasts_one_turn():
    """GU-41."""
    play = fight("Ilyra", "Dorn")
    hit(play, "Ilyra")
    defend(play, "Dorn", SWORD, 9)
    assert "Beat open on Dorn" in timers(play, "Ilyra")
    assert until(play, "Ilyra").refusals("Ilyra", "beat") == []
    assert until(play.next(), "Ilyra").refusals("Ilyra", "beat") == ["GU-41"]


def test_a_bare_handed_parry_opens_a_body_beat():
    """GU-41, GU-46."""
    play = fight("Dorn", "Ilyra")
    hit(play, "Dorn")
    defend(play, "Ilyra", HAND, 9)
    assert options(act(play, "Dorn", "beat"), "Dorn", "Beat at") == {
        "Force sword": "GU-41",
        "(body)": None,
    }
    play.roll("Dorn", "Beat", 10)
    assert roll(play, "Ilyra", "Resistance", 10) == 15
    assert roll(play, "Ilyra", "Balance", 10) == 14
    assert (*tiles(play, "Ilyra", "Dodge", "Parry"), apart(play, "Dorn", "Ilyra")) == (6, 13, 2)
    assert level(act(play, "Ilyra", "attack", {"Weapon": "Kick"})) == 8


def test_of_two_beats_the_worse_counts_and_each_ends_in_its_time():
    """GU-39, GU-40."""
    play = fight(["Dorn", "Tam"], "Ilyra", beat_needs_opening=False)
    feint(feint(play, "Dorn", "Ilyra", 13, 10, "beat"), "Tam", "Ilyra", 8, 10, "beat")
    assert tiles(play, "Ilyra", "Parry") == (10,)
    play.set("Dorn", status="unconscious")
    assert tiles(until(play, "Tam"), "Ilyra", "Parry") == (12,)


def test_a_lost_ready_leaves_the_contact_and_its_penalty():
    """GU-42, GU-43."""
    play = act(bound(), "Ilyra", "ready")
    play.roll("Ilyra", "Contact", 8)
    play.roll("Dorn", "Contact", 14)
    assert effects(play, "Ilyra") == ["Beat −2 on Force sword"]
    assert not play.tile("Ilyra", "Parry").barred
    assert play.tile("Dorn", "Sword").barred
    assert not act(play, "Dorn", "let-go").tile("Dorn", "Sword").barred
    assert play.active == "Dorn"


@pytest.mark.parametrize(("answer", "yards", "held"), [("follow", 1, True), ("stay", 2, False)])
def test_the_beater_may_step_after_a_retreat(answer, yards, held):
    """GU-42."""
    play = bound()
    hit(play, "Dorn", {"Weapon": "Kick"})
    defend(play.choose("Ilyra", "Retreat", "retreat"), "Ilyra", "Dodge", 9)
    play.choose("Dorn", "Keep contact", answer)
    assert (apart(play, "Dorn", "Ilyra"), bool(now(play, "Dorn").links)) == (yards, held)


@pytest.mark.parametrize("change", [{"stun": "physical"}, {"posture": "lying"}, {"links": ()}])
def test_contact_ends_for_both(change):
    """GU-43."""
    play = bound()
    assert play.refusals("Dorn", "let-go") == ["GU-04"]
    play.set("Ilyra", **change)
    assert now(play, "Dorn").links == ()


@pytest.mark.parametrize(("dice", "opens"), [(7, True), (8, False)])
def test_a_counter_beat(dice, opens):
    """GU-44: a tie is not enough."""
    play = beaten(14, dice)
    assert [o.theirs for o in now(play, "Ilyra").openings] == ["Force sword"] * opens
    assert effects(play, "Ilyra") == []


def test_a_beat_has_one_plus_4_and_one_plus_2():
    """GU-45, GU-67."""
    play = fight("Dorn", "Sefa", beat_needs_opening=False)
    assert level(act(play, "Dorn", "all-out-attack", {"Blow": "beat"})) == 25
    assert play.choose("Dorn", "Extra effort", True).refused == "GU-45"
    play = fight("Dorn", "Sefa")
    hit(play, "Dorn")
    defend(play, "Sefa", "Cross Parry", 9)
    assert level(act(play, "Sefa", "beat", {"Weapon": "Force sword 2, swing"})) == 14


@pytest.mark.parametrize(
    ("foe", "kind", "resists"),
    [
        (fighter("Tam", also={"Tactics": 15}), "ruse", 15),
        (fighter("Thug", skills=[], per=7), "ruse", 7),
        (fighter("Sefa"), "ruse", 18),
        (fighter("Sefa"), "feint", 16),
        (fighter("Dorn"), "beat", 21),
        (fighter("Thug", st=13), "beat", 13),
        (fighter("Trooper"), "beat", 11 + 2),
        (fighter("Brakka"), "beat", 18),
    ],
)
def test_what_resists_each_trick(foe, kind, resists):
    """GU-39, GU-45, GU-47, GU-48."""
    play = act(fight("Ilyra", foe, beat_needs_opening=False), "Ilyra", kind)
    play.roll("Ilyra", kind.capitalize(), 10)
    assert level(play) == resists


def test_a_defensive_grip():
    """GU-49, GU-02."""
    assert fight("Tam", "Thug").refusals("Tam", "grip:defensive") == ["GU-49"]
    play = act(fight("Ilyra", "Dorn"), "Ilyra", "grip:defensive")
    assert tiles(play, "Ilyra", "Sword", "Parry", "Dodge") == (16, 14, 10)
    assert play.face("Ilyra").rows[0][1].label == "Defensive Grip, standing, Ready"
    play.set_fact(ARC, "side", "Ilyra", "Dorn")
    hit(play, "Dorn")
    assert defenses(play, "Ilyra") == {"Dodge": 8, SWORD: 10}


def test_a_reverse_grip():
    """GU-50."""
    play = act(fight("Sefa", "Dorn", apart=3), "Sefa", "flip-grip")
    assert roll(play, "Sefa", "Force Sword", 10) == 10
    assert play.refusals("Sefa", "flip-grip") == ["GU-50"]
    assert act(play, "Sefa", "attack").refused == "GU-09"
    play.cancel()
    hit(play, "Dorn")
    found = defenses(play, "Sefa")
    assert (found[SWORD], found["Forearm parry, Force sword"]) == (9, 9)
    act(play := fight("Sefa", "Dorn"), "Sefa", "flip-grip").roll("Sefa", "Force Sword", 11)
    assert (sword(play, "Sefa").place, play.active) == ("dropped", "Dorn")


def test_both_blows_of_a_tied_stop_hit_land():
    """GU-53."""
    play = act(fight("Ilyra", "Dorn"), "Ilyra", "wait", {"Response": "Stop Hit"})
    hit(play, "Dorn", dice=8)
    play.roll("Ilyra", "Attack", 10)
    assert (defend(play, "Ilyra", SWORD, 14), defend(play, "Dorn", SWORD, 14)) == (10, 9)
    play.roll("Dorn", "Damage", 10)
    play.roll("Ilyra", "Knockdown", 17)
    play.roll("Ilyra", "Damage", 15)
    assert (now(play, "Ilyra").status, now(play, "Dorn").hp) == ("unconscious", 12)


@pytest.mark.parametrize(("dice", "first"), [(10, "Dorn"), (8, "Ilyra")])
def test_cascading_waits(dice, first):
    """GU-54."""
    play = act(act(fight("Ilyra", ["Dorn", "Tam"]), "Ilyra", "wait"), "Dorn", "wait")
    play.declare("Ilyra", "fire-wait").choose("Ilyra", "Fires together with", ["Dorn"])
    assert roll(play.choose("Ilyra", "Yards moved", 2), "Ilyra", "Speed", dice) == 23
    assert roll(play, "Dorn", "Speed", 11) == 25
    assert play.waiting_for == (first, "Attack")


def test_tied_waits_both_act_before_either_is_hurt():
    """GU-54."""
    play = act(act(fight("Ilyra", ["Dorn", "Tam"]), "Ilyra", "wait"), "Dorn", "wait")
    play.declare("Ilyra", "fire-wait").choose("Ilyra", "Fires together with", ["Dorn"])
    play.roll("Ilyra", "Speed", 12)
    play.roll("Dorn", "Speed", 10)
    play.roll("Ilyra", "Attack", 10)
    play.roll("Dorn", "Parry", 14)
    whiff(play, "Dorn")
    assert play.waiting_for == ("Ilyra", "Damage")


def test_one_two_handed_parry_meets_both_weapons():
    """GU-58, GU-65."""
    play = fight("Sefa", "Brakka")
    assert hit(play, "Sefa", {"Dual-Weapon": True}) == 12
    assert roll(play, "Sefa", "Attack", 9) == 12
    assert defenses(play, "Brakka") == {"Dodge": 8, "Parry, Staff": 11, "Parry both blows": 10}
    defend(play, "Brakka", "Parry both blows", 10)
    assert play.run.done


def test_dual_weapon_defense():
    """GU-72."""
    play = fight("Sefa", fighter("Dorn", traits=["Weapon Master", "Dual-Weapon Defense"]))
    hit(play, "Sefa", {"Dual-Weapon": True})
    play.roll("Sefa", "Attack", 9)
    assert defenses(play, "Dorn")[SWORD] == 11


def test_a_weapon_masters_blocks():
    """GU-59."""
    play = fight("Dorn", fighter("Tam", traits=["Weapon Master"]))
    for earlier, penalty in enumerate((3, 5, 8, 10), 1):
        play.set("Tam", turn=play["Tam"].turn.change(blocks=earlier))
        assert tiles(play, "Tam", "Block") == (12 - penalty,)


@pytest.mark.parametrize(
    ("kind", "dodge", "parry", "yards", "posture"),
    [
        ("retreat", 14, 13, 2, "standing"),
        ("dive", 13, 12, 2, "lying"),
        ("sideslip", 13, 12, 1, "standing"),
        ("slip", 12, 11, 0, "standing"),
    ],
)
def test_the_kinds_of_retreat(kind, dodge, parry, yards, posture):
    """GU-14, GU-60."""
    play = fight("Dorn", "Tam")
    hit(play, "Dorn")
    assert defenses(play.choose("Tam", "Retreat", kind), "Tam")[SWORD] == parry
    assert defend(play, "Tam", "Dodge", 10) == dodge
    assert (apart(play, "Dorn", "Tam"), now(play, "Tam").posture) == (yards, posture)


def test_a_riposte_is_lost_on_another_weapon():
    """GU-61."""
    play = fight("Ilyra", "Dorn")
    hit(play, "Dorn")
    play.choose("Ilyra", "Riposte", 2).roll("Ilyra", "Parry", 9)
    hit(play, "Ilyra", {"Weapon": "Kick"})
    assert (defenses(play, "Dorn")["Dodge"], effects(play, "Ilyra")) == (10, [])


@pytest.mark.parametrize("hand", [0, 1])
def test_a_cross_parry_gives_one_riposte_for_either_weapon(hand):
    """GU-57, GU-61."""
    play = fight("Dorn", "Sefa")
    hit(play, "Dorn")
    defend(play.choose("Sefa", "Riposte", 2), "Sefa", "Cross Parry", 9)
    assert effects(play, "Sefa") == ["Riposte −2 on Dorn"]
    hit(play, "Sefa", {"Weapon": f"{play['Sefa'].sheet.weapons[hand].name}, swing"})
    assert (defenses(play, "Dorn")["Dodge"], effects(play, "Sefa")) == (10 - 2, [])


def test_a_later_riposte_with_the_same_weapon_replaces_the_earlier():
    """GU-61."""
    play = fight("Ilyra", "Dorn")
    hit(play, "Dorn", {"Rapid Strike": 2})
    defend(play.choose("Ilyra", "Riposte", 2), "Ilyra", SWORD, 8)
    play.roll("Dorn", "Attack", 9)
    defend(play.choose("Ilyra", "Riposte", 1), "Ilyra", SWORD, 8)
    assert effects(play, "Ilyra") == ["Riposte −1 on Dorn"]


def test_a_cross_parry_asks_once_whether_a_weapon_is_destroyed():
    """GU-31, GU-57."""
    play = fight("Brakka", "Sefa")
    hit(play, "Brakka")
    defend(play, "Sefa", "Cross Parry", 9)
    assert [asked.label for asked in play.run.trail].count("Staff is destroyed") == 1


def test_without_etiquette_a_sword_cuts_the_limb_that_it_parries():
    """GU-63."""
    play = fight("Ilyra", "Tam", unarmed_etiquette=False)
    hit(play, "Ilyra", {"Weapon": "Kick"})
    assert defend(play, "Tam", SWORD, 9) == 12
    assert roll(play, "Tam", "Limb strike", 10) == 10
    play.roll("Tam", "Limb damage", 8)
    assert now(play, "Ilyra").hp == 7


def test_extra_attacks_are_spent_on_empty_yards_and_steps():
    """GU-65."""
    play = fight(fighter("Dorn", extra_attack=1), ["Tam", "Brakka"])
    miss(play, "Dorn", {"All-Out": "double"}, offer="all-out-attack", on="Tam")
    pick(play, "Dorn", {"Second target": "Brakka", "Second target’s empty yards": 1})
    whiff(play, "Dorn")
    assert play.run.done
    play = act(fight(fighter("Dorn", extra_attack=1), "Tam", apart=4), "Dorn", "attack")
    assert play.refused == "GU-09"
    whiff(play.choose("Dorn", "Attacks as steps", 1), "Dorn")
    assert play.run.done


def test_no_rapid_strike_on_the_move():
    """GU-66."""
    assert (
        act(fight("Ilyra", "Dorn"), "Ilyra", "move-and-attack", {"Rapid Strike": 2}).refused
        == "GU-66"
    )


def test_a_feint_in_the_last_blow_waits_for_next_turn():
    """GU-67."""
    play = fight("Ilyra", "Dorn")
    miss(play, "Ilyra", {"Rapid Strike": 2})
    assert roll(play.choose("Ilyra", "Second blow", "feint"), "Ilyra", "Feint", 9) == 17
    play.roll("Dorn", "Resistance", 10)
    hit(play, "Ilyra")
    assert defenses(play, "Dorn")[SWORD] == 10


def test_all_out_feint_and_attack():
    """GU-08, GU-67."""
    play = act(fight("Ilyra", "Dorn"), "Ilyra", "all-out-attack", {"All-Out": "feint"})
    play.roll("Ilyra", "Feint", 10)
    play.roll("Dorn", "Resistance", 10)
    assert roll(play, "Ilyra", "Attack", 10) == 18
    assert defenses(play, "Dorn")[SWORD] == 8


def test_refusing_a_contest_of_wills():
    """GU-68."""
    play = act(fight("Sefa", "Dorn"), "Sefa", "contest-of-wills")
    assert roll(play.choose("Dorn", "Challenge", "refuse"), "Dorn", "Will", 10) == 10
    assert act(play, "Sefa", "contest-of-wills").refused == "GU-68"


def test_a_daunted_foe_may_back_down():
    """GU-68."""
    ilyra = fighter("Ilyra", traits=["Indomitable"], fearlessness=1)
    play = act(fight(ilyra, "Thug"), "Ilyra", "contest-of-wills")
    assert roll(play, "Ilyra", "Contest of Wills", 10) == 12 + 5 + 1 + 2
    play.roll("Thug", "Contest of Wills", 11)
    assert play.choose("Thug", "Backs down", "yield").state.winner == "Side 1"


def test_another_maneuver_breaks_off_a_contest_of_wills():
    """GU-68."""
    play = act(fight("Sefa", "Dorn"), "Sefa", "contest-of-wills")
    play.roll("Sefa", "Contest of Wills", 10)
    play.roll("Dorn", "Contest of Wills", 10)
    assert now(act(play, "Dorn", "evaluate"), "Sefa").links == ()


def test_the_present_choices_are_saved_as_a_signature_move():
    """GU-01."""
    play = fight("Ilyra", "Dorn")
    act(play, "Ilyra", "signature:0", {"Location": "right leg", "Distance": 2})
    move = chosen_move(play.run)
    assert GAME.actions.keeps_presets(play.state, move)
    play.cancel()
    play.do(edits.keep_preset(move, "Low Line"))
    assert play["Ilyra"].style.moves[1].choices == {"Set-Up": 2, "Location": "right leg"}
    quick = [
        offer.label for offer in GAME.actions.offers(play.state, play.id("Ilyra")) if offer.quick
    ]
    assert (quick[:3], len(quick)) == (["Attack", "Needle’s Eye", "Low Line"], 6)
    assert level(act(play, "Ilyra", "signature:1")) == 12


def test_switching_style_is_free_and_changes_the_moves():
    """GU-01."""
    play = fight(fighter("Ilyra", styles=GAME.blank.tables.styles), "Dorn")
    assert act(play, "Ilyra", "style:Veil").offer("Ilyra", "signature:0").label == "Veiled Cut"
    assert play.active == "Ilyra"


def test_a_wait_to_feint_may_be_a_ruse():
    """GU-08, GU-47."""
    play = act(fight("Sefa", "Dorn"), "Sefa", "wait", {"Response": "Feint"})
    assert level(play.declare("Sefa", "fire-wait")) == 16
    assert level(play.choose("Sefa", "Blow", "ruse")) == 18


def test_a_committed_grapple_gives_up_the_parry_of_both_hands():
    """GU-32."""
    play = fight(fighter("Brakka", weapons=[]), "Thug")
    miss(play, "Brakka", {"Weapon": "Grapple"}, offer="committed-attack")
    assert play.tile("Brakka", "Parry").barred
