"""A combatant's abilities as the card, paper and `riposte show` all list them."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec import Struct

from tracker.engine.abilities import wording
from tracker.engine.abilities.rules import AnyRules, Term, find
from tracker.engine.display.lasting_view import timer_of
from tracker.engine.display.practice import Practice, practice_of
from tracker.engine.game import AnyGame
from tracker.engine.state.abilities import Ability, AbilitySheet, Feature, Power
from tracker.engine.state.encounter import AnyState, Combatant
from tracker.engine.state.model import derived
from tracker.engine.state.nesting import named_rows
from tracker.engine.text import capital, dotted
from tracker.engine.views.card import Row, Text

KEY = "I"
"""It lists the abilities of a card."""
NOT_PLAYED = "Not played"
_TRAINING, _IN_EFFECT = "Training", "In effect"


class AbilityView(Struct, frozen=True):
    name: str
    group: str
    """The game's word for its kind: "Edges"."""
    sentence: str = ""
    roll: str = ""
    reminder: str = ""
    """The whole text of whatever is not played."""
    played: bool = True
    rule: str = ""

    @property
    def text(self) -> str:
        """For where it runs on after the name."""
        if self.played and not self.reminder:
            return self.sentence
        unplayed = f"{NOT_PLAYED}: {self.reminder}" if self.reminder else f"{NOT_PLAYED}."
        return f"{self.sentence.rstrip('.')}. {unplayed}" if self.sentence else unplayed


def own_abilities(game: AnyGame, state: AnyState, combatant: Combatant) -> list[AbilityView]:
    """The rows on their sheet and in their gear: powers first, and those of a kind together."""
    if not (rows := named_rows(combatant.played_sheet)):
        return []
    practice = practice_of(game, state, combatant)
    views = [_view(game.abilities, practice, name, row) for name, row in rows]
    groups = [view.group for view in views]
    return sorted(views, key=lambda view: groups.index(view.group))


def all_abilities(game: AnyGame, state: AnyState, combatant: Combatant) -> list[AbilityView]:
    """With those that the game has in fields of its own, such as styles."""
    practice = practice_of(game, state, combatant)
    training = game.views.training(practice.state, practice.actor)
    coded = (AbilityView(each.name, _TRAINING, each.text, each.figure) for each in training)
    return [*own_abilities(game, state, combatant), *coded]


def with_effects(game: AnyGame, state: AnyState, combatant: Combatant) -> list[AbilityView]:
    """For the card's key: what lasts on them comes first, since the card may cut it short."""
    timers = (timer_of(game, state, combatant, e) for e in combatant.effects if e.lasting)
    lasting = (
        AbilityView(
            each.what, _IN_EFFECT, dotted(each.detail, each.source, each.until), rule=each.rule
        )
        for each in timers
    )
    return [*lasting, *all_abilities(game, state, combatant)]


def by_group(views: Sequence[AbilityView]) -> Iterator[tuple[str, list[AbilityView]]]:
    return ((group, list(some)) for group, some in groupby(views, lambda view: view.group))


@derived
def card_rows(sheet: AbilitySheet) -> tuple[Row, ...]:
    """Only the names. Where they are all of the game's standard few, they may make way."""
    played, reminders = (
        dotted(*(name for name, row in named_rows(sheet) if row.is_played is wanted))
        for wanted in (True, False)
    )
    is_plain = not (sheet.features or sheet.powers)
    lines = (Text(played, minor=is_plain, key=KEY), Text(reminders, f"{NOT_PLAYED}:", key=KEY))
    return tuple((line,) for line in lines if line.text)


def _view(rules: AnyRules, practice: Practice, name: str, row: Feature | Power) -> AbilityView:
    if isinstance(row, Feature):
        group, roll = _group(rules.feature_kinds, row), ""
        sentence = wording.of_feature(rules, row.change(text=""))
    else:
        group, roll = _group(rules.power_kinds, row), practice.roll_of(row)
        sentence = wording.of_power(rules, practice.actor.sheet, row.change(text=""))
    return AbilityView(name, group, sentence, roll, row.text.strip(), row.is_played, row.rule)


def _group(kinds: Sequence[Term], row: Ability) -> str:
    kind = find(kinds, row.kind) or kinds[0]
    return capital(kind.group or f"{kind.label}s")
