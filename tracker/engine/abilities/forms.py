"""The editors of a sheet's abilities and of the fight's tables of them, the same in every game."""

from collections.abc import Iterable, Iterator

from tracker.engine.abilities import wording
from tracker.engine.abilities.fields import Fields
from tracker.engine.abilities.rules import POOL, AnyRules, Keyed, Term, label_of
from tracker.engine.limits import MAX_POINTS
from tracker.engine.state.abilities import (
    AbilityContent,
    AbilitySheet,
    Feature,
    Outcome,
    OwnPool,
    Power,
    Quantity,
)
from tracker.engine.state.encounter import AnyState, Combatant, F
from tracker.engine.views.content_forms import (
    free_number,
    from_fighters,
    later_copies,
    new_row,
    tab,
)
from tracker.engine.views.forms import Form, Group, Item, Line, Number, Picks, Rows


def sheet_groups(
    rules: AnyRules, content: AbilityContent, sheet: AbilitySheet
) -> tuple[Group, ...]:
    """Folded until there is something in them. A new row starts from the tables, or blank."""
    fields = Fields(rules, sheet, _pools(rules, sheet, content))
    others = (f for f in content.features if not rules.keyed or f.key not in rules.keyed.rows)
    features = _features(rules, fields, sheet, _feature_items(rules, others))
    rows = (
        features,
        _powers(rules, fields, sheet, _power_items(rules, content, content.powers)),
        _own_pools(sheet, (Item(p.name, p) for p in content.pools if not _has_pool(sheet, p.id))),
    )
    return tuple(
        Group(each.label, (_ticks(rules, rules.keyed), each))
        if rules.keyed and each is features
        else Group(each.label, (each,), folded=not each.rows)
        for each in rows
    )


def _ticks(rules: AnyRules, keyed: Keyed) -> Picks:
    items = (Item(f.title, key, wording.of_feature(rules, f)) for key, f in keyed.rows.items())
    return Picks(keyed.field, keyed.label, items=tuple(items))


def condition_groups(combatant: Combatant) -> tuple[Group, ...]:
    fields = tuple(
        Number(f"pools.{pool.id}", pool.name, low=0, high=pool.most, blank="Full")
        for pool in combatant.sheet.pools
    )
    return (Group("Pools", fields),) * bool(fields)


def content_forms(rules: AnyRules, state: AnyState) -> tuple[Form, ...]:
    content, sheets = state.tables, [(each.name, each.sheet) for each in state.combatants]
    fields = Fields(rules, content, _pools(rules, content, content))
    features = from_fighters(((who, f) for who, s in sheets for f in s.features), content.features)
    powers = from_fighters(((who, p) for who, s in sheets for p in s.powers), content.powers)
    hazards = Rows(
        "hazards",
        "Hazards",
        rows=tuple(
            Group(
                each.name, tuple(fields.power(f"hazards.{at}", each, is_hazard=True)), folded=True
            )
            for at, each in enumerate(content.hazards)
        ),
        add=(new_row(_blank_power(rules, "New hazard"), content.hazards),),
    )
    return (
        tab(_features(rules, fields, content, features), later_copies("those")),
        tab(_powers(rules, fields, content, powers), later_copies("powers")),
        tab(hazards, "this fight at once"),
        tab(_own_pools(content, ()), later_copies("pools")),
    )


def with_needed_pools(content: AbilityContent, combatant: F) -> F:
    """A power taken from the tables brings the pool that pays for it."""
    sheet = combatant.sheet
    wanted = {power.pool for power in sheet.powers}
    wanted |= {o.detail for p in sheet.powers for o in p.outcomes if o.kind == POOL and o.to_user}
    missing = [p for p in content.pools if p.id in wanted and not _has_pool(sheet, p.id)]
    return combatant.with_sheet(pools=(*sheet.pools, *missing)) if missing else combatant


def _has_pool(sheet: AbilitySheet, id: str) -> bool:
    return any(pool.id == id for pool in sheet.pools)


def _pools(rules: AnyRules, sheet: AbilitySheet, content: AbilityContent) -> list[Term]:
    own = {pool.id: Term(pool.id, pool.name) for pool in (*content.pools, *sheet.pools)}
    return [*own.values(), *rules.spendable]


def _title(kinds: Iterable[Term]) -> str:
    """A kind's group is its plural: "Edges and Hindrances"."""
    *rest, last = dict.fromkeys(kind.group or f"{kind.label}s" for kind in kinds)
    return f"{', '.join(rest)} and {last}" if rest else last


def _features(rules: AnyRules, fields: Fields, sheet: AbilitySheet, add: Iterable[Item]) -> Rows:
    rows = (
        Group(each.title, tuple(fields.feature(f"features.{at}", each)), folded=True)
        for at, each in enumerate(sheet.features)
    )
    kind = rules.feature_kinds[0]
    blank = new_row(Feature(name=f"New {kind.label}", kind=kind.id), sheet.features)
    return Rows("features", _title(rules.feature_kinds), rows=tuple(rows), add=(*add, blank))


def _powers(rules: AnyRules, fields: Fields, sheet: AbilitySheet, add: Iterable[Item]) -> Rows:
    rows = (
        Group(each.name, tuple(fields.power(f"powers.{at}", each)), folded=True)
        for at, each in enumerate(sheet.powers)
    )
    blank = new_row(_blank_power(rules, "New power"), sheet.powers)
    return Rows("powers", "Powers", rows=tuple(rows), add=(*add, blank))


def _blank_power(rules: AnyRules, name: str) -> Power:
    damage = rules.results[0]
    detail = damage.details[0].id if damage.details else ""
    outcome = Outcome(kind=damage.id, amount=damage.blank or Quantity(), detail=detail)
    return Power(name=name, kind=rules.power_kinds[0].id, outcomes=(outcome,))


def _own_pools(sheet: AbilitySheet, add: Iterable[Item]) -> Rows:
    def fields(at: str) -> tuple[Line, Number, Line]:
        short = Line(f"{at}.short", "Short name", "As written after a cost: PP")
        return (
            Line(f"{at}.name", "Name"),
            Number(f"{at}.most", "Holds", low=0, high=MAX_POINTS),
            short,
        )

    rows = (Group(pool.name, fields(f"pools.{at}")) for at, pool in enumerate(sheet.pools))
    id = f"pool-{free_number({pool.id for pool in sheet.pools}, 'pool-')}"
    blank = new_row(OwnPool(id=id, name="New pool"), sheet.pools)
    return Rows("pools", "Pools", rows=tuple(rows), add=(*add, blank))


def _group(kinds: tuple[Term, ...], kind: str) -> str:
    term = next((each for each in kinds if each.id == kind), None)
    return (term.group if term else "") or (label_of(kinds, kind) if len(kinds) > 1 else "")


def _feature_items(rules: AnyRules, features: Iterable[Feature]) -> Iterator[Item]:
    for each in features:
        group = _group(rules.feature_kinds, each.kind)
        yield Item(each.name, each, wording.of_feature(rules, each), group=group)


def _power_items(rules: AnyRules, content: AbilitySheet, powers: Iterable[Power]) -> Iterator[Item]:
    for each in powers:
        group = _group(rules.power_kinds, each.kind)
        yield Item(each.name, each, wording.of_power(rules, content, each), group=group)
