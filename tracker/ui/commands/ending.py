"""The commands for a fight's end, within the Fight menu."""

from functools import partial

from PySide6.QtGui import QGuiApplication

from tracker.engine import edits
from tracker.engine.markdown import log_as_markdown, log_has_secrets
from tracker.ui.commands.registry import Commands
from tracker.ui.fight.page import FightPage
from tracker.ui.next_fight import NextFightDialog
from tracker.ui.widgets.plain import Menu


def fill(commands: Commands, menu: Menu) -> None:
    window = commands.window
    commands.in_fight(menu, "play-on", "&Play On", lambda page: page.conductor.start(edits.PLAY_ON))
    commands.in_fight(
        menu,
        "next-fight",
        "Next &Fight With These Combatants…",
        lambda page: NextFightDialog(page.conductor.fight, window.documents, window).open(),
        "Ctrl+Shift+N",
    )
    copy = partial(_copy_log, commands)
    commands.in_fight(menu, "copy-log", "Copy &Log as Markdown", copy, "Ctrl+Shift+C")
    commands.on_refresh(partial(_enable, commands))


def _copy_log(commands: Commands, page: FightPage) -> None:
    QGuiApplication.clipboard().setText(log_as_markdown(page.conductor.fight))
    has_secrets = log_has_secrets(page.conductor.fight)
    warning = " It has real names, and those who are hidden." * has_secrets
    commands.window.say(f"The log is on the clipboard, as Markdown.{warning}")


def _enable(commands: Commands, page: FightPage) -> None:
    state = page.conductor.state
    commands.actions["play-on"].setEnabled(state.stage == "over" and bool(state.head_count))
    commands.actions["next-fight"].setEnabled(state.stage == "over" and bool(state.combatants))
