"""The editor of the settings."""

from tracker.engine.views.forms import Flag, Form, Group, Item, Pick
from tracker.games.fading_suns.model.sheet import State
from tracker.games.fading_suns.views.timeline_view import METHODS

_TIMING = (
    Pick(
        "method",
        "Method",
        "How initiative is set each round (FS-01)",
        items=tuple(Item(name, method) for method, name in METHODS.items()),
    ),
    Pick(
        "initiative_multiplier",
        "Frenzy initiative modifiers",
        "How much the opening action counts (FS-03)",
        items=tuple(Item(f"×{times}", times) for times in (1, 2, 3)),
    ),
    Pick(
        "empty_phases",
        "Empty phases",
        "Those in which nobody is due (FS-05)",
        items=(Item("Skipped", "skip"), Item("Counted", "count")),
    ),
    Pick(
        "off_balance",
        "Off balance lasts",
        "The penalty for defending early (FS-15)",
        items=(Item("The next action", "action"), Item("The rest of the round", "round")),
    ),
    Pick(
        "borrowing",
        "Defence with no action left",
        "Borrowing is allowed once a round (FS-17)",
        items=(Item("Refused", False), Item("Borrows from next round", True)),
    ),
)
_HOUSE = (
    Pick(
        "vp_damage",
        "VP damage",
        "The book rolls dice for them (FS-39)",
        items=(Item("Flat points", "flat"), Item("A die for each VP", "dice")),
    ),
    Flag("house_arts", "House arts", "The seven arts, their columns and flurries (FS-41)"),
    Pick(
        "artist_pair",
        "Artist’s Dodge and Escape",
        "What the art’s column is added to (FS-42)",
        items=(Item("Dexterity + Fight", "fight"), Item("The higher pair", "higher")),
    ),
    Pick(
        "pool_name",
        "Pool name",
        "What Mantok spends on damage (FS-48)",
        items=(Item("Wyrd", "Wyrd"), Item("Mana", "Mana")),
    ),
)


def settings_form(state: State) -> Form:
    waits = state.stage != "setup" and state.settings.method != state.timeline.method
    warnings = ("The new method starts with the next round.",) if waits else ()
    groups = (Group("Initiative", _TIMING), Group("House rules", _HOUSE))
    return Form("Settings", groups, (), warnings)
