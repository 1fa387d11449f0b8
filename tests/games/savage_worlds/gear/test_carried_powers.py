"""Weapons that carry a power: grenades, the flamethrower and venom."""

import pytest

from tests.games.savage_worlds.helpers import (
    SHAKEN,
    UNHURT,
    adjacent,
    apart,
    attack,
    bandits,
    card_text,
    extra,
    fight,
    health,
    hero,
    pending,
    weapon,
)
from tests.support.play import choose_action
from tests.support.tables import TableEditor
from tracker.engine.errors import BadInput
from tracker.engine.fight import validation
from tracker.engine.fight.actions import Action, offers_of
from tracker.engine.state.abilities import Power
from tracker.engine.state.moves import NOBODY
from tracker.games.savage_worlds.game import GAME

VENOM = Power(name="Venom", trigger="hurts", outcomes=[{"kind": "fatigue", "amount": {"plus": 1}}])


def kade(*weapons):
    return hero("Kade", throwing=8, shooting=8, weapons=weapons or [weapon("Grenade")])


def thrown(*foes, inches=5):
    foes = foes or (extra("B"), extra("C"))
    play = fight(kade(), list(foes))
    apart(play, "Kade", foes[0].name, inches)
    return play.declare("Kade", "throw-grenade").choose("Kade", "Caught", [f.name for f in foes])


def test_sp_x05_grenade():
    """SP-X05, SP-8, SP-9, SP-10."""
    play = thrown(*bandits(2), inches=8)
    assert play.roll("Kade", "Throwing", 5, 2).total == -2
    play.roll("Kade", "Deviation", 3)
    play.roll("Kade", "Direction", 9)
    play.choose(NOBODY, "Caught where it lands", ["Bandit 1", "Bandit 2"])
    play.choose(NOBODY, "It catches", "ticked")
    play.roll("Bandit 1", "Agility", "6+1")
    play.roll("Bandit 2", "Agility", 4)
    assert play.roll("Kade", "Damage to Bandit 2", 1, 2, 2).toughness == 5
    assert (health(play, "Bandit 1"), health(play, "Bandit 2")) == (UNHURT, SHAKEN)
    assert "lands 4″ off" in str(play.log)


def test_a_grenade_is_used_up_and_never_shot_or_reloaded():
    play = thrown(extra("B"))
    play.roll("Kade", "Throwing", 5, 2)
    play.roll("B", "Agility", "6+1")
    play.apply()
    offers = {offer.id for offer in offers_of(GAME, play.state, play.id("Kade"))}
    assert not offers & {"shoot", "aim", "reload", "draw", "throw-grenade"}
    assert "Grenade" not in card_text(play, "Kade")


@pytest.mark.parametrize(("holds", "penalty"), [(False, -4), (True, -2)])
def test_a_grenade_is_thrown_back(holds, penalty):
    """SP-11."""
    play = fight(kade(), extra("B"))
    play.set("B", hold=holds)
    play.declare("Kade", "throw-grenade").roll("Kade", "Throwing", "=4")
    play.choose(NOBODY, "The grenade", "Thrown back")
    assert play.roll("B", "Throw back", "=4").total == penalty
    play.roll("Kade", "Agility", 2, 2)
    play.roll("Kade", "Damage to Kade", 1, 2, 2)
    assert (health(play, "Kade"), health(play, "B")) == (SHAKEN, UNHURT)
    assert not play["B"].condition.hold


def test_a_grenade_that_is_not_thrown_back_goes_off():
    """SP-11."""
    play = thrown(extra("B"))
    play.roll("Kade", "Throwing", "=4")
    play.choose(NOBODY, "The grenade", "Thrown back").roll("B", "Throw back", "=3")
    assert play.waiting_for == ("B", "Agility")


def test_whoever_covers_a_grenade_takes_double_dice_and_shields_the_rest():
    """SP-11."""
    play = thrown(extra("B", vigor=10), extra("C"))
    play.roll("Kade", "Throwing", "=4")
    play.choose(NOBODY, "The grenade", "Covered")
    assert play.roll("Kade", "Damage to B", "=20").dice == (6,) * 6
    play.roll("C", "Agility", 2)
    assert play.roll("Kade", "Damage to C", 4, 4, 3).total == -7
    assert (health(play, "B"), health(play, "C")) == ("out", UNHURT)


def test_a_grenade_waits_for_a_player_who_is_caught():
    """SP-11."""
    play = thrown(hero("B").change(player=True))
    play.roll("Kade", "Throwing", "=4")
    assert play.waiting_for == (NOBODY, "The grenade")


def test_a_stowed_grenade_is_drawn_as_a_second_action():
    """SW-11."""
    play = fight(kade(weapon("Grenade", "stowed")), extra("B"))
    apart(play, "Kade", "B", 5)
    assert pending(play.declare("Kade", "throw-grenade")).total == -2


def test_a_flamethrower_burns_those_who_fail_to_evade():
    """SP-10, SP-12."""
    proof = {"name": "Salamander", "switches": [{"switch": "unhurt", "when": "fire"}]}
    play = fight(kade(weapon("Flamethrower")), extra("B", features=[proof]))
    assert play.offer("Kade", "use-weapon").detail_text == "Flamethrower d8"
    play.declare("Kade", "use-weapon").roll("Kade", "Shooting", 4, 2)
    assert play.roll("B", "Agility", 5).total == -2
    assert play.roll("Kade", "Damage to B", 9, 9).dice == (10, 10)
    assert health(play, "B") == UNHURT


@pytest.mark.parametrize(
    ("name", "damage", "fatigue"), [("Knife", 5, 1), ("Knife", 4, 0), ("Mace", 5, 0)]
)
def test_venom_rides_only_on_its_own_weapon_s_hits_that_hurt(name, damage, fatigue):
    play = fight(kade(weapon("Knife", power=VENOM), weapon("Mace", "off")), extra("B"))
    adjacent(play, "Kade", "B")
    play.declare("Kade", "attack").choose("Kade", "Weapon", name).roll("Kade", "Attack", "=5")
    play.roll("Kade", "Damage", f"={damage}")
    assert play["B"].condition.fatigue == fatigue


def test_a_weapon_s_power_is_edited_in_its_form():
    play = fight(kade(), extra("B"))
    editor = TableEditor(play.fight)
    path = f"{editor.set('weapons.Mace')}.power"
    editor[path] = next(i.value for i in editor.fields[path].items if i.label == "New power")
    editor["weapons.Mace.power.outcomes.0.amount.dice"] = 3
    play = fight(kade(editor["weapons.Mace"].change(hand="main")), hero("B", bennies=0))
    attack(play, "Kade", "=5")
    play.roll("Kade", "Damage", "=5")
    assert pending(play).dice == (6, 6, 6)


def test_a_carried_power_that_names_nothing_real_is_refused():
    play = fight(kade(), extra("B"))
    odd = kade(weapon("Knife", power=VENOM.change(area="moon"))).sheet
    state = play.state.change(combatants=[play["Kade"].change(sheet=odd), play["B"]])
    with pytest.raises(BadInput, match="Kade’s sheet, the Knife’s “Venom”: area is “moon”"):
        validation.check(GAME, state)


@pytest.mark.parametrize(("foes", "left"), [("B", 1), ("BC", 0)])
def test_automatic_play_saves_a_grenade_for_several(foes, left):
    play = fight(kade(weapon("Grenade", "off"), weapon("Pistol")), [*map(extra, foes)])
    play.start(choose_action(GAME, play.state))
    assert play["Kade"].condition.weapons[0].shots == left


def test_a_blow_that_waits_for_a_tie_keeps_its_venom():
    """SW-4."""
    play = fight(kade(weapon("Knife", power=VENOM)), extra("B"))
    adjacent(play, "Kade", "B")
    tie = play.state.timeline.change(ties=[{"who": play.id("B")}])
    play.do(Action("Tie", lambda table: table.update(timeline=tie)))
    attack(play, "Kade", "=5")
    play.roll("Kade", "Damage", "=5")
    assert play["B"].condition.fatigue == 0
    play.declare("B", "defend")
    assert (health(play, "B"), play["B"].condition.fatigue) == (SHAKEN, 1)
