"""Edits a fight's tables as the rules editor does: only through what the forms show."""

from tests.support.random_play import (
    check_forms,
    check_views,
    random_fight,
    random_value,
    take_step,
)
from tracker.engine.errors import BadInput
from tracker.engine.fight import validation
from tracker.engine.fight.fight import Fight
from tracker.engine.gm import edits
from tracker.engine.limits import MAX_NAME
from tracker.engine.state.model import value_at, with_value
from tracker.engine.views.forms import Field, Line, Number, Pick, Picks, Rows
from tracker.storage.files import decode, encode


class TableEditor:
    """Each edit is saved at once, or raises BadInput.

    A path gives a row by its place or its name: "weapons.2.dice" or "weapons.Rapier.dice".
    """

    def __init__(self, fight):
        self.fight, self._drawn = fight, None

    @classmethod
    def blank(cls, game):
        return cls(Fight(game, game.blank))

    # Looking

    @property
    def forms(self):
        if self._drawn is not self.fight.state:
            self._drawn = self.fight.state
            self._forms = self.fight.game.content_forms(self._drawn)
        return self._forms

    @property
    def fields(self):
        """By path, with those inside repeating groups."""
        return {field.id: field for form in self.forms for field in _fields(form.groups)}

    @property
    def warnings(self):
        return [text for form in self.forms for text in form.warnings]

    def tab(self, table):
        return next(form for form in self.forms if form.field(table))

    def __getitem__(self, path):
        return value_at(self.fight.state.tables, self._by_place(path))

    def offered(self, fighter, field_id, label):
        """What the sheet's editor gives for that entry of a field's list."""
        field = self.fight.game.sheet_form(self.fight.state, fighter).field(field_id)
        return _item(field.add if isinstance(field, Rows) else field.items, label)

    def _by_place(self, path):
        table, *steps = path.split(".")
        if steps and not steps[0].isdigit():
            steps[0] = str([row.name for row in self[table]].index(steps[0]))
        return ".".join((table, *steps))

    # Doing

    def __setitem__(self, path, value):
        field = self.fields[self._by_place(path)]
        if isinstance(field, Pick):
            assert value in [item.value for item in field.items]
        draft = with_value(self.fight.state, f"tables.{field.id}", value)
        validation.check(self.fight.game, draft)
        self.fight.do(edits.change_rules(draft, {}))
        assert self.fight.state.tables == draft.tables

    def set(self, row, /, **values):
        """Returns the row's path by place, which outlasts a change of name."""
        row = self._by_place(row)
        for field, value in values.items():
            self[f"{row}.{field}"] = value
        return row

    def add(self, rows, label, /, **values):
        """Returns the new row's path."""
        before = self[rows]
        self[rows] = (*before, _item(self.fields[self._by_place(rows)].add, label))
        return self.set(f"{rows}.{len(before)}", **values)

    def remove(self, row):
        rows, _, at = self._by_place(row).rpartition(".")
        self[rows] = tuple(each for n, each in enumerate(self[rows]) if n != int(at))


def _fields(groups):
    for part in (part for group in groups for part in group.parts):
        if isinstance(part, Field):
            yield part
        if isinstance(part, Rows):
            yield from _fields(part.rows)


def _item(items, label):
    return next(item.value for item in items if item.label == label)


def meddle_and_play(game, dice, tables, given):
    """Random edits to `tables`, before and during play, with rows put in the sheet fields `given`.

    A table that is listed twice is edited twice as often.
    """
    fight = random_fight(game, dice)
    editor = TableEditor(fight)
    for _ in range(3):
        before = fight.state.tables
        for _ in range(8):
            _meddle(editor, dice.choice(tables), dice)
        assert game.blank.tables != fight.state.tables != before
        assert all(game.setup.describe(fight.state, starter) for starter in game.starters)
        for fighter in fight.state.combatants:
            for field_id in given:
                fighter = _hand_out(fight, fighter, field_id, dice)
            fight.do(edits.correct(fighter), automatic=True)
        check_forms(game, fight.state)
        for _ in range(7):
            if fight.state.stage in ("setup", "fighting"):
                take_step(fight, dice, overrule=dice.random() < 0.4)
        check_views(game, fight.state)
    check_forms(game, fight.state)
    assert decode(encode(fight)).state == fight.state


def _meddle(editor, table, dice):
    """Add or remove a row, or make several edits to one so that odd values meet."""
    if not editor[table] or dice.random() < 0.3:
        _try_edit(editor, editor.fields[table], dice)
        return
    row = f"{table}.{dice.randrange(len(editor[table]))}."
    for _ in range(4):
        fields = [field for path, field in editor.fields.items() if path.startswith(row)]
        _try_edit(editor, dice.choice(fields), dice)


def _try_edit(editor, field, dice):
    before, now = editor.fight.state, editor[field.id]
    try:
        if not isinstance(field, Rows):
            names = [row.name for row in editor[field.id.partition(".")[0]]]
            editor[field.id] = _any_value(field, dice, names)
        elif now and (not field.add or dice.random() < 0.5):
            editor.remove(f"{field.id}.{dice.randrange(len(now))}")
        else:
            editor.add(field.id, dice.choice(field.add).label)
    except BadInput:
        assert editor.fight.state is before


def _any_value(field, dice, names=()):
    if isinstance(field, Line):
        odd = ("", "Knife", "Pistol", "Unarmed", "body", "<b>Ünë: 2</b>", "W" * MAX_NAME)
        return dice.choice(names if names and dice.random() < 0.25 else odd)
    if isinstance(field, Picks):
        return tuple(item.value for item in field.items if dice.random() < 0.5)
    if isinstance(field, Number) and dice.random() < 0.5:
        return dice.choice((field.low, field.high, None if field.blank else field.low))
    return random_value(field, dice)


def _hand_out(fight, fighter, field_id, dice):
    """Sheets hold their own copies, so an edited row is played only once it is given out."""

    def field():
        return fight.game.sheet_form(fight.state, fighter).field(field_id)

    if field() is None:
        return fighter
    if not isinstance(field(), Rows):
        return fighter.with_sheet(**{field_id: _any_value(field(), dice)})
    fighter = fighter.with_sheet(**{field_id: ()})
    listed = {row.name for row in getattr(fight.state.tables, field_id)}
    assert listed <= {item.label for item in field().add}
    for _ in range(2):
        held = getattr(fighter.sheet, field_id)
        fighter = fighter.with_sheet(**{field_id: (*held, dice.choice(field().add).value)})
    return fighter
