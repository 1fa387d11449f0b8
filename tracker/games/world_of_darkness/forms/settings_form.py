"""The editor of the settings."""

from tracker.engine.views.forms import Flag, Form, Group, Number
from tracker.games.world_of_darkness.model.sheet import State


def settings_form(state: State) -> Form:
    draw = (
        Flag("single_draw", "Single draw", "One card or d10 is added to the pool. WD-121"),
        Number(
            "draw_target",
            "First success at",
            "What pool and draw must reach. WD-121",
            low=1,
            high=30,
        ),
        Number(
            "draw_step", "Another for each", "Points beyond that figure. WD-121", low=1, high=30
        ),
    )
    styles = (
        Flag(
            "iron_skin_ignores_lock",
            "Iron Skin ignores the style lock",
            "Off, it is a passive like any other. WD-122",
        ),
        Flag("enforce_prerequisites", "Enforce prerequisites", "Off, the sheet only warns. WD-123"),
    )
    staking = (
        Number("stake_penalty", "Dice for the heart", "WP-10", low=-20, high=0),
        Number("stake_successes", "Successes for torpor", "WP-10", low=1, high=20),
    )
    groups = Group("Fighting Styles", styles), Group("Single draw", draw), Group("Staking", staking)
    return Form("Settings", groups)
