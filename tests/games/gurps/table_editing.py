"""Edits a fight's tables as the rules editor does: only through what the forms show."""

from tests.support.random_play import (
    check_forms,
    check_views,
    random_fight,
    random_value,
    take_step,
)
from tracker.engine import edits, soundness
from tracker.engine.errors import BadInput
from tracker.engine.forms import Field, Line, Picks, Rows
from tracker.engine.model import value_at, with_value


def fields_of(groups):
    for part in (part for group in groups for part in group.parts):
        yield from [part] if isinstance(part, Field) else ()
        yield from fields_of(part.rows) if isinstance(part, Rows) else ()


class TableEditor:
    def __init__(self, game, state=None):
        self.game, self.draft = game, state or game.blank

    @property
    def fields(self):
        groups = [group for form in self.game.table_forms(self.draft) for group in form.groups]
        return {field.id: field for field in fields_of(groups)}

    @property
    def warnings(self):
        return [text for form in self.game.table_forms(self.draft) for text in form.warnings]

    def __getitem__(self, path):
        return value_at(self.draft.tables, path)

    def set(self, path, value):
        assert path in self.fields
        draft = with_value(self.draft, f"tables.{path}", value)
        soundness.check(self.game, draft)
        self.draft = draft

    def add(self, path, label, values=None):
        """Returns the new row's path."""
        row = f"{path}.{len(self[path])}"
        self.set(path, (*self[path], item(self.fields[path].add, label)))
        for field, value in (values or {}).items():
            self.set(f"{row}.{field}", value)
        return row

    def offered(self, fighter, field, label):
        """What the sheet's editor gives for that row."""
        found = self.game.sheet_form(self.draft, fighter).field(field)
        return item(found.add if isinstance(found, Rows) else found.items, label)

    def meddle(self, dice):
        fields = list(self.fields.values())
        lists = [field for field in fields if isinstance(field, Rows)]
        field = dice.choice(lists if dice.random() < 0.25 else fields)
        now = self[field.id]
        if isinstance(field, Rows):
            if now and (not field.add or dice.random() < 0.5):
                at = dice.randrange(len(now))
                value = (*now[:at], *now[at + 1 :])
            else:
                value = (*now, dice.choice(field.add).value)
        elif isinstance(field, Picks):
            value = tuple(each.value for each in field.items if dice.random() < 0.5)
        elif isinstance(field, Line):
            value = dice.choice(("", "Knife", "Pistol", "Unarmed", "body", "<b>Ünë: 2</b>"))
        elif hasattr(field, "low") and dice.random() < 0.5:
            value = dice.choice((field.low, field.high))
        else:
            value = random_value(field, dice)
        self.set(field.id, value)


def item(items, label):
    return next(each.value for each in items if each.label == label)


def play_on_after_random_edits(game, dice, equip, *, changes=80, steps=20):
    """`equip` gives a fighter things from the tables, since sheets hold their own copies."""
    fight = random_fight(game, dice)
    editor = TableEditor(game, fight.state)
    for _ in range(changes):
        before = editor.draft
        try:
            editor.meddle(dice)
        except BadInput:
            assert editor.draft is before
    fight.do(edits.change_rules(editor.draft, {}))
    assert fight.state.tables == editor.draft.tables != game.blank.tables
    assert all(game.describe(fight.state, starter) for starter in game.starters)
    for fighter in fight.state.combatants:
        fight.do(edits.correct(equip(editor, fighter, dice)))
    check_forms(game, fight.state)
    for _ in range(steps):
        if fight.state.stage in ("setup", "fighting"):
            take_step(fight, dice, overrule=dice.random() < 0.3)
    check_views(game, fight.state)
