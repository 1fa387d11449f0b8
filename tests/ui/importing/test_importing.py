import pytest
from PySide6.QtGui import QGuiApplication

from tracker.engine.gm.new_fights import example_fight, new_fight
from tracker.games import game_ids, load_game
from tracker.games.stances.game import GAME
from tracker.storage import library

TABLE = "name,side,stance,hits,count,mood\nOgre,raiders,Stone,20,,grim\nImp,,Blood,2,3,\n"


def test_pasted_rows_are_previewed_then_added_in_one_step(bridge):
    before = bridge.state
    QGuiApplication.clipboard().setText(TABLE.replace(",", "\t"))
    bridge.press("Ctrl+V")
    assert all(words in bridge.reads() for words in ("Imp ×3", "no column “mood”", "4 combatants"))
    assert bridge.state is before
    bridge.press("Return")
    assert [(each.name, each.side) for each in bridge.state.combatants[8:10]] == [
        ("Ogre", "Raiders"),
        ("Imp 1", "Bridge guard"),
    ]
    bridge.press("Ctrl+Z")
    assert bridge.state == before


def test_a_spreadsheet_dropped_on_the_start_page_asks_for_its_game(gm, tmp_path):
    (tmp_path / "foes.csv").write_text(TABLE)
    gm.drop(tmp_path / "foes.csv")
    assert "Choose one above" in gm.reads()
    gm.click("Choose the game")
    gm.pick("Combat Stances")
    gm.click("Save to the roster")
    assert [entry.name for entry in library.load(GAME).entries] == ["Imp", "Ogre"]
    gm.click("Start a fight")
    assert gm["Ogre"].condition.hits == 40
    assert len(gm.window.documents.kept()) == 1


def test_one_bad_file_among_several_imports_nothing(bridge, tmp_path):
    (tmp_path / "good.csv").write_text(TABLE)
    (tmp_path / "bad.csv").write_text("name,hits\nOgre,lots\n")
    before = bridge.state
    bridge.drop(tmp_path / "good.csv", tmp_path / "bad.csv")
    assert "bad.csv. Row 2, column “hits”" in bridge.reads()
    bridge.press("Return", "Escape")
    assert bridge.state is before


@pytest.mark.parametrize("game", game_ids())
def test_the_template_imports_as_it_is_exported(gm, tmp_path, game):
    gm.sit_down_to(example_fight(load_game(game)))
    gm.command("template")
    gm.choose_file(tmp_path / "template")
    gm.press("Ctrl+I")
    gm.choose_file(tmp_path / "template.csv")
    gm.press("Return")
    while gm.dialog:
        gm.press("Ctrl+R", "Return")
    added, starters = gm.state.combatants[-2:], load_game(game).starters[:2]
    assert [each.sheet for each in added] == [each.sheet for each in starters]


def test_the_preview_asks_what_a_stat_block_left_open(gm):
    QGuiApplication.clipboard().setText(
        "Ferryman\nAttributes: Agility d6, Smarts d6, Spirit d8, Strength d8, Vigor d6\n"
        "Skills: Fighting d8\nPace: 6; Parry: 6; Toughness: 5\n"
    )
    gm.press("Ctrl+V")
    assert "Novice Wild Card" in gm.reads()
    gm.click("Side: Heroes")
    gm.pick("Foes")
    assert "Novice Extra" in gm.reads()
    gm.click("Ferryman: Wild Card?")
    gm.click("Start a fight")
    assert gm["Ferryman"].sheet.wild_card
    assert "wild_card" not in gm["Ferryman"].assumed


def test_a_new_fight_takes_the_sides_that_the_file_names(gm):
    gm.sit_down_to(new_fight(GAME))
    QGuiApplication.clipboard().setText("name,side\nA,Players\nB,Monsters\n")
    gm.press("Ctrl+V")
    assert "Players, Monsters" in gm.reads()
    gm.press("Return")
    assert [side.name for side in gm.state.sides] == ["Players", "Monsters"]


@pytest.mark.parametrize(
    ("name", "encoding", "said", "choice"),
    [
        ("Иван", "cp1251", "Windows-1252 is assumed", "Cyrillic"),
        ("山田、太郎", "cp932", "Choose its encoding above", "Japanese (Shift-JIS)"),
    ],
)
def test_the_gm_chooses_another_encoding(bridge, tmp_path, name, encoding, said, choice):
    (tmp_path / "foes.csv").write_bytes(f"name\n{name}\n".encode(encoding))
    bridge.drop(tmp_path / "foes.csv")
    assert said in bridge.reads()
    bridge.click("Encoding: Windows-1252")
    bridge.pick(choice)
    assert said not in bridge.reads()
    bridge.press("Return")
    assert bridge.state.combatants[-1].name == name
