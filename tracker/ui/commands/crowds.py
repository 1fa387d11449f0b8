"""The Crowd menu."""

from tracker.engine.gm import edits
from tracker.engine.gm.crowd_turn import can_act_as_one
from tracker.storage import preferences
from tracker.ui.commands.registry import Commands, Standard
from tracker.ui.fight.page import FightPage
from tracker.ui.widgets.plain import Menu


def fill(commands: Commands, menu: Menu) -> None:
    together = commands.in_fight(menu, "crowd", "The Crowd &Goes…", FightPage.order_crowd, "G")
    commands.in_fight(menu, "crowd-pass", "The Crowd &Passes", FightPage.pass_crowd, "Shift+Space")
    commands.on_card(menu, "fold", "&Unfold or Fold the Crowd", _fold, "U")
    shared = commands.in_fight(menu, "shared", "Crowds Share Initiative", _toggle_shared)
    compact = commands.in_fight(menu, "compact", "Compact Cards in a &Large Fight", _toggle_compact)
    for action in (shared, compact):
        action.setCheckable(True)
    compact.setChecked(preferences.read().compact_cards)
    menu.addSeparator()
    commands.in_fight(
        menu,
        "select",
        "Select the Crowd, the Side or &All",
        lambda page: page.cards.select_more(),
        Standard.SelectAll,
    )

    def refresh(page: FightPage) -> None:
        together.setEnabled(can_act_as_one(page.controller.state))
        shared.setChecked(page.controller.state.crowds_share_initiative)

    commands.on_refresh(refresh)


def _fold(page: FightPage, who: str) -> None:
    page.cards.fold(who)


def _toggle_shared(page: FightPage) -> None:
    page.controller.start(edits.share_initiative(not page.controller.state.crowds_share_initiative))


def _toggle_compact(page: FightPage) -> None:
    wanted = not preferences.read().compact_cards
    preferences.update(compact_cards=wanted)
    page.cards.allow_compact(wanted)
