"""The Help menu."""

from tracker.ui.commands.registry import Commands, Standard
from tracker.ui.widgets.plain import Menu


def fill(commands: Commands, menu: Menu) -> None:
    window = commands.window
    commands.add(menu, "manual", "Rules &Manual", window.show_rule, Standard.HelpContents, "F1")
    commands.add(menu, "keys", "&Keys", lambda: window.manual.show_keys(), "?")
    commands.add(menu, "about", "&About Riposte", window.show_about)
