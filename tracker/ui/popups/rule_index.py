"""The rules of a game's manual, by id."""

import re
from collections.abc import Mapping
from functools import cache

from msgspec import Struct

from tracker.engine.resources import read_manual

_RULE = re.compile(r"^\*\*([A-Z]+-[0-9]+) ([^*]+)\*\*(.*?)(?=\n\n|\Z)", re.MULTILINE | re.DOTALL)


class Rule(Struct, frozen=True):
    title: str
    text: str
    """Its first paragraph."""


@cache
def rules_of(game_id: str) -> Mapping[str, Rule]:
    return {
        rule: Rule(" ".join(title.split()).rstrip(".:,"), " ".join(text.replace("**", "").split()))
        for rule, title, text in _RULE.findall(read_manual(game_id))
    }
