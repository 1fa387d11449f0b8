"""Which maneuvers a fight has, when some of the house rules are turned off."""

from tracker.games.gurps.model.sheet import Settings

_SETTING_OF = {
    "committed-attack": "committed_attack",
    "defensive-attack": "defensive_attack",
    "beat": "beats",
    "ruse": "ruses",
    "stop-hit": "stop_hits",
    "contest-of-wills": "contest_of_wills",
    "pummel": "pummeling",
    "jaw": "extra_locations",
    "defensive": "grips",
    "reverse": "grips",
    "dive": "retreat_options",
    "sideslip": "retreat_options",
    "slip": "retreat_options",
}
"""By the id of an offer, a strike, a location, a grip or a retreat."""


def allows(settings: Settings, id: str) -> bool:
    return id not in _SETTING_OF or bool(getattr(settings, _SETTING_OF[id]))
