"""The File menu."""

from functools import partial

from tracker.games import listings
from tracker.ui.commands.registry import Commands, Standard
from tracker.ui.fight.page import FightPage
from tracker.ui.widgets.plain import Menu


def fill(commands: Commands, menu: Menu) -> None:
    window, documents = commands.window, commands.window.documents
    commands.add(menu, "home", "&Start Page", window.show_start, Standard.New, Standard.Close)
    new, examples = menu.submenu("New Fight"), menu.submenu("Example")
    for listing in listings():
        new.add(listing.name, partial(documents.new, listing.id))
        examples.add(listing.name, partial(documents.example, listing.id))
    commands.add(menu, "open", "&Open…", documents.browse, Standard.Open)
    menu.addSeparator()
    commands.in_fight(menu, "save", "Sa&ve", lambda _: documents.save(), Standard.Save)
    commands.in_fight(
        menu,
        "save-as",
        "Save &As…",
        lambda _: documents.save_as(),
        Standard.SaveAs,
        "Ctrl+Shift+S",
    )
    commands.in_fight(menu, "print", "&Print…", lambda _: window.show_printing(), Standard.Print)
    menu.addSeparator()
    commands.add(menu, "import", "&Import…", lambda: window.importer.browse(), "Ctrl+I")
    for name, text in (("csv", "&Export Combatants as CSV…"), ("template", "CSV &Template…")):
        commands.in_fight(
            menu, name, text, partial(_export_table, commands, template=name == "template")
        )
    menu.addSeparator()
    commands.add(menu, "quit", "&Quit", window.close, Standard.Quit, "Ctrl+Q")


def _export_table(commands: Commands, page: FightPage, *, template: bool) -> None:
    commands.window.importer.export_table(page.controller.fight, template=template)
