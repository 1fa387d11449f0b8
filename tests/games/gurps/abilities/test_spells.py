"""Casting, and each bundled spell."""

import pytest

from tests.games.gurps.casters import cast, energy, oda, power_id, row, trait
from tests.games.gurps.helpers import (
    act,
    defend,
    defenses,
    effects,
    fight,
    fighter,
    harm,
    hit,
    level,
    now,
    pick,
    roll,
    tiles,
    timers,
    undefended,
    until,
)
from tests.support.odds import figure
from tests.support.play import choose_action, itemised
from tracker.engine.abilities import wording
from tracker.engine.errors import BadInput
from tracker.engine.fight.actions import quick_offers
from tracker.engine.gm import edits
from tracker.games.gurps.game import GAME
from tracker.games.gurps.model.facts import LOW_MANA
from tracker.games.gurps.views import card


def about_to_lapse(play, *names):
    """As if all but a second of each spell's minute had passed."""
    for name in names:
        play.apply()
        ends = play.state.until_turn_starts(play.id("Oda"))
        aged = [each.change(ends=ends) for each in play[name].effects]
        play.do(edits.correct(play[name].change(effects=aged)))


def test_gp_x01_cost_and_upkeep():
    """GP-X01, GP-1, GP-2, GP-3, GP-5, GP-9, GP-14."""
    play = cast(fight(oda(), "Thug", apart=4), "Armor", {"Levels": 3})
    assert (roll(play, "Oda", "Armor", 11), energy(play)) == (15, (0, 8))
    assert play["Oda"].effects[0].ends == play.state.until_turn_starts(play.id("Oda"), 60)
    assert card.stance(play["Oda"]) == "Standing, Casting Armor"
    assert (roll(cast(play, "Stun"), "Oda", "Stun", 12), energy(play)) == (10, (0, 7))
    about_to_lapse(play, "Oda")
    play.next().choose("Oda", "Keep up Armor", "renew")
    assert (energy(play), effects(play, "Oda")) == ((0, 5), ["Armor"])
    assert now(harm(play, "Oda", 4), "Oda").hp == 9
    play.declare("Oda", f"end:{play.id('Oda')}:0")
    assert (energy(play), "Armor" in effects(play, "Oda")) == ((0, 4), False)


def test_gp_x02_rule_of_16():
    """GP-X02, GP-2, GP-4, GP-6."""
    play = cast(fight(oda(row("Sleep", 20)), "Brakka"), "Sleep")
    assert timers(play, "Oda") == ["Casting Sleep"]
    hit(play, "Brakka")
    defend(play, "Oda", "Dodge", 8)
    assert roll(play, "Oda", "Will", 9) == 11
    assert roll(act(play, "Oda", "keep-casting"), "Oda", "Sleep", 13) == 16
    assert roll(play, "Brakka", "HT", 9) == 12
    assert (now(play, "Brakka").status, energy(play)) == ("fighting", (1, 10))


def test_gp_x03_fireball():
    """GP-X03, GP-7, GP-14."""
    play = cast(fight(oda(), "Thug", apart=5), "Fireball")
    play.roll("Oda", "Fireball", 10)
    assert energy(act(play, "Oda", "enlarge-missile")) == (0, 10)
    assert until(play, "Oda").refusals("Oda", power_id(play, "Stun")) == ["GP-7"]
    assert hit(play, "Oda", offer="throw-missile") == 12
    assert defend(play, "Thug", "Dodge", 12) == 8
    assert play.roll("Oda", "Damage", 11).call == "4d burn"
    play.roll("Thug", "Knockdown", 8)
    assert (now(play, "Thug").hp, now(play, "Oda").missile) == (-1, None)
    play.next().roll("Thug", "Damage", 3)
    assert (now(play, "Thug").hp, play.waiting_for) == (-3, ("Thug", "Consciousness"))


@pytest.mark.parametrize(("dice", "left"), [(4, (3, 10)), (16, (2, 10)), (18, (0, 10))])
def test_what_a_roll_costs(dice, left):
    """GP-1: Armor 2 costs 3."""
    play = cast(fight(oda(), "Thug"), "Armor", {"Levels": 2})
    play.roll("Oda", "Armor", dice)
    assert (energy(play), bool(play.asked("Oda", "The mishap"))) == (left, dice == 18)


@pytest.mark.parametrize(
    ("skill", "low", "detail"),
    [
        (9, False, "at 9 · cost 4 · 6 s"),
        (14, False, "at 14 · cost 4 · 3 s"),
        (25, False, "at 25 · cost 1"),
        (35, False, "at 35 · cost 0"),
        (20, True, "at 15 · cost 3 · 3 s"),
    ],
)
def test_skill_sets_cost_and_time(skill, low, detail):
    """GP-2."""
    play = fight(oda(row("Sleep", skill)), "Thug")
    play.set_fact(LOW_MANA, low)
    assert play.offer("Oda", "power:0").detail_text == detail


def test_next_goes_on_casting_and_sleep_fells():
    play = until(cast(fight(oda(), ["Thug", "Brakka"]), "Sleep", on="Thug"), "Oda").next()
    until(play, "Oda").next().roll("Oda", "Sleep", 8)
    play.roll("Thug", "HT", 10)
    assert now(play, "Thug").status == "unconscious"


def test_a_casting_is_spoiled():
    """GP-4: once an attack, and always by a stun."""

    def casting():
        return cast(fight(oda(), "Thug"), "Sleep")

    play = casting()
    hit(play, "Thug", {"Weapon": "kick"}, dice=7)
    defend(play, "Oda", "Dodge", 15)
    play.roll("Oda", "Will", 11)
    play.roll("Thug", "Damage", 4)
    assert (play.run.done, now(play, "Oda").hp, timers(play, "Oda")[-1]) == (
        True,
        8,
        "Casting Sleep",
    )
    harm(play, "Oda", 1).roll("Oda", "Will", 12)
    assert (now(play, "Oda").casting, energy(play)) == (None, (3, 10))
    play = casting()
    hit(play, "Thug", {"Weapon": "grapple"})
    assert undefended(play, "Oda").waiting_for == ("Oda", "Will")
    play = casting()
    play.set("Oda", stun="physical")
    assert now(until(play, "Oda"), "Oda").casting is None


def test_size_sight_hp_and_magic_resistance():
    """GP-5, GP-6, GP-9: Stun on SM +2 costs 2 × 3 − 1."""
    giant = fighter("Thug", sm=2, features=[trait("Magic Resistance", 2)])
    chips = {"Neither seen nor touched": True, "Paid in HP": 1}
    play = cast(fight(oda(row("Stun", 19)), giant), "Stun", chips)
    assert roll(play, "Oda", "Stun", 7) == 19 - 1 - 5 - 1 - 2
    assert roll(play, "Thug", "HT", 10) == 12
    assert (energy(play), now(play, "Oda").hp, now(play, "Thug").stun) == ((0, 9), 9, "physical")


def test_a_critical_success_always_wins_and_a_higher_resistance_lifts_the_cap():
    """GP-6."""
    play = cast(fight(oda(row("Stun", 25)), fighter("Thug", ht=18)), "Stun")
    assert (roll(play, "Oda", "Stun", 4), play["Thug"].stunned) == (18, True)


def test_terror_is_an_area_that_magic_resistance_meets_twice():
    """GP-5, GP-6: 4 × 2 − 1."""
    warded = fighter("Thug", features=[trait("Magic Resistance", 1)])
    play = cast(fight(oda(), warded, apart=3), "Terror", {"Radius": 2})
    assert (roll(play, "Oda", "Terror", 8), energy(play)) == (12, (0, 6))
    assert (roll(play, "Thug", "Will", 12), level(play)) == (12, 7)


def test_create_fire_burns_each_second_and_is_one_spell():
    """GP-3, GP-5."""
    play = cast(fight(oda(), ["Brakka", "Thug"]), "Create Fire", {"Radius": 2})
    play.choose("Oda", "Caught", ["Brakka", "Thug"]).roll("Oda", "Create Fire", 9)
    about_to_lapse(play, "Brakka", "Thug")
    for name in ("Brakka", "Thug"):
        play.next().roll(name, "Damage", 3)
    play.next().choose("Oda", "Keep up In the flames", "renew")
    assert (play.run.done, now(play, "Thug").hp, energy(play)) == (True, 8, (0, 9))
    assert itemised(cast(play, "Shield").run.pending.plan)["Spells running"] == -1


def test_shield_haste_and_daze():
    """GP-3. At skill 15 an upkeep of 1 is free, but the spell is still running."""
    play = fight(oda("Shield", "Haste", "Daze"), "Thug")
    cast(play, "Shield").roll("Oda", "Shield", 9)
    assert tiles(play, "Oda", "Dodge", "Parry") == (13, 12)
    act(cast(play, "Haste", {"Levels": 2}), "Oda", "keep-casting")
    assert (roll(play, "Oda", "Haste", 9), tiles(play, "Oda", "Dodge")) == (14, (15,))
    assert play.offer("Oda", "move").detail_text == "11 yd"
    act(cast(play, "Daze"), "Oda", "keep-casting").roll("Oda", "Daze", 8)
    play.roll("Thug", "HT", 10)
    assert play["Thug"].incapacitated


def test_great_haste_and_altered_time_rate_give_another_maneuver():
    play = cast(fight(oda(row("Great Haste", 25)), "Thug"), "Great Haste")
    play.roll("Oda", "Great Haste", 9)
    assert (play.active, play["Oda"].effects[0].ends.count) == ("Thug", 11)
    assert act(play, "Oda", "evaluate").active == "Oda"
    assert act(play, "Oda", "evaluate").active == "Thug"
    quick = fight(oda(features=[trait("Altered Time Rate")]), "Thug")
    assert act(cast(quick, "Daze"), "Oda", "keep-casting").waiting_for == ("Oda", "Daze")
    assert quick.state.round == 1


def test_lend_energy_has_no_cut_and_healing_gets_harder():
    play = fight(
        [oda("Lend Energy", "Major Healing", features=[trait("Magery", 5)]), "Tam"], "Thug"
    )
    play.set("Tam", hp=1, fp=5)
    cast(play, "Lend Energy", {"On": "Tam", "Levels": 3}).roll("Oda", "Lend Energy", 9)
    assert (now(play, "Tam").fp, energy(play)) == (8, (0, 10))
    assert roll(cast(play, "Major Healing", {"Levels": 5}), "Oda", "Major Healing", 9) == 15
    assert (now(play, "Tam").hp, level(cast(play, "Major Healing", {"On": "Tam"}))) == (11, 12)


def holding(name, foe="Thug", **more):
    play = cast(fight(oda(name), foe, **more), name)
    play.roll("Oda", name, 9)
    return play


def test_a_missile_grows_for_two_turns_is_aimed_and_can_be_blocked():
    """GP-7."""
    play = holding("Ice Dagger", "Tam")
    act(act(play, "Oda", "enlarge-missile"), "Oda", "enlarge-missile")
    assert until(play, "Oda").refusals("Oda", "enlarge-missile") == ["GP-7"]
    assert hit(act(play, "Oda", "aim"), "Oda", offer="throw-missile") == 17
    assert defenses(play, "Tam")["Block"] == 12
    assert undefended(play, "Tam").roll("Oda", "Damage", 20).call == "6d−6 imp"


def test_a_missile_in_hand_hits_its_hurt_caster():
    """GP-7."""
    play = harm(holding("Ice Dagger"), "Oda", 1)
    assert roll(play, "Oda", "Will", 15) == 14
    play.roll("Oda", "Damage", 2, 2)
    assert (now(play, "Oda").hp, now(play, "Oda").missile) == (5, None)


def test_lightning_passes_metal_and_stuns():
    play = holding("Lightning", "Trooper")
    hit(play, "Oda", offer="throw-missile")
    undefended(play, "Trooper").roll("Oda", "Damage", 4, 3)
    assert now(play, "Trooper").hp == 11
    assert roll(play.choose("Trooper", "In metal armor", True), "Trooper", "HT", 10) == 9
    assert (now(play, "Trooper").hp, play["Trooper"].stunned) == (7, True)


def test_an_explosive_fireball_costs_double_and_catches_others():
    play = holding("Explosive Fireball", ["Brakka", "Thug"])
    hit(play, "Oda", offer="throw-missile", on="Brakka")
    undefended(play, "Brakka").roll("Oda", "Damage", 2, 2)
    assert (energy(play), now(play, "Brakka").hp) == ((0, 10), 10)
    assert play.asked("", "Within 4 yd of it")


def test_a_blocking_spell_is_at_full_cost_once_and_spoils_a_casting():
    """GP-8."""
    play = cast(fight(oda(), ["Juno", "Thug"]), "Sleep")
    hit(play, "Juno", {"Shots": 1})
    assert defend(play, "Oda", "Deflect Missile", 10) == 15
    assert (play.run.done, energy(play), now(play, "Oda").casting) == (True, (2, 10), None)
    hit(play, "Thug", {"Shots": 1})
    assert defenses(play, "Oda")["Deflect Missile"] == "GP-8"


def test_a_blocking_spell_stops_only_what_it_names_and_not_while_stunned():
    """GP-8."""
    arm = row("Deflect Missile").change(name="Iron Arm", outcomes=[{"kind": "stops-a-blow"}])
    play = fight(oda("Deflect Missile", arm), "Brakka").next()
    play.set("Oda", stun="physical")
    hit(play, "Brakka")
    listed = defenses(play, "Oda")
    assert (listed["Iron Arm"], "Deflect Missile" in listed) == ("GP-8", False)


def test_a_spell_with_no_row_is_rolled_paid_for_and_kept():
    """GP-1, GP-2."""
    play = act(fight(oda(), "Thug", apart=2), "Oda", "another-spell")
    pick(play, "Oda", {"Spell": "Itch", "Skill": 16, "Listed cost": 3})
    assert (roll(play, "Oda", "Itch", 9), energy(play)) == (14, (1, 10))
    assert play["Oda"].sheet.powers[-1].name == "Itch"


def test_an_edit_to_the_sheet_keeps_the_missile_in_hand():
    play = holding("Fireball")
    play.apply()
    play.do(edits.correct(play["Oda"].with_sheet(powers=[row("Stun"), row("Fireball")])))
    assert timers(play, "Oda") == ["Fireball 2 in hand"]
    play.do(edits.correct(play["Oda"].with_sheet(powers=[])))
    assert now(play, "Oda").missile is None


def test_an_automatic_wizard_makes_enlarges_and_throws():
    play = fight(oda(), "Thug", apart=10)
    assert choose_action(GAME, play.state).move.offer == power_id(play, "Fireball")
    cast(play, "Fireball").roll("Oda", "Fireball", 9)
    assert choose_action(GAME, until(play, "Oda").state).move.offer == "enlarge-missile"
    until(act(play, "Oda", "enlarge-missile"), "Oda")
    assert choose_action(GAME, play.state).move.offer == "throw-missile"


def test_a_spell_reads_in_the_games_own_notation():
    said = [wording.of_power(GAME.abilities, oda().sheet, row(n)) for n in ("Ice Dagger", "Daze")]
    assert said == [
        "1 energy a level, Missile, Acc 3, 30/60, skill 15: 1d−1 impaling damage per level.",
        "3 energy, 2 s, −1 a yard, skill 15 against HT: as if stunned, until struck, for 1 minute,"
        " upkeep 2.",
    ]


@pytest.mark.parametrize("figures", [{"speed": 1}, {"seconds": 0}])
def test_a_bad_figure_is_refused_with_the_field(figures):
    with pytest.raises(BadInput, match="figures"):
        fight(oda(row("Stun", figures=figures)), "Thug")


def test_the_odds_of_a_resisted_spell():
    """GP-6: 10 against HT 10 wins when it rolls 10 or less, and lower than the subject."""
    ways = dict(zip(range(3, 11), (1, 3, 6, 10, 15, 21, 25, 27), strict=True))
    higher = {dice: 216 - sum(n for d, n in ways.items() if d <= dice) for dice in ways}
    wins = sum(n * (216 if dice <= 4 else higher[dice]) for dice, n in ways.items())
    play = cast(fight(oda(), "Thug", apart=5), "Stun")
    assert figure(play, "Lands") == pytest.approx(wins / 216**2)


def test_next_is_never_refused_for_a_casting_that_has_become_hopeless():
    play = cast(fight(oda(), "Thug", apart=20), "Daze")
    until(play, "Oda").next()
    assert (play.active, now(play, "Oda").casting, energy(play)) == ("Thug", None, (3, 10))


def test_many_spells_share_one_key_and_each_has_its_own_level():
    spells = [row("Stun", 10 + n).change(name=f"Hex {n}") for n in range(30)]
    play = fight(oda(*spells), "Thug")
    assert "cast-a-spell" in [each.id for each in quick_offers(play.state, GAME)]
    assert level(act(play, "Oda", "cast-a-spell", {"Spell": "Hex 4"})) == 14 - 1


def test_a_long_spell_shows_the_time_that_is_left():
    """GP-3, GP-14."""
    play = cast(fight(oda(), "Thug"), "Armor")
    play.roll("Oda", "Armor", 9)
    assert [timer.until for timer in play.face("Oda").timers] == ["60 seconds left"]
    until(play.next(), "Oda")
    assert [timer.until for timer in play.face("Oda").timers] == ["59 seconds left"]
