"""A GM's own Edge, power or hazard: written in the editor or in TOML, and then played."""

import shutil

import pytest
from msgspec.structs import replace

from tests.support.casts import brawl, play_until
from tracker.engine import game as game_module
from tracker.engine import resources
from tracker.engine.gm import edits
from tracker.games import game_ids, load_game
from tracker.storage import packs
from tracker.ui.editors.form_view import GroupView, RowsView


def sit_down(gm, game="savage-worlds"):
    fight = brawl(game, foes=["Ogre"] if game == "savage-worlds" else None)
    hero = fight.state.combatants[0]
    if game == "savage-worlds":
        hero = hero.with_sheet(arcane=hero.sheet.arcane.change(die=8))
        fight.do(edits.correct(hero))
    gm.sit_down_to(play_until(fight, lambda state: state.active == hero.id))
    return hero.id


def add(gm, table, row):
    gm.click(f"Add to {table}")
    gm.pick(row)


def open_abilities(gm):
    gm.press("e", "Ctrl+Tab")


def use(gm, power):
    gm.press("Ctrl+K")
    gm.enter(power)


def test_ice_bolt_is_written_from_bolt_in_nine_inputs_and_slows_its_target(gm):
    sit_down(gm)
    open_abilities(gm)
    add(gm, "Powers", "Bolt")
    gm.type("Ice bolt")
    add(gm, "Outcomes", "Lasting effect")
    gm.type("Slowed")
    add(gm, "Bonuses", "Pace")
    gm.type("-2")
    assert "2d6 damage; Pace −2, until their turn ends" in gm.reads()
    gm.press("Return")
    assert (gm.front, gm.inputs) == (gm.window, 9)

    pace = sum(each.value for each in gm["Ogre"].bonuses("pace"))
    use(gm, "ice bolt")
    gm.enter("=5", "=3")
    assert [effect.label for effect in gm["Ogre"].effects] == ["Slowed"]
    assert sum(each.value for each in gm["Ogre"].bonuses("pace")) == pace - 2
    assert gm["Bao"].condition.pools == {"power-points": 9}


def test_a_power_brings_its_pool_which_then_cannot_be_removed(gm):
    sit_down(gm)
    open_abilities(gm)
    add(gm, "Powers", "Bolt")
    assert gm.field("Holds").field.text() == "10"
    pool = gm.field("Holds").parent().parent()
    assert isinstance(pool, GroupView)
    pool.remover.click()
    assert "A power needs that. Without it, “Bolt”: pool is “power-points”" in gm.reads()
    gm.click("Save")
    assert [each.id for each in gm["Bao"].sheet.pools] == ["power-points"]


def test_rare_fields_are_folded_away_and_one_that_is_cleared_stays_in_view(gm):
    sit_down(gm)
    open_abilities(gm)
    add(gm, "Powers", "New power")
    assert "Once a fight" not in gm.reads()
    power = gm.field("Name").parent().parent()
    power.more.click()
    gm.click("Once a fight")
    power.more.click()
    assert "Avoided by" not in gm.reads()
    gm.click("Once a fight")
    assert not gm.field("Once a fight").button.looks.on


@pytest.mark.parametrize("game", game_ids())
def test_a_hazard_is_written_in_the_tables_and_falls_on_the_selected_card(gm, game):
    sit_down(gm, game)
    gm.press("Ctrl+,")
    gm.click("Abilities")
    hazards = gm.state.tables.hazards
    gm.click(f"Hazards ({len(hazards)})")
    if hazards:
        add(gm, "Hazards", "New hazard")
    else:
        gm.click("New hazard")
    gm.type("Acid")
    gm.click("Damage")
    gm.fill("Dice", 0)
    gm.fill("Amount", 14 if game == "savage-worlds" else 6)
    gm.press("Return")
    victim = gm.state.combatants[-1]
    gm.page.cards.select(victim.id)
    gm.press("z")
    if hazards:
        gm.press(gm.key_of("Hazard"))
        gm.pick("Acid")
    while gm.dialog:
        assert not gm.dialog.exchange.run.problem
        gm.press("Ctrl+Return")
    assert gm.state[victim.id].condition != victim.condition


def test_a_long_table_is_searched_and_its_folded_rows_say_what_they_do(gm):
    sit_down(gm)
    gm.press("Ctrl+,")
    gm.click("Abilities")
    gm.click(f"Powers ({len(gm.state.tables.powers)})")
    next(each for each in gm.front.findChildren(RowsView) if each.isVisible()).finder.setFocus()
    gm.type("blast")
    assert "2d6 damage to each" in gm.reads()
    assert "Bolt" not in gm.reads()


SUNBEAM = """
[[powers]]
name = "Sunbeam"
kind = "power"
pool = "power-points"
cost = 3
roll.trait = "arcane"
outcomes = [{ kind = "damage", amount.dice = 3 }]
"""


@pytest.fixture
def copied(tmp_path, monkeypatch):
    """Resources that a test may add to."""
    root = shutil.copytree(resources.ROOT, tmp_path / "resources")
    for module in (resources, game_module):
        monkeypatch.setattr(module, "ROOT", root)
    yield root
    resources.read_toml.cache_clear()


def test_a_power_added_by_toml_alone_is_picked_and_played(gm, copied, monkeypatch):
    (copied / "savage-worlds/abilities/mine.toml").write_text(SUNBEAM, encoding="utf-8")
    unread = replace(load_game("savage-worlds"))  # A game reads its tables once.
    monkeypatch.setattr("tests.support.casts.load_game", lambda _: unread)
    sit_down(gm)
    open_abilities(gm)
    add(gm, "Powers", "Sunbeam")
    gm.press("Return")
    use(gm, "sunbeam")
    assert "3 PP" in gm.reads()
    gm.enter("=4", "=30")
    assert gm["Bao"].condition.pools == {"power-points": 7}
    assert gm["Ogre"].out


def test_a_skill_that_a_power_rolls_cannot_be_removed(gm):
    hero = sit_down(gm)
    chant = {"name": "Chant", "roll": {"trait": "skill:Singing"}}
    edited = gm.state[hero].with_sheet(skills=[{"name": "Singing"}], powers=[chant])
    gm.page.controller.start(edits.correct(edited))
    gm.press("e")
    skills = next(each for each in gm.front.findChildren(RowsView) if each.part.id == "skills")
    skills.findChild(GroupView).remover.click()
    assert "“Chant”: roll.trait is “skill:Singing”" in gm.reads()
    assert gm.front.draft.sheet.skills == edited.sheet.skills


def test_an_edge_written_for_a_pack_is_given_out_in_a_later_fight(gm):
    sit_down(gm)
    gm.press("Ctrl+,", "Ctrl+Shift+Backtab")
    table = "Edges, Hindrances and Special abilities"
    gm.click(f"{table} ({len(gm.state.tables.features)})")
    add(gm, table, "New Edge")
    gm.type("Iron Skull")
    gm.scroll_to(gm.field("Text"))
    add(gm, "Bonuses", "Toughness")
    gm.click("Pack: none, this fight only")
    gm.pick("Keep these rules as a pack…")
    gm.enter("Ours")
    game = gm.page.controller.game
    gm.click("Save")
    fight = brawl(game.id, tables=packs.named(game, "Ours").tables)
    gm.sit_down_to(play_until(fight, lambda state: state.active))
    open_abilities(gm)
    add(gm, table, "Iron Skull")
    gm.press("Return")
    added = gm[gm.active].bonuses("toughness")
    assert ("Iron Skull", 1) in [(each.label, each.value) for each in added]
