"""Every command of the window: its menu, its keys, and when it can be used."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, get_args

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QMenuBar

from tracker.engine import edits, roster
from tracker.engine.moves import NOBODY
from tracker.engine.offers import Offer
from tracker.games import listings
from tracker.storage import preferences
from tracker.storage.preferences import ThemeChoice
from tracker.ui.conductor import EVERYWHERE
from tracker.ui.editors.rules import RulesEditor
from tracker.ui.fight.action_bar import MOST_QUICK
from tracker.ui.fight.card_menus import GM_KEYS
from tracker.ui.fight.page import FightPage
from tracker.ui.manual import KEYS
from tracker.ui.widgets.plain import Menu, no_mnemonic

if TYPE_CHECKING:
    from tracker.ui.window import Window

Standard = QKeySequence.StandardKey
Keys = str | QKeySequence.StandardKey


class Commands:
    def __init__(self, window: "Window") -> None:
        self._window = window
        self.bar = QMenuBar()
        self.actions: dict[str, QAction] = {}
        self._of_fights: list[QAction] = []
        self._controls: list[QAction] = []
        self._file(self._menu("&File"))
        self._edit(self._menu("&Edit"))
        self._fight(self._menu("F&ight"))
        self._view(self._menu("&View"))
        self._help(self._menu("&Help"))

    def _menu(self, title: str) -> Menu:
        menu = Menu(title, self.bar)
        self.bar.addMenu(menu)
        return menu

    def _add(
        self, menu: Menu | None, name: str, text: str, then: Callable[[], object], *keys: Keys
    ) -> QAction:
        action = QAction(text, self._window)
        bound = [
            s
            for key in keys
            for s in (
                [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key)
            )
        ]
        action.setShortcuts([s for at, s in enumerate(bound) if s not in bound[:at]])
        action.setAutoRepeat(name in ("undo", "redo"))
        action.setProperty(EVERYWHERE, name in ("save", "manual", "keys", "quit"))
        action.triggered.connect(lambda: then())
        self._window.addAction(action)
        if menu is not None:
            menu.addAction(action)
        self.actions[name] = action
        return action

    def _in_fight(
        self,
        menu: Menu | None,
        name: str,
        text: str,
        then: Callable[[FightPage], object],
        *keys: Keys,
    ) -> None:
        window = self._window
        self._of_fights.append(
            self._add(menu, name, text, lambda: window.page and then(window.page), *keys)
        )

    def _on_card(
        self,
        menu: Menu,
        name: str,
        text: str,
        then: Callable[[FightPage, str], object],
        *keys: Keys,
    ) -> None:
        def on_subject(page: FightPage) -> None:
            if (who := page.cards.subject) is None:
                self._window.say("Select a card first.")
            else:
                then(page, who)

        self._in_fight(menu, name, text, on_subject, *keys)

    def _file(self, menu: Menu) -> None:
        window, documents = self._window, self._window.documents
        self._add(menu, "home", "&Start Page", window.show_start, Standard.New, Standard.Close)
        new, examples = menu.submenu("New Fight"), menu.submenu("Example")
        for listing in listings():
            new.add(listing.name, partial(documents.new, listing.id))
            examples.add(listing.name, partial(documents.example, listing.id))
        self._add(menu, "open", "&Open…", documents.browse, Standard.Open)
        menu.addSeparator()
        self._in_fight(menu, "save", "Sa&ve", lambda _: documents.save(), Standard.Save)
        self._in_fight(
            menu,
            "save-as",
            "Save &As…",
            lambda _: documents.save_as(),
            Standard.SaveAs,
            "Ctrl+Shift+S",
        )
        self._in_fight(menu, "print", "&Print…", lambda _: window.show_printing(), Standard.Print)
        menu.addSeparator()
        self._add(menu, "quit", "&Quit", window.close, Standard.Quit, "Ctrl+Q")

    def _edit(self, menu: Menu) -> None:
        self._in_fight(menu, "undo", "Undo", lambda page: page.conductor.undo(), Standard.Undo)
        self._in_fight(
            menu,
            "redo",
            "Redo",
            lambda page: page.conductor.redo(),
            Standard.Redo,
            "Ctrl+Shift+Z",
            "Ctrl+Y",
        )
        menu.addSeparator()
        self._in_fight(menu, "add", "&Add Combatants…", FightPage.add, "A")
        self._on_card(menu, "edit", "&Edit Combatant…", lambda page, who: page.menus.edit(who), "E")
        self._on_card(
            menu, "duplicate", "&Duplicate", lambda page, who: page.menus.duplicate(who), "Ctrl+D"
        )
        self._on_card(
            menu,
            "remove",
            "&Remove",
            lambda page, who: page.conductor.start(roster.remove(who)),
            Standard.Delete,
        )
        menu.addSeparator()
        self._in_fight(
            menu,
            "rules",
            "Rules and &Sides…",
            _edit_rules,
            "Ctrl+,",
        )

    def _fight(self, menu: Menu) -> None:
        self._in_fight(menu, "next", "&Next", lambda page: page.conductor.next(), "Space")
        for number in range(MOST_QUICK + 1):
            self._in_fight(
                None,
                f"offer-{number}",
                "",
                partial(FightPage.press_offer, number=number),
                str(number),
            )
        self._on_card(menu, "act", "&Act…", lambda page, who: page.menus.act(who))
        self._on_card(
            menu, "style", "Change &Style or Stance", partial(FightPage.open_chip, which=0), "S"
        )
        self._on_card(
            menu, "stance", "Change Second Chip", partial(FightPage.open_chip, which=1), "T"
        )
        menu.addSeparator()
        for offer, key in GM_KEYS:
            self._on_card(menu, offer.id, f"{offer.label}…", partial(_start, offer), key)
        self._last = menu.addSeparator()
        self._in_fight(menu, "end", "End Fight", lambda page: page.conductor.start(edits.END_FIGHT))
        menu.aboutToShow.connect(partial(self._list_controls, menu))

    def _list_controls(self, menu: Menu) -> None:
        """The game's own, such as a reshuffle, and the editors of its tables."""
        for action in self._controls:
            menu.removeAction(action)
            action.deleteLater()
        self._controls = []
        if (page := self._window.page) is None:
            return
        game, state = page.conductor.game, page.conductor.state
        for offer in game.controls(state):
            self._controls.append(menu.add(offer.label, partial(_start, offer, page, NOBODY)))
        for form in game.table_forms(state):
            self._controls.append(
                menu.add(f"{form.title}…", partial(_edit_rules, page, form.title))
            )
        menu.insertActions(self._last, self._controls)

    def _view(self, menu: Menu) -> None:
        window, now = self._window, preferences.read()
        themes = QActionGroup(menu)
        names = ("Follow the &System", "&Dark", "&Light")
        for choice, name in zip(get_args(ThemeChoice), names, strict=True):
            action = self._add(menu, choice, name, partial(window.choose_theme, choice))
            action.setCheckable(True)
            action.setChecked(choice == now.theme)
            themes.addAction(action)
        menu.addSeparator()
        log = self._add(menu, "log", "Lo&g", window.show_log, "Ctrl+L")
        log.setCheckable(True)
        log.setChecked(now.shows_log)
        self._add(
            menu, "full", "&Full Screen", window.toggle_full_screen, Standard.FullScreen, "F11"
        )

    def _help(self, menu: Menu) -> None:
        window = self._window
        self._add(menu, "manual", "Rules &Manual", window.show_rule, Standard.HelpContents, "F1")
        self._add(menu, "keys", "&Keys", lambda: window.manual.show_page(KEYS), "?")
        self._add(menu, "about", "&About Riposte", window.show_about)

    def refresh(self) -> None:
        page = self._window.page
        for action in self._of_fights:
            action.setEnabled(page is not None)
        if page is not None:
            history = page.conductor.fight.history
            for name, step in (("undo", history.to_undo), ("redo", history.to_redo)):
                self.actions[name].setEnabled(step is not None)
                self.actions[name].setText(
                    no_mnemonic(f"{name.title()} {step.name if step else ''}")
                )
            self.actions["end"].setEnabled(page.conductor.state.stage == "fighting")


def _start(offer: Offer, page: FightPage, who: str) -> None:
    page.conductor.start(offer.move(who))


def _edit_rules(page: FightPage, tab: str = "") -> None:
    RulesEditor(page.conductor, page, tab).open()
