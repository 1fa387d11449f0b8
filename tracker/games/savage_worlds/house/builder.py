"""The school builder (SW-64), and the same rows for the builds on a sheet."""

from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction

from tracker.engine import forms
from tracker.engine.forms import (
    Derived,
    Flag,
    Form,
    FormPart,
    Group,
    Item,
    Line,
    Meter,
    Number,
    Rows,
)
from tracker.engine.text import dotted
from tracker.games.savage_worlds.house import legality
from tracker.games.savage_worlds.house.builds import (
    ABILITIES,
    LISTS,
    MAX_PICKS,
    Build,
    Discipline,
    Pick,
    School,
    Style,
    picks_text,
)
from tracker.games.savage_worlds.house.legality import HouseEdge, Purchase
from tracker.games.savage_worlds.sheet import Sheet, Tables
from tracker.games.savage_worlds.words import PRINCIPLES

_PRINCIPLES = tuple(Item(each.capitalize(), each) for each in PRINCIPLES)


def _choices(purchase: Purchase) -> Iterator[Item]:
    """Each ability not yet picked, with the first new problem that picking it would cause."""
    taken = {pick.ability for pick in purchase.picks}
    known = {problem.rule for problem in purchase.problems()}
    for principle in (purchase.principle,) if purchase.principle else PRINCIPLES:
        for ability in LISTS[principle]:
            if ability.id not in taken:
                pick = Pick(ability=ability.id)
                tried = purchase.with_pick(pick).problems()
                refusal = next((p for p in tried if p.rule not in known - {"SW-68"}), None)
                detail = dotted(principle.capitalize(), ability.price, ability.summary)
                yield Item(ability.name, pick, detail, refusal)


def _pick_row(path: str, pick: Pick) -> Group:
    ability = ABILITIES[pick.ability]
    count = Number(f"{path}.count", "Picks", f"At most {ability.cap}", low=1, high=MAX_PICKS)
    return Group(ability.name, (count, Derived(ability.price, ability.summary)))


def _purchase_parts(path: str, purchase: Purchase) -> Iterator[FormPart]:
    """The meters head the picks that they count."""
    edge = purchase.edge
    if edge.budget:
        yield Meter(edge.name, purchase.cost, Fraction(edge.budget))
    if edge.allowance:
        yield Meter("Its Improved picks", purchase.improved_cost, Fraction(edge.allowance))
    yield Derived(f"{edge.name} needs", purchase.requirements)
    if edge.budget:
        rows = tuple(_pick_row(f"{path}.{at}", pick) for at, pick in enumerate(purchase.picks))
        hint = "The whole list, with the plain picks" if purchase.keeps else edge.rule
        yield Rows(path, edge.name, hint, rows=rows, add=tuple(_choices(purchase)))


def _build_row(path: str, build: Build, edge: HouseEdge) -> Group:
    plain, *further = legality.purchases(build, edge)
    parts: list[FormPart] = [Line(f"{path}.name", "Name")]
    if isinstance(build, School):
        parts.append(forms.Pick(f"{path}.principle", "Principle", "SW-56", items=_PRINCIPLES))
    parts.append(Flag(f"{path}.needs_martial_artist", "Needs Martial Artist", "SW-64"))
    parts += _purchase_parts(f"{path}.picks", plain)
    if isinstance(build, Style | Discipline):
        parts.append(Flag(f"{path}.improved", f"Improved {edge.name}"))
    for purchase in further:
        parts += _purchase_parts(f"{path}.improved_picks", purchase)
    if isinstance(build, Style):
        parts.append(Flag(f"{path}.muscle_memory", "Muscle Memory", "SW-58"))
    principle = build.principle.capitalize() if isinstance(build, School) else ""
    return Group(dotted(build.name, principle), tuple(parts), folded=bool(build.picks))


def _rows(
    field: str, label: str, builds: Sequence[Build], edge: HouseEdge, add: Iterable[Item]
) -> Rows:
    rows = tuple(_build_row(f"{field}.{at}", build, edge) for at, build in enumerate(builds))
    return Rows(field, label, edge.rule, rows=rows, add=tuple(add))


def warnings(builds: Iterable[tuple[Build, HouseEdge]]) -> tuple[str, ...]:
    bought = (each for build, edge in builds for each in legality.purchases(build, edge))
    return tuple(each.warning for each in bought if each.warning)


def builder_form(tables: Tables) -> Form:
    kinds: tuple[tuple[str, Sequence[Build], HouseEdge, Build], ...] = (
        ("schools", tables.schools, legality.STYLE, School(name="New school")),
        ("stances", tables.stances, legality.STANCE, Build(name="New stance")),
        ("disciplines", tables.disciplines, legality.DISCIPLINE, Discipline(name="New discipline")),
        ("techniques", tables.techniques, legality.TECHNIQUE, Build(name="New technique")),
    )
    groups = tuple(
        Group(
            field.capitalize(),
            (_rows(field, field.capitalize(), builds, edge, [Item(new.name, new)]),),
        )
        for field, builds, edge, new in kinds
    )
    every = [(build, edge) for _, builds, edge, _ in kinds for build in builds]
    bought = (each for build, edge in every for each in legality.purchases(build, edge))
    problems = tuple(problem for each in bought for problem in each.problems())
    return Form("School builder", groups, problems, warnings(every))


def sheet_rows(tables: Tables, sheet: Sheet) -> Iterator[Rows]:
    """Any saved build can be given to a fighter, who gets a copy."""
    styles = [Style.of(s, improved=improved) for s in tables.schools for improved in (False, True)]
    kinds: tuple[tuple[str, Sequence[Build], HouseEdge, Build], ...] = (
        ("styles", styles, legality.STYLE, Style(name="Own style")),
        ("stances", tables.stances, legality.STANCE, Build(name="Own stance")),
        ("disciplines", tables.disciplines, legality.DISCIPLINE, Discipline(name="Own discipline")),
        ("techniques", tables.techniques, legality.TECHNIQUE, Build(name="Own technique")),
    )
    for field, saved, edge, blank in kinds:
        add = [*(_gift(sheet, build, edge) for build in saved), Item(blank.name, blank)]
        yield _rows(field, field.capitalize(), getattr(sheet, field), edge, add)


def _gift(sheet: Sheet, build: Build, edge: HouseEdge) -> Item:
    improved = isinstance(build, Style | Discipline) and build.improved
    picks = build.held_picks if isinstance(build, Style | Discipline) else build.picks
    taught = sheet.change(styles=[build]) if isinstance(build, Style) else sheet
    refusal = next(legality.build_problems(taught, build, edge), None)
    return Item(build.name + (", Improved" if improved else ""), build, picks_text(picks), refusal)
