"""What can be added to a fight: parties, the roster, starters, and anyone new."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from tracker.engine import roster
from tracker.engine.encounter import AnyState
from tracker.engine.templates import Template, settle_in, template_of
from tracker.engine.text import dotted
from tracker.storage.library import Entry, Party, Roster

_MOST_SHOWN = 40


@dataclass(frozen=True, slots=True)
class Candidate:
    name: str
    shelf: str
    detail: str
    members: tuple[Template, ...]
    kept: Entry | Party | None = None


def matches(wanted: str, *texts: str) -> bool:
    """Each word that is typed begins a word of one of the texts."""
    known = f" {' '.join(texts)}".casefold()
    return all(f" {word}" in known for word in wanted.casefold().split())


def matching_entries(kept: Roster, wanted: str) -> list[Entry]:
    return [entry for entry in kept.entries if matches(wanted, entry.name, *entry.tags)]


def candidates(kept: Roster, state: AnyState, wanted: str) -> list[Candidate]:
    """The closest first; the last is always someone new of that name."""
    found = list(islice(_known(kept, state, wanted), _MOST_SHOWN))
    typed = wanted.casefold()
    found.sort(key=lambda c: (c.name.casefold() != typed, not c.name.casefold().startswith(typed)))
    new = roster.blank_combatant(kept.game, state, wanted or "Newcomer")
    return [*found, Candidate(new.name, "", "Someone new, with assumed stats", (Template(new),))]


def _known(kept: Roster, state: AnyState, wanted: str) -> Iterator[Candidate]:
    game = kept.game
    for party in kept.parties:
        if matches(wanted, party.name, "party"):
            names = (f"{m.name} ×{m.count}" if m.count > 1 else m.name for m in party.members)
            yield Candidate(
                party.name, "Party", ", ".join(names), tuple(kept.members(party)), party
            )
    for entry in matching_entries(kept, wanted):
        tables, combatant = settle_in(state.tables, entry.template)
        detail = game.describe(state.change(tables=tables), combatant)
        shelf = dotted(", ".join(entry.tags), "Roster")
        yield Candidate(entry.name, shelf, detail, (entry.template,), entry)
    for starter in game.starters:
        if matches(wanted, starter.name):
            detail = game.describe(game.blank, starter)
            yield Candidate(
                starter.name, "Starter", detail, (template_of(game, game.blank, starter),)
            )
