"""The View menu."""

from functools import partial
from typing import get_args

from PySide6.QtGui import QActionGroup

from tracker.storage import preferences
from tracker.storage.preferences import ThemeChoice
from tracker.ui.commands import players
from tracker.ui.commands.registry import Commands, Standard
from tracker.ui.fight.page import FightPage
from tracker.ui.widgets.plain import Menu


def _show_odds(commands: Commands) -> None:
    from tracker.ui.maneuver.odds import OddsPanel

    wanted = commands.actions["odds"].isChecked()
    preferences.update(shows_odds=wanted)
    for panel in commands.window.findChildren(OddsPanel):
        panel.switch(wanted)


def fill(commands: Commands, menu: Menu) -> None:
    window, now = commands.window, preferences.read()
    commands.add(menu, "palette", "Find &Anything…", window.show_palette, "Ctrl+K")
    commands.in_fight(menu, "pane", "Cards, Log or &Order of Play", FightPage.next_pane, "F6")
    menu.addSeparator()
    themes = QActionGroup(menu)
    names = ("Follow the &System", "&Dark", "&Light")
    for choice, name in zip(get_args(ThemeChoice), names, strict=True):
        action = commands.add(menu, choice, name, partial(window.choose_theme, choice))
        action.setCheckable(True)
        action.setChecked(choice == now.theme)
        themes.addAction(action)
    menu.addSeparator()
    size = window.text_size
    commands.add(menu, "larger", "La&rger Text", partial(size.step, 1), "Ctrl+=", "Ctrl++")
    commands.add(menu, "smaller", "S&maller Text", partial(size.step, -1), "Ctrl+-")
    commands.add(menu, "usual", "&Usual Text Size", partial(size.choose, 100), "Ctrl+0")
    menu.addSeparator()
    players.fill(commands, menu)
    menu.addSeparator()
    log = commands.add(menu, "log", "Lo&g", window.show_log, "Ctrl+L")
    log.setCheckable(True)
    log.setChecked(now.shows_log)
    odds = commands.add(menu, "odds", "S&how Odds", partial(_show_odds, commands), "Ctrl+Shift+O")
    odds.setCheckable(True)
    odds.setChecked(now.shows_odds)
    commands.add(
        menu, "full", "&Full Screen", window.toggle_full_screen, Standard.FullScreen, "F11"
    )
