import pytest

from tests.games.fading_suns.helpers import (
    TABLES,
    cast,
    defend,
    dummy,
    edit_sheet,
    fight,
    gear,
    goal,
    midround,
    missed,
    new_round,
    problems,
    statuses,
    vitality,
)
from tracker.engine.views.forms import Derived
from tracker.games.fading_suns.game import GAME
from tracker.games.fading_suns.model.content import COLUMNS
from tracker.games.fading_suns.model.facts import LIGHT


def flurry(play, name, count=2):
    """The goal of each punch, all of which miss."""
    return [play.roll(name, "Attack", 19).total for _ in range(count)]


def test_the_columns():
    """FS-41, FS-47."""
    table = {art.name: [getattr(art.columns, name) for name in COLUMNS] for art in TABLES.arts}
    assert table == {
        "Shaidan": [4, -1, -1, 0, -1, 0, -1, 0, 2, 2, 1, 0],
        "Iron Heel": [1, 3, 1, 2, 0, 1, 2, 0, 1, 0, 0, 1],
        "Mantok": [2, 2, 0, 1, 1, 0, -1, 0, 0, 2, 0, 0],
        "Koto": [2, 1, 2, 0, -1, 0, 0, 0, 3, 0, 2, 0],
        "Graa": [2, 1, -1, 2, 0, 0, 0, 3, 0, -1, -1, 0],
        "Jox Kai Von": [2, -1, 2, 3, -1, 1, 1, -2, 2, 1, 2, 2],
        "Vhemtaar'ullan": [0, -2, 3, 2, 2, 3, -2, -2, 2, 3, 2, 3],
    }
    assert [art.name for art in TABLES.arts if not art.special] == ["Shaidan", "Iron Heel", "Koto"]


def test_columns_good_and_bad():
    """FS-X12, FS-41, FS-42: a melee action takes none."""
    play = midround("Oriel")
    assert (goal(play, "Oriel", "fist"), goal(play, "Oriel", "kick")) == (16, 11)
    assert missed(fight("Ruffian", "Oriel"), "Ruffian", "Oriel", "dodge") == 14
    assert missed(fight("Ruffian", "Oriel"), "Ruffian", "Oriel", "dodge", "shot") == 11
    assert missed(fight("Ruffian", "Oriel"), "Ruffian", "Oriel", "block", "fist") == 14
    assert goal(midround(cast("Vesk", fencing=["disarm"])), "Vesk", "disarm") == 12


@pytest.mark.parametrize(("pair", "dodge", "escape"), [("fight", 16, 10), ("higher", 18, 16)])
def test_the_artists_pair(pair, dodge, escape):
    """FS-X12, FS-42."""
    play = fight("Ruffian", ["Nasrin", "Urrgha"], (15, 1, 1), artist_pair=pair)
    assert missed(play, "Ruffian", "Nasrin", "dodge") == dodge
    play.set("Urrgha", gripped_by=play.id("Ruffian"))
    assert play.tile("Urrgha", "Escape").value == str(escape)


def test_flurries():
    """FS-X12, FS-44, FS-45, FS-46."""
    play = midround("Oriel")
    assert flurry(play.declare("Oriel", "flurry"), "Oriel") == [16, 16]
    assert statuses(play, "Oriel").count("spent") == 1
    assert (play.refusals("Oriel", "flurry"), goal(play, "Oriel", "fist")) == (["FS-46"], 16)
    assert new_round(play, 9, 1).refusals("Oriel", "flurry") == []
    play = midround("Oriel").declare("Oriel", "flurry").choose("Oriel", "Phase", 27)
    assert flurry(play, "Oriel") == [12, 12]
    assert flurry(fight("Brakk").declare("Brakk", "flurry"), "Brakk") == [11, 9]
    assert fight("Diego").refusals("Diego", "flurry") == ["FS-43"]


def test_each_punch_has_its_own_target_and_defence():
    """FS-46."""
    play = fight("Oriel", [dummy("A"), dummy("B")], (15, 1, 1)).declare("Oriel", "flurry", "A")
    play.choose("Oriel", "Punch", "Fist").roll("Oriel", "Attack", 3)
    assert play.roll("Oriel", "Damage", 2).total == 2
    defend(play.choose("Oriel", "Second target", "B"), "B", "block").roll("Oriel", "Attack", 3)
    play.roll("B", "Block", 3)
    assert (vitality(play, "A"), vitality(play, "B"), statuses(play, "B")) == (16, 19, ["spent"])


def test_brawlers_are_refused_martial_actions():
    """FS-37, FS-43."""
    brawler = cast("Diego", martial=["martial-fist"])
    assert problems(brawler) == fight(brawler).refusals("Diego", "martial-fist") == ["FS-43"]
    assert problems(cast("Brakk", martial=["sure-fist"])) == ["FS-37"]


def test_without_the_house_arts():
    """FS-41."""
    brawler = cast("Diego", martial=["martial-fist"])
    assert problems(brawler, house_arts=False) == []
    play = fight("Oriel", house_arts=False)
    assert goal(play, "Oriel", "martial-fist") == 12
    offered = {offer.id for offer in GAME.actions.offers(play.state, play.id("Oriel"))}
    assert not offered & {"flurry", "sweep", "unarmed-disarm"}


def test_graas_punches():
    """FS-X13, FS-51, FS-52."""
    play = fight("Urrgha").declare("Urrgha", "flurry").choose("Urrgha", "Punches", "4")
    assert flurry(play, "Urrgha", 4) == [11] * 4
    assert play.run.done
    assert flurry(fight("Urrgha").declare("Urrgha", "flurry"), "Urrgha") == [13, 13]
    play = fight(cast("Urrgha", fight=5)).declare("Urrgha", "flurry")
    assert play.choose("Urrgha", "Punches", "3").refused == "FS-51"


def test_graas_charge():
    """FS-X13, FS-34, FS-53: anyone else gains one die for 3 m."""
    play = midround("Urrgha").declare("Urrgha", "charge").choose("Urrgha", "Run", 7)
    assert play.roll("Urrgha", "Attack", 6).total == 14
    play.roll("Urrgha", "Damage", 1, 2, 3, 4, 4, 5, 5, 6)
    play.roll("Ruffian", "Armour", 1, 6)
    assert vitality(play, "Ruffian") == 3
    assert all(fighter.condition.prone for fighter in play.state.combatants)
    play = midround("Diego").declare("Diego", "charge").choose("Diego", "Run", 7)
    play.roll("Diego", "Attack", 6)
    assert play.run.pending.plan.total == 4


def test_graa_is_for_lightly_armoured_vorox():
    """FS-X13, FS-50."""
    assert problems(cast("Urrgha", armour=gear("Studded"))) == ["FS-50"]
    assert problems(cast("Brakk", art="graa", armour=None)) == ["FS-50"]
    assert "FS-50" in fight("Brakk").refusals("Brakk", "art:graa")


def test_mantok():
    """FS-X14, FS-48, FS-49."""
    play = midround("Corvin", "Brakk").declare("Corvin", "tornado-kick")
    assert play.roll("Corvin", "Attack", 10).total == 17
    assert play.question("Corvin", "Wyrd dice").high == 6
    play.choose("Corvin", "Wyrd dice", 3).roll("Corvin", "Damage", 1, 1, 2, 2, 3, 4, 5, 6, 6)
    play.roll("Brakk", "Armour", 1, 2, 5, 5, 6)
    assert (vitality(play, "Brakk"), play["Corvin"].condition.wyrd) == (4, 3)


@pytest.mark.parametrize(
    ("skill", "offer", "rule"),
    [(7, "tornado-kick", "FS-48"), (8, "strike", "FS-49"), (8, "martial-throw", "FS-49")],
)
def test_mantok_is_refused(skill, offer, rule):
    """FS-X14, FS-48, FS-49."""
    play = midround(cast("Corvin", fight=skill), pool_name="Mana").declare("Corvin", offer)
    play.roll("Corvin", "Attack", 3)
    assert not play.asked("Corvin", "Mana dice")
    assert play.choose("Corvin", "Spend Mana", True).refused == rule


def in_contact():
    play = midround("Vesk", ["Diego", "Ruffian"], others=(2, 1))
    play.set_fact(LIGHT, "dark")
    assert play.declare("Vesk", "grapple", "Diego").roll("Vesk", "Attack", 5).total == 12
    assert play.choose("Vesk", "Take contact", True).run.done
    return play


def test_contact():
    """FS-X15, FS-54, FS-55."""
    play = in_contact()
    assert (goal(play, "Vesk", "fist", "Ruffian"), goal(play, "Vesk", "shot", "Diego")) == (11, 7)
    defend(play.declare("Vesk", "fist", "Diego"), "Diego", "dodge")
    assert play.roll("Vesk", "Attack", 9).total == 15
    assert play.roll("Diego", "Dodge", 3).total == 9
    play.roll("Vesk", "Damage", 1, 5)
    play.roll("Diego", "Armour", 1, 2, 5, 6)
    assert (vitality(play, "Diego"), goal(play, "Vesk", "fist")) == (9, 11)


def test_contact_helps_defences_and_ends_on_an_uncontested_dodge_or_a_fall():
    """FS-55."""
    play = new_round(in_contact(), 1, 25, 1)
    assert missed(play, "Diego", "Vesk", "dodge") == 15
    assert play.declare("Diego", "break-contact").roll("Diego", "Escape", 1).total == 11
    assert play["Vesk"].condition.contact is None
    play = in_contact()
    play.set("Diego", vitality=0)
    assert play["Vesk"].condition.contact is None


def test_gripping_cancels_sight_penalties():
    """FS-54."""
    play = fight("Vesk")
    play.set_fact(LIGHT, "dark")
    play.set("Ruffian", gripped_by=play.id("Vesk"))
    assert goal(play, "Vesk", "fist") == 15


def test_the_lock_out():
    """FS-X16, FS-56, FS-57."""
    play = midround("Ilusen", ["Ruffian", dummy()], others=(1, 1))
    play.set("Ruffian", vitality=3)
    assert goal(play, "Ilusen", "sweep") == 16
    assert play.declare("Ilusen", "trip-kick", "Ruffian").roll("Ilusen", "Attack", 9).total == 15
    play.roll("Ilusen", "Damage", 2, 5, 5, 6)
    play.roll("Ruffian", "Armour", 4, 6)
    play.roll("Ruffian", "Survival", 1)
    assert (goal(play, "Ilusen", "sweep"), play.refusals("Ilusen", "trip-kick")) == (13, ["FS-57"])
    assert goal(midround(play["Ilusen"]), "Ilusen", "sweep") == 13
    assert problems(play["Ilusen"]) == []
    play.declare("Ilusen", "exorcise")
    assert goal(play, "Ilusen", "sweep") == 16


def test_the_lock_out_stops_a_flurry_but_a_shot_never_brings_it():
    """FS-57."""
    for offer, locked in (("flurry", True), ("shot", False)):
        play = fight("Ilusen", [dummy("A"), dummy("B")], (15, 1, 1))
        edit_sheet(play, "Ilusen", weapons=[gear("Rock")])
        play.declare("Ilusen", offer, "A").roll("Ilusen", "Attack", 3)
        play.roll("Ilusen", "Damage", "=19")
        play.roll("A", "Survival", 1)
        assert (play.run.done, play["Ilusen"].sheet.locked_out) == (True, locked)


def test_an_art_has_no_price():
    """FS-58."""
    parts = [
        part for group in GAME.sheet_form(GAME.blank, cast("Oriel")).groups for part in group.parts
    ]
    assert Derived("Cost of the art", "Left to the GM") in parts


@pytest.mark.parametrize(
    ("offer", "initiative", "expected", "dice"),
    [
        ("fist", 0, 17, 2),
        ("kick", -1, 12, 3),
        ("martial-fist", 0, 17, 3),
        ("martial-kick", -1, 12, 4),
        ("martial-hold", -1, 13, 3),
        ("martial-throw", -2, 12, 3),
        ("claw-fist", 0, 17, 4),
        ("tornado-kick", -1, 12, 5),
        ("sure-fist", -2, 19, 3),
        ("leaping-kick", -2, 11, 6),
        ("choke-hold", -3, 11, 4),
        ("speed-fist", 2, 17, 3),
        ("trip-kick", -2, 11, 4),
    ],
)
def test_the_unarmed_actions(offer, initiative, expected, dice):
    """FS-34, FS-37: Shaidan, at Dexterity 6 + Fight 7."""
    learned = [action.id for action in TABLES.actions if action.family == "martial"]
    play = midround(cast("Oriel", fight=7, martial=learned), dummy()).declare("Oriel", offer)
    assert play.roll("Oriel", "Attack", 1).total == expected
    assert play.run.pending.plan.total == dice
    assert next(a.initiative for a in TABLES.actions if a.id == offer) == initiative
