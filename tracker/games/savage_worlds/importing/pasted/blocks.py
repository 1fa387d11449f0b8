"""Gathers sections into stat blocks, and finds the name at the head of each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from tracker.games.savage_worlds.importing.notation import DIE, as_name
from tracker.games.savage_worlds.importing.pasted.lists import depth_after, runs_on
from tracker.games.savage_worlds.importing.pasted.sections import ONCE, Section
from tracker.games.savage_worlds.words import RANKS

_WILD_CARD = re.compile(
    r"[\[(] ?(?:WC|Wild ?Card) ?[\])]|^Wild ?Card(?::|$)|[,-] Wild ?Card$", re.I
)
_EXTRA = re.compile(r"[\[(]Extra[\])]|^Extra$", re.I)
_RANK = re.compile(rf"(?:^|\()({'|'.join(RANKS)})(?:$|\)| (?:fe)?male\b| .*,)", re.I)
_STRAY = re.compile(r"^[^\w\"'“‘(\[]+|[\s:#•\ue000-\uf8ff\u2600-\u27bf\ufffd]+$")
_LONGEST_TITLE = 60


@dataclass
class Block:
    head: list[str]
    """The lines above the first section."""
    sections: list[Section] = field(default_factory=list)

    @property
    def name(self) -> str:
        """The first line, unless it is prose or a chapter's heading and another is a name."""
        lines = [line for line in self.head if _bare(line)]
        marked = [line for line in lines if _WILD_CARD.search(line) and _is_title(line)]
        headings = [line for line in reversed(lines) if line.startswith("#")]
        titles = [line for line in lines[:1] if len(line) <= _LONGEST_TITLE and line[-1] != "."]
        likely = (*marked, *headings, *titles, *filter(_is_title, lines), *lines, "")
        return _bare(likely[0])

    @property
    def wild_card(self) -> bool | None:
        if any(map(_WILD_CARD.search, self.head)):
            return True
        return False if any(map(_EXTRA.search, self.head)) else None

    @property
    def rank(self) -> str:
        """From a line under the name, such as "Seasoned Female Elf, Scout"."""
        lines = [line for line in self.head if line][1:3]
        return next((found[1] for line in lines if (found := _RANK.search(line[:200]))), "")

    def has(self, label: str) -> bool:
        return any(section.label == label for section in self.sections)


def gather(sections: Sequence[Section]) -> list[Block]:
    blocks, seen = [Block(_lines(sections[0].text))], set[str]()
    for section in sections[1:]:
        if section.label in seen:
            blocks.append(_next_block(blocks[-1]))
            seen = set()
        blocks[-1].sections.append(section)
        seen |= {section.label} & set(ONCE)
    return blocks


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n")]


def _next_block(previous: Block) -> Block:
    """Its head has so far been taken for the end of the block before, and is cut from it."""
    sections = previous.sections
    last = max(at for at, section in enumerate(sections) if section.label in ONCE)
    for place, section in enumerate(sections[last:], last):
        lines = _lines(section.text)
        if at := _name_line(lines):
            previous.sections = [*sections[:place], Section(section.label, "\n".join(lines[:at]))]
            return Block(lines[at:], sections[place + 1 :])
    return Block([])


def _name_line(lines: Sequence[str]) -> int | None:
    """Of several titles running, the earlier are the end of a wrapped list unless set apart."""
    depth, before, found, apart = depth_after(lines[0]), lines[0], None, None
    for at, line in enumerate(lines[1:], 1):
        gap = not lines[at - 1]
        if line and (gap or not depth) and not runs_on(before):
            if _is_title(line) and not (found and _RANK.search(line)):
                if gap or before.endswith(".") or line[0] == "#" or _WILD_CARD.search(line):
                    return at
                found = at
            elif found:
                break
            elif gap and before and line[0] != "•" and ":" not in line:
                apart = apart or at
        depth, before = depth_after(line, depth), line or before
    return found or apart


def _bare(line: str) -> str:
    unmarked = _EXTRA.sub("", _WILD_CARD.sub("", line[:400]))
    return as_name(_STRAY.sub("", unmarked.strip()))


def _is_title(line: str) -> bool:
    name = _bare(line)
    if not name or len(name) > _LONGEST_TITLE or name[-1] in ".,;!?" or ":" in line:
        return False
    words = re.findall(r"[^\W\d][\w'’-]*", re.sub(r"\(.*", "", name))
    small = [word for word in words if word[0].islower() and len(word) > 3]
    opens = bool(words) and not words[0][0].islower()
    return opens and len(small) <= (len(words) <= 3) and not re.search(rf"\b{DIE.pattern}", name)
