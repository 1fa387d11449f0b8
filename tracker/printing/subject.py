"""One combatant as every layout prints them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tracker.engine.encounter import AnyState, Combatant
from tracker.engine.faces import Face, face_of
from tracker.engine.game import AnyGame
from tracker.engine.hiding import secrets_of
from tracker.engine.text import dotted
from tracker.engine.views import Chip, Line, Section, Summary, Tally, Tile, Track
from tracker.printing.tracks import capacity


@dataclass(frozen=True, slots=True)
class Subject:
    who: str
    name: str
    side: int
    side_name: str
    summary: Summary
    fallen: str
    now: tuple[Line, ...]
    """From their card: style, stance, conditions, changed numbers and effects."""
    notes: str

    @property
    def tallies(self) -> list[Tally]:
        return [tally for tally in self.summary.tallies if capacity(tally.track)]

    @property
    def notes_section(self) -> Section:
        return Section("Notes", (Line("", self.notes),) if self.notes else ())

    @property
    def plain_to_see(self) -> list[str]:
        """On a card or sheet: what is ticked, and the sections that need no tick."""
        sections = self.summary.sections
        boxes = (*self.summary.conditions, *(line for each in sections for line in each.lines))
        titles = (section.title for section in sections if section.ticked is not False)
        return [*(line.name for line in boxes if line.ticked), *titles]

    def now_lines(self, besides: Sequence[str]) -> list[Line]:
        """How they stand, without saying again what the layout shows in another way."""
        news = [
            f"{each.name} {each.text}".strip()
            for each in self.now
            if not any(each.text in shown for shown in besides)
        ]
        lead = self.fallen or ("Now" if news else "")
        return [Line(lead, dotted(*news))] if lead else []


def subject_of(
    game: AnyGame, state: AnyState, rested: AnyState, who: str, summary: Summary
) -> Subject:
    """`rested` is the same fight with everyone fresh: only what differs from it is news."""
    combatant, face = state[who], face_of(game, state, who)
    summary = _completed(summary, face, combatant)
    usual = set(_now(face_of(game, rested, who), summary))
    news = (line for line in _now(face, summary) if line not in usual)
    return Subject(
        who=who,
        name=face.name,
        side=face.side,
        side_name=combatant.side,
        summary=summary,
        fallen=face.fallen,
        now=() if face.fallen else tuple(news),
        notes=combatant.notes.strip(),
    )


def _completed(summary: Summary, face: Face, combatant: Combatant) -> Summary:
    """What a game leaves unsaid comes from its card, and the engine adds what it knows."""
    parts = face.parts
    lines = (line for each in summary.sections if not each.common for line in each.lines)
    return replace(
        summary,
        kind=dotted(
            summary.kind, *secrets_of(combatant), "assumed stats" * bool(combatant.assumed)
        ),
        figures=summary.figures or tuple(part for part in parts if isinstance(part, Tile)),
        tallies=summary.tallies or tuple(Tally(part) for part in parts if isinstance(part, Track)),
        brief=summary.brief or tuple(Line(line.name, line.figure) for line in lines),
    )


def _now(face: Face, summary: Summary) -> Iterator[Line]:
    timed = {timer.what for timer in face.timers}
    usual = {tile.label: tile.value for tile in summary.figures}
    for part in face.parts:
        if isinstance(part, Chip) and part.kind != "none" and part.label not in timed:
            caption = part.caption.partition(" · ")[0]
            yield Line(f"{caption}:" if caption else "", part.label)
        elif isinstance(part, Tile) and usual.get(part.label, part.value) != part.value:
            yield Line("", f"{part.label} {part.value}")
    for timer in face.timers:
        if not timer.passing:
            yield Line("", f"{timer.what} ({timer.until})" if timer.until else timer.what)
