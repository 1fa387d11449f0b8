"""The editor of the settings."""

from tracker.engine.views.forms import Flag, Form, Group, Item, Pick
from tracker.games.gurps.model.sheet import State


def settings_form(state: State) -> Form:
    unaimed = (Item("On the torso", "torso"), Item("At random", "random"))
    fields = (
        Flag(
            "beat_needs_opening",
            "A Beat needs an opening",
            "It must follow a parry or block (GU-41)",
        ),
        Flag("unarmed_etiquette", "Unarmed Etiquette", "Weapons do not parry bare hands (GU-63)"),
        Flag("severing", "Limbs can be severed", "Otherwise they are only crippled (GU-22)"),
        Flag(
            "critical_tables",
            "Critical tables",
            "Critical hits and misses roll for an effect (GU-29)",
        ),
        Pick(
            "unaimed_hits",
            "Unaimed hits land",
            "Unless a location is picked (GU-21)",
            items=unaimed,
        ),
        Flag("chambara", "Chambara rules", "Masters leap, retreat and sense more (GU-69)"),
    )
    return Form("Settings", (Group("House rules", fields),))
