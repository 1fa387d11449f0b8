"""Edits a fight's tables as the rules editor does, through the fields that its forms show."""

from contextlib import suppress

from PySide6.QtWidgets import QScrollArea

from tests.support.random_play import check_forms, check_views, random_value, take_step
from tracker.engine import edits, soundness
from tracker.engine.errors import BadInput
from tracker.engine.forms import Field, Line, Number, Pick, Picks, Rows
from tracker.engine.limits import MAX_NAME
from tracker.engine.model import value_at, with_value
from tracker.storage.files import decode, encode


class Tab:
    """Each edit is saved at once, or raises BadInput."""

    def __init__(self, fight, title):
        self.fight, self.title, self._drawn = fight, title, None

    @property
    def form(self):
        if self._drawn is not self.fight.state:
            self._drawn = self.fight.state
            self._forms = self.fight.game.table_forms(self._drawn)
        return next(form for form in self._forms if form.title == self.title)

    @property
    def rows(self):
        return next(field for field in self.form.fields() if isinstance(field, Rows))

    @property
    def values(self):
        return value_at(self.fight.state.tables, self.rows.id)

    def place(self, name):
        return [row.name for row in self.values].index(name)

    def fields(self, at):
        """By their ids within the row."""
        parts = (part for part in self.rows.rows[at].parts if isinstance(part, Field))
        return {part.id.split(".", 2)[2]: part for part in parts}

    def write(self, path, value):
        draft = with_value(self.fight.state, f"tables.{path}", value)
        soundness.check(self.fight.game, draft)
        self.fight.do(edits.change_rules(draft, {}))

    def set(self, row, /, **values):
        at = self.place(row)
        for name, value in values.items():
            field = self.fields(at)[name.replace("__", ".")]
            if isinstance(field, Pick):
                assert value in [item.value for item in field.items]
            self.write(field.id, value)
        return self.values[at]

    def add(self, label, /, **values):
        new = next(item.value for item in self.rows.add if item.label == label)
        self.write(self.rows.id, (*self.values, new))
        return self.set(new.name, **values)

    def remove(self, name):
        self.write(self.rows.id, tuple(row for row in self.values if row.name != name))


def offered(fight, fighter, field_id, label):
    """What the sheet's editor gives for that entry of a field's list."""
    field = fight.game.sheet_form(fight.state, fighter).field(field_id)
    items = field.add if isinstance(field, Rows) else field.items
    return next(item.value for item in items if item.label == label)


def scroll_to(gm, widget):
    """A menu does not open from a button that is off the screen."""
    gm.front.findChild(QScrollArea).ensureWidgetVisible(widget)


def _any_value(tab, field, dice):
    if isinstance(field, Line):
        return dice.choice(("", "<b>none</b>", "W" * MAX_NAME, dice.choice(tab.values).name))
    if isinstance(field, Picks):
        return tuple(item.value for item in field.items if dice.random() < 0.5)
    if isinstance(field, Number) and dice.random() < 0.4:
        return dice.choice((field.low, field.high, None if field.blank else field.low))
    return random_value(field, dice)


def _meddle(tab, dice):
    rows, chance = tab.values, dice.random()
    if not rows or chance < 0.15:
        tab.add(dice.choice(tab.rows.add).label)
    elif chance < 0.3:
        tab.remove(dice.choice(rows).name)
    else:
        at = dice.randrange(len(rows))
        for _ in range(4):
            field = dice.choice(list(tab.fields(at).values()))
            tab.write(field.id, _any_value(tab, field, dice))


def _hand_out(fight, dice, field_ids):
    fighter = dice.choice(fight.state.combatants)
    form = fight.game.sheet_form(fight.state, fighter)
    for field in filter(None, map(form.field, field_ids)):
        if isinstance(field, Rows):
            value = tuple(item.value for item in dice.choices(field.add, k=2))
        else:
            value = _any_value(None, field, dice)
        fighter = with_value(fighter, f"sheet.{field.id}", value)
    fight.do(edits.correct(fighter), automatic=True)


def meddle_and_play(fight, dice, titles, field_ids, turns=3):
    """Random edits, before and during play, with the edited rows put on sheets."""
    for _ in range(turns):
        before = fight.state.tables
        for _ in range(6):
            with suppress(BadInput):
                _meddle(Tab(fight, dice.choice(titles)), dice)
        assert fight.state.tables != before
        _hand_out(fight, dice, field_ids)
        for _ in range(6):
            if fight.state.stage != "over":
                take_step(fight, dice, overrule=dice.random() < 0.5)
        check_views(fight.game, fight.state)
    check_forms(fight.game, fight.state)
    assert decode(encode(fight)).state == fight.state
