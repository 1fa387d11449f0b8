"""The editor of the settings."""

from tracker.engine.views.forms import Flag, Form, Group
from tracker.games.savage_worlds.model.sheet import State


def settings_form(state: State) -> Form:
    rules = (
        Flag(
            "original_shaken",
            "Original Shaken",
            "Recovering without a raise leaves only free actions that turn (SW-17).",
        ),
        Flag("binding_snake_eyes", "Binding snake eyes", "No benny rerolls them (SW-10)."),
        Flag(
            "squared_off",
            "Squared off",
            "Anyone not surprised declares a style before the first deal (SW-71).",
        ),
        Flag("wuxia", "Wuxia", "Qinggong lets a fighter fly (SW-117)."),
    )
    deck_hint = "Otherwise the app shuffles and deals (SW-3)."
    cards = (Flag("real_deck", "Type the cards of a real deck", deck_hint),)
    return Form("Settings", (Group("Rules", rules), Group("Action cards", cards)))
