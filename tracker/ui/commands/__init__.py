"""Every command of the window: a file for each menu, and the registry that they fill."""

from typing import TYPE_CHECKING

from tracker.ui.commands import crowds, edit, fight, file, help, view
from tracker.ui.commands.registry import Commands

if TYPE_CHECKING:
    from tracker.ui.window import Window

_MENUS = {
    "&File": file,
    "&Edit": edit,
    "F&ight": fight,
    "&Crowd": crowds,
    "&View": view,
    "&Help": help,
}


def commands_of(window: "Window") -> Commands:
    commands = Commands(window)
    for title, module in _MENUS.items():
        module.fill(commands, commands.menu(title))
    return commands
