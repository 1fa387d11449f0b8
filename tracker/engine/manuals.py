"""A game's manual as the GM of one edition should read it.

resources/<game>/manual.toml has a table for each further edition: its `title`, which is in the
heading of each section that is its alone, and which of its rules change which of the usual ones.
Lines between `<!-- only ID -->` and `<!-- end -->` are for that edition alone, and with `not` for
all the others.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

from tracker.engine.resources import ROOT, read_manual, read_toml

_SECTION = re.compile(r"^(?=## )", re.MULTILINE)
_PASSAGE = re.compile(r"^<!-- (only|not) (\S+) -->\n(.*?)^<!-- end -->\n", re.MULTILINE | re.DOTALL)
_RULE = re.compile(r"\*\*([A-Z]+-[0-9]+) ([^*]+?)\.?\*\*(.*)", re.DOTALL)


def editions_of(game_id: str) -> Mapping[str, Mapping[str, Any]]:
    return read_toml(game_id, "manual") if (ROOT / game_id / "manual.toml").exists() else {}


@cache
def page(game_id: str, edition: str = "") -> str:
    """In a further edition, each of its rules also stands beside the one that it changes."""
    editions, usual, own = editions_of(game_id), "", ""
    for section in _SECTION.split(_passages_for(edition, read_manual(game_id))):
        heading = section.partition("\n")[0]
        whose = next((id for id, each in editions.items() if each["title"] in heading), "")
        if not whose:
            usual += section
        elif whose == edition:
            own += section
    if edition not in editions:
        return usual
    title, _, rest = usual.partition("\n")
    revised = "\n\n".join(_revised(rest, own, editions[edition]))
    return f"{title}: {editions[edition]['title']}\n\n{editions[edition]['lead']}\n{revised}\n{own}"


def _passages_for(edition: str, manual: str) -> str:
    def kept(passage: re.Match[str]) -> str:
        word, id, lines = passage.groups()
        return lines if (word == "only") == (id == edition) else ""

    return _PASSAGE.sub(kept, manual)


def _revised(usual: str, own: str, edition: Mapping[str, Any]) -> Iterator[str]:
    rules = {rule[1]: rule for rule in map(_RULE.match, own.split("\n\n")) if rule}
    for paragraph in usual.split("\n\n"):
        if not (rule := _RULE.match(paragraph)):
            yield paragraph
            continue
        id, title, text = rule.groups()
        wanted = (id, *edition["changed"].get(id, ()), *edition["replaced"].get(id, ()))
        newer = [rules[each] for each in wanted if each in rules]
        if newer and id in edition["replaced"]:
            title = newer[0][2]
        opening = f"**{id} {title}.** "
        for each in newer:
            yield f"{opening}*{edition['title']}{f', {each[1]}' * (each[1] != id)}:*{each[3]}"
            opening = ""
        if not newer:
            yield paragraph
        elif id not in edition["replaced"]:
            yield f"*{edition['otherwise']}*{text}"
        for each in filter(None, map(rules.get, edition["added"].get(id, ()))):
            yield f"*{edition['title']}, {each[1]}:*{each[3]}"
