"""Gathers sections into stat blocks, and finds the name at the head of each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tracker.games.savage_worlds.importing.notation import DIE, as_name
from tracker.games.savage_worlds.importing.pasted.lists import depth_after, runs_on
from tracker.games.savage_worlds.importing.pasted.sections import ONCE, Section
from tracker.games.savage_worlds.importing.pasted.specials import OPENING
from tracker.games.savage_worlds.model.words import RANKS

_WILD_CARD = re.compile(
    r"[\[(] ?(?:WC|Wild ?Card) ?[\])]|^Wild ?Card(?::|$)|[,-] Wild ?Card$", re.I
)
_EXTRA = re.compile(r"[\[(]Extra[\])]|^Extra$", re.I)
_RANK = re.compile(rf"(?:^|\()({'|'.join(RANKS)})(?:$|\)| (?:fe)?male\b| .*,)", re.I)
_STATISTIC = re.compile(r"\bStr ?\+|\bd(?:4|6|8|10|12)\b|^•.*:|\b(?:Size|Armou?r) [+-]?[0-9]")
_STRAY = re.compile(r"^(?i:name): ?|^[^\w\"'“‘(\[]+|[\s:#•\ue000-\uf8ff\u2600-\u27bf\ufffd]+$")
_CORE = ("attributes", "skills", "toughness")
_LONGEST_TITLE = 60
_LONGEST_HEAD = 500


@dataclass
class Block:
    head: list[str]
    """The lines above the first section."""
    sections: list[Section] = field(default_factory=list)

    @property
    def name(self) -> str:
        """The first line, unless it is prose or a chapter's heading and another is a name."""
        lines = [line for line in self.head[-_LONGEST_HEAD:] if _bare(line)]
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

    @property
    def stray_statistics(self) -> list[str]:
        """The rest of the head is description, which no fight needs."""
        return [line for line in self.head if _STATISTIC.search(line)]

    def has(self, label: str) -> bool:
        return any(section.label == label for section in self.sections)


def gather(sections: Sequence[Section]) -> list[Block]:
    blocks, seen = [Block(_lines(sections[0].text))], set[str]()
    for section in sections[1:]:
        if section.label in seen:
            blocks.append(_next_block(blocks[-1]))
            seen = {each.label for each in blocks[-1].sections} & set(ONCE)
        blocks[-1].sections.append(section)
        seen |= {section.label} & set(ONCE)
    return blocks


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.split("\n")]


def _next_block(previous: Block) -> Block:
    """Its head has so far been taken for the end of the block before, and is cut from it."""
    sections = previous.sections
    for place, at in _heads(sections):
        lines = _lines(sections[place].text)
        previous.sections = [
            *sections[:place],
            Section(sections[place].label, "\n".join(lines[:at])),
        ]
        return Block(lines[at:], sections[place + 1 :])
    return Block([])


def _heads(sections: Sequence[Section]) -> Iterator[tuple[int, int]]:
    """The section and the line at which the next block may begin, the likeliest first.

    After a gap, it may have begun earlier, with a list that this block lacks.
    """
    last = max(at for at, section in enumerate(sections) if section.label in ONCE)
    core = max((at for at, each in enumerate(sections) if each.label in _CORE), default=last)
    for place in (*range(last, len(sections)), *range(core, last)):
        lines = _lines(sections[place].text)
        at = _name_line(lines, _last_entry(lines)) or _name_line(lines, 0)
        if at and (place >= last or not lines[at - 1]):
            yield place, at


def _last_entry(lines: Sequence[str]) -> int:
    """The last line that is plainly a list's or an ability's, so that no name is sought above it.

    A bullet before a name may be the Wild Card symbol, unless another name follows.
    """
    last = 0
    for at, line in enumerate(lines):
        following = filter(None, lines[at + 1 : at + 3])
        listed = line.startswith("•") and any(map(_is_title, following))
        if listed or OPENING.match(line.lstrip("• ")) or _STATISTIC.search(line):
            last = at
    return last


def _name_line(lines: Sequence[str], floor: int) -> int | None:
    """Of several titles running, the earlier are the end of a wrapped list unless set apart."""
    found = apart = None
    for at, before in _openings(lines):
        line, gap = lines[at], not lines[at - 1]
        if at <= floor:
            continue
        if _is_title(line) and not (found and _RANK.search(line)):
            if gap or before.endswith(".") or line[0] == "#" or _WILD_CARD.search(line):
                return at
            found = at
        elif found:
            break
        elif gap and before and line[0] != "•" and ":" not in line:
            apart = apart or at
    return found or apart


def _openings(lines: Sequence[str]) -> Iterator[tuple[int, str]]:
    """The places of the lines that need not belong to the text before, and that text."""
    depth, before = 0, ""
    for at, line in enumerate(lines):
        if at and line and (not depth or not lines[at - 1]) and not runs_on(before):
            yield at, before
        depth, before = depth_after(line, depth), line or before


def _bare(line: str) -> str:
    unmarked = _EXTRA.sub("", _WILD_CARD.sub("", line[:400]))
    return as_name(_STRAY.sub("", unmarked.strip()))


def _is_title(line: str) -> bool:
    name = _bare(line)
    if (
        not name
        or len(name) > _LONGEST_TITLE
        or line.endswith(":")
        or name[-1] in ".,;!?"
        or ":" in name
    ):
        return False
    words = re.findall(r"[^\W\d][\w'’-]*", re.sub(r"\(.*", "", name))
    small = [word for word in words if word[0].islower() and len(word) > 3]
    opens = bool(words) and not words[0][0].islower()
    return opens and len(small) <= (len(words) <= 3) and not re.search(rf"\b{DIE.pattern}", name)
