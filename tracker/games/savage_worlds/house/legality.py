"""The builder's checks: budgets, limits and requirements. All of them are pure."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from tracker.engine.state.model import cached
from tracker.engine.state.moves import Refusal
from tracker.engine.state.names import repeated
from tracker.engine.text import counted, number
from tracker.games.savage_worlds.house.abilities import ABILITIES, EVADE, LISTS
from tracker.games.savage_worlds.house.builds import Build, Discipline, Pick, School, Style, tally
from tracker.games.savage_worlds.house.levels import learned
from tracker.games.savage_worlds.model import edges
from tracker.games.savage_worlds.model.sheet import Fighter, Sheet
from tracker.games.savage_worlds.model.words import ATTRIBUTES, RANKS, Attribute, Principle, Rank


class HouseEdge(Struct, frozen=True):
    name: str
    rule: str
    rank: Rank
    budget: int = 0
    allowance: int = 0
    fighting: int = 0
    needs_attribute: bool = False
    wild_cards_only: bool = False


STYLE = HouseEdge("Fighting Style", "SW-55", "novice", 1, fighting=8)
IMPROVED_STYLE = HouseEdge("Improved Fighting Style", "SW-57", "veteran", 1, 1)
MUSCLE_MEMORY = HouseEdge("Muscle Memory", "SW-58", "heroic", fighting=10)
STANCE = HouseEdge("Fighting Stance", "SW-59", "seasoned", 2, 1, needs_attribute=True)
DISCIPLINE = HouseEdge("Fighting Discipline", "SW-60", "seasoned", 1, needs_attribute=True)
IMPROVED_DISCIPLINE = HouseEdge("Improved Fighting Discipline", "SW-61", "seasoned", 2, 1)
TECHNIQUE = HouseEdge("Secret Technique", "SW-62", "seasoned", 4, 2, 10, wild_cards_only=True)


class Purchase(Struct, frozen=True, dict=True):
    """One house Edge with its picks. SW-66: it is checked apart from other packages."""

    edge: HouseEdge
    name: str
    picks: tuple[Pick, ...] = ()
    earlier: tuple[Pick, ...] = ()
    """The plain style's picks, which count first towards the limits."""
    kept: tuple[Pick, ...] = ()
    """The plain discipline's picks, which share this budget and allowance (SW-61)."""
    principle: Principle | None = None

    @property
    def counts(self) -> Counter[str]:
        return tally(self.kept + self.picks)

    @property
    def cost(self) -> Fraction:
        return sum((ABILITIES[name].cost * n for name, n in self.counts.items()), Fraction())

    @property
    def improved_cost(self) -> Fraction:
        """The cost of its picks past the ordinary limit (SW-65)."""
        before, cost = tally(self.earlier), Fraction()
        for name, count in self.counts.items():
            past = before[name] + count - ABILITIES[name].limit
            cost += ABILITIES[name].cost * min(max(past, 0), count)
        return cost

    @cached_property
    def attributes(self) -> tuple[Attribute, ...]:
        """The attributes that it needs: those of its costliest abilities (SW-63, SW-69)."""
        spent = {ABILITIES[n]: ABILITIES[n].cost * count for n, count in self.counts.items()}
        most = max(spent.values(), default=0)
        needed = {ability.attribute for ability, cost in spent.items() if cost == most}
        return tuple(each for each in ATTRIBUTES if each in needed and self.edge.needs_attribute)

    @property
    def requirements(self) -> str:
        edge = self.edge
        parts = (
            "Wild Card" if edge.wild_cards_only else "",
            edge.rank.capitalize(),
            "" if self.principle or not edge.budget else "a style",
            f"Fighting d{edge.fighting}" if edge.fighting else "",
            *(f"{attribute.capitalize()} d8" for attribute in self.attributes),
        )
        return ", ".join(filter(None, parts))

    @property
    def warning(self) -> str:
        """A note of any points left unspent (SW-68)."""
        unspent = self.edge.budget - self.cost
        if unspent <= 0 or self.edge is DISCIPLINE:
            return ""
        return f"{self.name}, {self.edge.name}: {number(unspent)} unspent, which is allowed (SW-68)"

    def with_count(self, ability: str, count: int) -> "Purchase":
        others = (pick for pick in self.picks if pick.ability != ability)
        return replace(self, picks=(*others, Pick(ability=ability, count=count)))

    def faults(self) -> Iterator[Refusal]:
        """What is wrong with the picks, whoever takes them."""
        edge, counts, before = self.edge, self.counts, tally(self.earlier)
        for ability in (ABILITIES[each] for each in counts):
            if self.principle and ability not in LISTS[self.principle]:
                listed = f"is not on the {self.principle.capitalize()} list"
                yield Refusal(edge.rule, f"{ability.name} {listed}")
            if counts[ability.id] + before[ability.id] > ability.cap:
                most = counted(ability.cap, "pick")
                yield Refusal("SW-65", f"{ability.name} is capped at {most}")
        if self.cost > edge.budget:
            points = f"{number(self.cost)} points is over the budget of {edge.budget}"
            yield Refusal("SW-68", points)
        if self.improved_cost > edge.allowance:
            cost = f"Picks past the usual limit cost {number(self.improved_cost)}"
            yield Refusal("SW-65", f"{cost}, and {edge.allowance or 'nothing'} is allowed")

    @cached_property
    def problems(self) -> Sequence[Refusal]:
        """The faults, each saying where it is."""
        where = f"{self.name}, {self.edge.name}"
        return [Refusal(fault.rule, f"{where}: {fault.reason}") for fault in self.faults()]

    def unmet(self, sheet: Sheet) -> Iterator[Refusal]:
        """What this fighter lacks for it."""
        edge, needs = self.edge, f"{self.name}: {self.edge.name} needs"
        if RANKS.index(sheet.rank) < RANKS.index(edge.rank):
            yield Refusal(edge.rule, f"{needs} {edge.rank.capitalize()} Rank")
        if (sheet.fighting.die or 0) < edge.fighting:
            yield Refusal(edge.rule, f"{needs} Fighting d{edge.fighting}")
        if edge.wild_cards_only and not sheet.wild_card:
            yield Refusal(edge.rule, f"{needs} a Wild Card")
        if edge is not STYLE and not sheet.styles:
            yield Refusal(edge.rule, f"{needs} a Fighting Style")
        for attribute in self.attributes:
            if sheet.trait(attribute).sides < 8:
                yield Refusal("SW-63", f"{needs} {attribute.capitalize()} d8")


@cached
def purchases(build: Build, edge: HouseEdge) -> Sequence[Purchase]:
    """The Edges that make up a build, of which `edge` is the first."""
    name, picks = build.name, build.picks
    if isinstance(build, School):
        principle = build.principle
        bought = [Purchase(edge, name, picks, principle=principle)]
        if not isinstance(build, Style) or build.improved:
            more = build.improved_picks
            bought.append(Purchase(IMPROVED_STYLE, name, more, picks, principle=principle))
        if isinstance(build, Style) and build.muscle_memory:
            bought.append(Purchase(MUSCLE_MEMORY, name))
        return bought
    bought = [Purchase(edge, name, picks)]
    if isinstance(build, Discipline) and build.improved:
        bought.append(Purchase(IMPROVED_DISCIPLINE, name, build.improved_picks, kept=picks))
    return bought


def builds_of(sheet: Sheet) -> Iterator[tuple[Build, HouseEdge]]:
    kinds: tuple[tuple[Sequence[Build], HouseEdge], ...] = (
        (sheet.styles, STYLE),
        (sheet.stances, STANCE),
        (sheet.disciplines, DISCIPLINE),
        (sheet.techniques, TECHNIQUE),
    )
    return ((build, edge) for builds, edge in kinds for build in builds)


def _build_problems(sheet: Sheet, build: Build, edge: HouseEdge) -> Iterator[Refusal]:
    for purchase in purchases(build, edge):
        yield from purchase.problems
        yield from purchase.unmet(sheet)
    if build.needs_martial_artist and not sheet.edge(edges.MARTIAL_ARTIST):
        yield Refusal("SW-64", f"{build.name} needs Martial Artist")
    if isinstance(build, Style) and build.muscle_memory and not build.improved:
        yield Refusal("SW-58", f"{build.name}: Muscle Memory needs the Improved style")


def sheet_warnings(sheet: Sheet) -> Iterator[str]:
    bought = (each for build, edge in builds_of(sheet) for each in purchases(build, edge))
    return (each.warning for each in bought if each.warning)


def sheet_problems(fighter: Fighter) -> Iterator[Refusal]:
    sheet = fighter.sheet
    for build, edge in builds_of(sheet):
        yield from _build_problems(sheet, build, edge)
    for principle in repeated([style.principle for style in sheet.styles]):
        yield Refusal("SW-55", f"A fighter has only one {principle.capitalize()} style")
    taken = {
        MUSCLE_MEMORY: sum(style.muscle_memory for style in sheet.styles),
        DISCIPLINE: len(sheet.disciplines),
        TECHNIQUE: len(sheet.techniques),
    }
    yield from (Refusal("SW-69", f"{e.name} is taken only once") for e, n in taken.items() if n > 1)
    yield from _exclusions(fighter)


def _exclusions(fighter: Fighter) -> Iterator[Refusal]:
    """Abilities that cannot be taken with a standard Edge that they have (SW-70)."""
    rivals = {"free-strike": edges.FIRST_STRIKE, "reactive": edges.COUNTERATTACK}
    for ability in learned(fighter):
        rival = edges.EXTRACTION if ability is EVADE else rivals.get(ability.family or "")
        if rival and fighter.sheet.edge(rival):
            yield Refusal("SW-70", f"{ability.name} cannot be taken with {rival.name}")
