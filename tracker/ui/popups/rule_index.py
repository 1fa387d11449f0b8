"""The rules of a game's manual, by id."""

import re
from collections.abc import Mapping
from functools import cache

from msgspec import Struct

from tracker.engine import manuals

_RULE = re.compile(r"^\*\*([A-Z]+-[0-9]+) ([^*]+)\*\*(.*?)(?=\n\n|\Z)", re.MULTILINE | re.DOTALL)


class Rule(Struct, frozen=True):
    title: str
    text: str
    """Its first paragraph."""


@cache
def rules_of(game_id: str, edition: str = "") -> Mapping[str, Rule]:
    rules: dict[str, Rule] = {}
    for rule, title, text in _RULE.findall(manuals.page(game_id, edition)):
        tidy = " ".join(title.split()).rstrip(".:,"), " ".join(text.replace("**", "").split())
        rules.setdefault(rule, Rule(*tidy))
    return rules
