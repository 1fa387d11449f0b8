"""Savaged.us exports and Foundry actors."""

import json

import pytest

from tests.games.savage_worlds.import_fixtures.helpers import (
    KEEPER,
    SCOUT,
    adjustments,
    armour,
    attributes,
    dice,
    fighter,
    fighters,
    figures,
    hands,
    read,
    warnings,
    weapons,
)
from tracker.engine.errors import BadInput


def scout(**fields):
    return json.loads(SCOUT) | fields


def keeper(**fields):
    return json.loads(KEEPER) | fields


def lines(*documents):
    return "\n".join(map(json.dumps, documents))


def test_a_savaged_us_export():
    found = fighter(SCOUT)
    sheet = found.sheet
    assert (read(SCOUT).format, found.name, found.assumed) == (
        "Savaged.us export",
        "Canal Scout",
        (),
    )
    assert (sheet.wild_card, sheet.rank, sheet.bennies, sheet.running_die) == (
        True,
        "veteran",
        4,
        8,
    )
    assert attributes(found) == "d10−1 d6 d6 d8 d8"
    assert dice(found, "fighting", "throwing", "shooting") == "d8−1 d8 d10"
    assert [skill.name for skill in sheet.skills] == ["Athletics", "Boating"]
    assert (figures(found), adjustments(found)) == ((8, 9, "10 (3)"), (0, 0))
    assert (armour(found), sheet.shield.size, hands(found)) == (
        [1, 3, 3, 1],
        "small",
        {"Foil": "main"},
    )
    assert weapons(found) == {
        "Foil": "Str+d4 · Parry +1",
        "Repeater": "2d8−1 · AP 2 · 20/40/80 · RoF 2 · holds 12",
    }
    assert sheet.edges == ("block", "brawny", "level-headed")
    assert found.notes.splitlines() == [
        "Edges: Woodsman",
        "Hindrances: Curious (major)",
        "Abilities: Scales",
        "Gear: Spare helm",
        "Powers: Spark",
    ]


def test_followers_come_after_their_leader():
    dog = scout(name="Dog", wildcard=False, alliedExtras=[scout(name="Pup")])
    found = fighters(scout(alliedExtras=[dog, scout(name="Mule")]))
    assert [each.name for each in found] == ["Canal Scout", "Dog", "Pup", "Mule"]
    assert not found[1].sheet.wild_card


def test_wounds_and_fatigue_are_read_and_pointed_out():
    hurt = scout(wounds=2, fatigue=1)
    assert (fighter(hurt).condition.wounds, fighter(hurt).condition.fatigue) == (2, 1)
    assert "2 wounds, 1 fatigue" in warnings(hurt)


def test_what_an_export_lacks_is_assumed():
    sparse = scout(paceTotal=None, wildcard=None, attributes=scout()["attributes"][1:])
    assert fighter(sparse).assumed == ("wild_card", "agility.die", "pace")


def test_damage_that_is_not_understood_is_kept():
    odd = scout(weapons=[{"name": "Wand", "damage": "Spirit+d6"}])
    assert fighter(odd).sheet.weapons == ()
    assert "Wand (damage “Spirit+d6”)" in fighter(odd).notes
    assert "Not understood" in warnings(odd)


def test_a_foundry_actor():
    found = fighter(KEEPER)
    sheet = found.sheet
    assert (read(KEEPER).format, found.name, found.assumed) == ("Foundry actor", "Lock Keeper", ())
    assert (sheet.wild_card, sheet.rank, sheet.bennies, sheet.running_die) == (
        True,
        "seasoned",
        2,
        4,
    )
    assert (attributes(found), dice(found, "throwing")) == ("d6 d8 d6 d10 d12+2", "d6+1")
    assert (figures(found), adjustments(found)) == ((5, 8, "13 (2)"), (0, 1))
    assert (armour(found), hands(found)) == ([0, 2, 0, 2], {"Pole": "main"})
    assert weapons(found) == {"Pole": "Str+d4 · Parry +1 · Reach 1", "Hatchet": "Str+d6 · 3/6/12"}
    assert (sheet.edges, found.notes) == (("improved-sweep",), "Gear: Plate\nHindrances: Slow")


def test_the_old_foundry_layout_reads_the_same():
    old = json.loads(KEEPER.replace('"system"', '"data"'))
    del old["_stats"], old["data"]["pace"]
    old["data"]["stats"]["speed"] = {"value": 5, "runningDie": 4}
    for item in old["items"]:
        item["data"]["equipped"] = item["data"].pop("equipStatus", 0) >= 2
    assert fighter(old) == fighter(KEEPER)


def test_totals_typed_into_foundry_win():
    actor = keeper()
    actor["system"]["details"] = {"autoCalcToughness": False, "autoCalcParry": False}
    actor["system"]["stats"] |= {"toughness": {"value": 15, "armor": 4}, "parry": {"value": "6"}}
    assert figures(fighter(actor)) == (5, 6, "15 (4)")


@pytest.mark.parametrize(("kind", "wild_card"), [("character", True), ("npc", False)])
def test_without_a_flag_the_type_says_who_is_a_wild_card(kind, wild_card):
    actor = keeper(type=kind)
    del actor["system"]["wildcard"]
    assert fighter(actor).sheet.wild_card is wild_card


def test_there_are_two_hands():
    def knife(name, status):
        return {"type": "weapon", "name": name, "system": {"damage": "@str", "equipStatus": status}}

    actor = keeper(items=[knife("Left", 2), knife("Right", 4), knife("Third", 3)])
    assert hands(fighter(actor)) == {"Left": "off", "Right": "main"}
    assert "for want of a free hand: Third" in warnings(actor)


def test_effects_are_named_and_not_applied():
    actor = keeper(effects=[{"name": "Blessing", "changes": [{"key": "system.stats.size"}]}])
    actor["items"][-1]["effects"] = ["an id"]
    assert fighter(actor).sheet == fighter(KEEPER).sheet
    assert "check the numbers that these change: Blessing, Slow." in warnings(actor)


def test_a_compendium():
    text = lines(
        keeper(_id="a", name="Old name"),
        keeper(_id="b", name="#[CF_tempEntity]"),
        keeper(_id="c", name="Deleted"),
        keeper(_id="d", name="Barge", type="vehicle"),
        keeper(_id="e"),
        {"_id": "c", "$$deleted": True},
        keeper(_id="a", name="New name"),
    )
    assert [each.name for each in fighters(text)] == ["New name", "Lock Keeper"]
    assert read(text, "adventure").warnings == ("Left out, as neither characters nor NPCs: Barge.",)


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        (SCOUT[:400], "looks like a Savaged.us export, but it is cut short at line"),
        (KEEPER[:-4], "looks like a Foundry actor, but it is cut short"),
        (KEEPER.replace('"npc",', '"npc"'), "damaged at line 4, column 3"),
        (lines(keeper(), keeper())[:-9], "cut short at line 2"),
        ('{"toughnessTotal": ' + "[" * 100_000, "nested too deeply"),
        ({"attribute_assignments": {}, "edges": [4]}, "backup.*Export the character as JSON"),
        (scout(attributes=None), "In “Canal Scout”: attributes is missing"),
        (keeper(type="vehicle"), "type is “vehicle”"),
        (keeper(_stats={"systemId": "dnd5e"}), "“dnd5e” system"),
        (keeper(system={"attributes": []}), "system.attributes should be an object"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_damaged_file_is_refused(source, cause):
    with pytest.raises(BadInput, match=cause):
        read(source)


@pytest.mark.parametrize(
    "text",
    [
        '{"type": "character", "version": 5, "attributes": [{"attr_id": "st"}], "skills": []}',
        '{"type": "character", "version": 5, "attributes": [{"attr_',
        '{"name": "Cart", "type": "order", "items": [], "systemId": 4}',
        '{"name": "Guard", "smarts": 6, "game": "swade"}',
        '["swade", 4]',
        '["Attributes: Agility d6, Smarts d6"]',
        "[" * 100_000,
    ],
    ids=lambda text: text[:30],
)
def test_other_json_is_not_ours(text):
    assert read(text) is None


@pytest.mark.parametrize("text", [SCOUT, KEEPER], ids=["scout", "keeper"])
@pytest.mark.parametrize("around", ["```json\n{}```\n", "// From last week\n{}", "[{}]"])
def test_pasted_json_reads_the_same(text, around):
    assert fighter(around.format(text)) == fighter(text)


def test_an_items_type_is_read_in_any_case_and_an_unknown_one_is_named():
    assert fighter(KEEPER.replace('"skill"', '"Skill"')) == fighter(KEEPER)
    assert "kept in the notes: “Slow (curse)”" in warnings(KEEPER.replace("hindrance", "curse"))


@pytest.mark.parametrize(
    ("bonus", "text"), [("+2", "Str+d6+2"), ("1", "Str+d6+1"), ("-1", "Str+d6−1")]
)
def test_a_foundry_weapons_own_modifiers(bonus, text):
    numbers = {"damage": "@str+d6", "actions": {"dmgMod": bonus, "traitMod": "+1"}}
    found = fighter(keeper(items=[{"type": "weapon", "name": "Axe", "system": numbers}]))
    assert (weapons(found), found.notes) == ({"Axe": text}, "Axe (+1 to hit)")
