"""The editor of the settings."""

from tracker.engine.views.forms import Flag, Form, Group, Item, Pick


def settings_form() -> Form:
    returns = (Item("Own stance plus the opponent’s", "both"), Item("Opponent’s only", "opponent"))
    tallies = (Item("Damage adds up", "cumulative"), Item("Single blows only", "single"))
    fields = (
        Pick(
            "return_damage", "Return damage", "What an attacker takes on 1-5 (ST-05)", items=returns
        ),
        Pick(
            "threshold", "Threshold", "What counts towards breaking a charge (ST-16)", items=tallies
        ),
        Flag(
            "stances_locked",
            "Lock stances after the first turn",
            "Nobody may change stance from then on (ST-21)",
        ),
    )
    return Form("Settings", (Group("House rules", fields),))
