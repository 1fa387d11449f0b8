"""What features add, as modifiers. A switch that is on is a modifier of 1."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from tracker.engine.state.abilities import AbilitySheet, Clause, Feature
from tracker.engine.state.effects import LASTING, Effect
from tracker.engine.state.model import derived
from tracker.engine.state.modifiers import NOT_TICKED, Modifier

ITS_ITEM = "item"
"""The circumstance in which a feature holds only with the weapon that it is tied to."""

Index = Mapping[str, Sequence[tuple[Feature, Clause, int]]]
"""By stat or switch: each feature that gives it, with the clause and its amount."""


def of_sheet(sheet: AbilitySheet) -> list[Feature]:
    of_powers = (power.feature for power in sheet.powers if power.feature)
    return [*sheet.keyed_features(), *sheet.features, *of_powers]


def of_effects(effects: Iterable[Effect]) -> Iterator[Feature]:
    """Of two like effects from powers only the better counts. The GM's own conditions add up."""
    best: dict[tuple[str, str], Feature] = {}
    for effect in effects:
        if effect.lasting and effect.kind == LASTING:
            feature = effect.lasting.feature
            like = feature.name, feature.item
            best[like] = max(best.get(like, feature), feature, key=_strength)
        elif effect.lasting:
            yield effect.lasting.feature
    yield from best.values()


def _strength(feature: Feature) -> int:
    amounts = (abs(feature.amount_of(each)) for each in feature.held_bonuses)
    return len(feature.held_switches) + sum(amounts)


def indexed(features: Iterable[Feature]) -> Index:
    index: dict[str, list[tuple[Feature, Clause, int]]] = {}
    for feature in features:
        for bonus in feature.held_bonuses:
            index.setdefault(bonus.stat, []).append((feature, bonus, feature.amount_of(bonus)))
        for switch in feature.held_switches:
            index.setdefault(switch.switch, []).append((feature, switch, 1))
    return index


@derived
def sheet_index(sheet: AbilitySheet) -> Index:
    return indexed(of_sheet(sheet))


def with_item(name: str) -> str:
    """The circumstance of using the weapon of this name."""
    return f"{ITS_ITEM}:{name.casefold()}"


def holds(feature: Feature, clause: Clause, circumstances: Sequence[str]) -> bool:
    when = with_item(feature.item) if clause.when == ITS_ITEM else clause.when
    return not when or when in circumstances


def modifier_id(feature: Feature) -> str:
    return f"feature:{feature.name}"


def as_modifier(who: str, feature: Feature, clause: Clause, amount: int) -> Modifier:
    """One that needs a tick is listed, but off until the table has asked."""
    return Modifier(
        amount,
        feature.title,
        feature.rule,
        off=NOT_TICKED if clause.tick else "",
        id=modifier_id(feature),
        tick=(who, clause.tick) if clause.tick else None,
    )
