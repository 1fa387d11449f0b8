"""The editor of the settings."""

from tracker.engine.resources import read_toml
from tracker.engine.views.forms import Flag, Form, Group, Item, Number, Pick
from tracker.games.gurps.model.sheet import MAX_TECH_LEVEL, State

_UNAIMED = (Item("On the torso", "torso"), Item("At random", "random"))
_OTHERS = (
    Pick(
        "unaimed_hits", "Unaimed hits land", "Unless a location is picked (GU-21)", items=_UNAIMED
    ),
    Number("tech_level", "Tech level", "For First Aid (GP-30)", low=0, high=MAX_TECH_LEVEL),
)


def settings_form(state: State) -> Form:
    *groups, (last, ticks) = (
        (heading, tuple(Flag(id, *words) for id, words in rows.items()))
        for heading, rows in read_toml("gurps", "settings").items()
    )
    return Form("Settings", (*(Group(*each) for each in groups), Group(last, (*ticks, *_OTHERS))))
