"""The dialog's two working columns: the declaration with its total, and the steps."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from tracker.drawing.theme import Ink
from tracker.drawing.type import LABEL
from tracker.engine.fight.runner import Run
from tracker.engine.game import AnyGame
from tracker.engine.play.questions import Amount, Choice, Grid, Key, Question, Targets, Throw
from tracker.engine.state.encounter import AnyState
from tracker.engine.state.moves import NOBODY
from tracker.engine.text import counted
from tracker.ui.maneuver.chip import AimChip, Chip
from tracker.ui.maneuver.chips import CHIP_CELL, CHIPS, TargetChip, assign_keys
from tracker.ui.maneuver.heading import sentence_of
from tracker.ui.maneuver.odds import OddsPanel
from tracker.ui.maneuver.outcome import draw_outcome
from tracker.ui.maneuver.totals import ThrowRow, Total, assumed_by
from tracker.ui.maneuver.waiting import (
    DecisionBox,
    RefusalBox,
    TypingBox,
    is_pause,
    opening_letters,
)
from tracker.ui.widgets.button import Button
from tracker.ui.widgets.layouts import Flow, Keyed, move_to
from tracker.ui.widgets.picture import Picture
from tracker.ui.widgets.plain import (
    Scroller,
    Stretch,
    caption,
    column,
    divider,
    holder,
    label,
    row,
    say,
)

_MARGINS = (16, 10, 16, 12)
_MOST_ROLLS = 10
_ROOM_FOR_TOTAL = 480
_AROUND_ODDS = 30
_ROOM_FOR_CHIPS = 6
"""With more, the total moves under the steps, which are still all but empty."""


class Columns(QWidget):
    answered = Signal(object, object)
    modified = Signal(object, int)
    rerolled = Signal(object)
    clicked = Signal(str, object)
    """Whose roll it was in, and the spot."""
    edited = Signal()
    order_wanted = Signal(str)
    typing_done = Signal()

    def __init__(self, game: AnyGame) -> None:
        super().__init__()
        self._game = game
        self._declared, self._steps = Keyed(Flow(gap=5, cell=CHIP_CELL)), Keyed(column(gap=8))
        self._keys: dict[Key, str] = {}
        self.chips: dict[Key, Chip] = {}
        self.box: TypingBox | DecisionBox | None = None
        self.refusal = RefusalBox()
        self.more = Button(then=self._toggle_more, kind="flat", key="]")
        self.total, self._total_title = Total(), caption("")
        self._main: Throw | None = None
        self._is_unfolded, self._most_rolls = False, _MOST_ROLLS
        self._wire_total(self.total, None)
        self.outcome = Picture()
        self.outcome.clicked.connect(partial(self.clicked.emit, NOBODY))
        promise = label("Nothing changes until you apply it", LABEL, Ink.LABEL)
        self._ending = holder(column(row(caption("Outcome"), Stretch, promise), self.outcome))
        # The total stays in sight however many options there are, unless it would hide them all.
        self._sentence = label("", LABEL, Ink.LABEL, wrap=True)
        self._chips = column(
            self._sentence, self._declared.layout, row(self.more, Stretch), margins=_MARGINS
        )
        self._under_chips = column()
        self._options = Scroller(column(self._chips, self._under_chips, Stretch, gap=0))
        self.odds = OddsPanel(game)
        self.odds.changed.connect(self._on_odds)
        self._odds_places = column(margins=(0, 4, 0, 0)), column()
        """Under the total, and under the steps."""
        self._sum = holder(
            column(self._total_title, self.total, self._odds_places[0], margins=(16, 0, 16, 12))
        )
        self._odds_places[0].addWidget(self.odds)
        self._halves = column(self._options, self._sum), column()
        self._half = self._halves[0]
        self._left, self._divider = holder(self._halves[0]), divider(upright=True)
        steps = column(
            caption("Steps"),
            self._steps.layout,
            self.refusal,
            self._ending,
            self._odds_places[1],
            Stretch,
            gap=10,
            margins=_MARGINS,
        )
        self._right = Scroller(steps, "Steps and outcome")
        self._halves[1].addWidget(self._right)
        both = row(self._left, self._divider, self._halves[1], gap=0)
        both.setStretch(0, 12)
        both.setStretch(2, 13)
        self.setLayout(both)

    def show_run(self, run: Run, pending: Question | None) -> None:
        """`run` may have gone past `pending` on what is typed so far."""
        self._run, self._pending, self.chips, self.box = run, pending, {}, None
        asked = [each for each in run.trail if not is_pause(each)]
        if pending is not None and all(each.key != pending.key for each in asked):
            asked.append(pending)
        first_step = next((at for at, each in enumerate(asked) if self._is_step(each)), len(asked))
        declared, steps = asked[:first_step], list(_ungridded(asked[first_step:]))
        folded = [each for each in asked if each.advanced and not each.changed]
        hidden = () if self._is_unfolded else {each.key for each in folded}
        declared, steps = ([q for q in part if q.key not in hidden] for part in (declared, steps))
        chips = [q for q in (*declared, *steps) if q is not pending and type(q) in CHIPS]
        self._keys = assign_keys(chips, self._keys)
        say(self._sentence, sentence := sentence_of(self._game, run))
        self._show_total(steps)
        is_first_step = len(steps) <= 1 and not run.done
        self._half = self._halves[is_first_step and len(declared) > _ROOM_FOR_CHIPS]
        self._place_total()
        with self._declared.redrawing():
            for question in declared:
                self._chip(self._declared, question)
        with self._steps.redrawing():
            self._show_steps(steps)
        self._show_more(len(folded))
        for widget in (self._left, self._divider):
            widget.setHidden(not (declared or folded or sentence or self._main))
        self.refusal.setHidden(run.refusal is None and not run.problem)
        self.refusal.show_refusal(run.refusal, run.problem)
        self.refusal.overrule.set(key="Alt+O" if isinstance(self.box, TypingBox) else "O")
        self._ending.setHidden(not run.done)
        if run.done:
            self.outcome.show_drawing(partial(draw_outcome, self._game, run))
        self._place_odds()
        QTimer.singleShot(0, self, self._reveal)

    def clear(self) -> None:
        self._keys, self.chips, self.box = {}, {}, None
        self._is_unfolded, self._most_rolls = False, _MOST_ROLLS
        self._declared.clear()
        self._steps.clear()
        move_to(self._odds_places[0], self.odds, among=self._odds_places)
        self._options.verticalScrollBar().setValue(0)

    def _on_odds(self) -> None:
        self._place_odds()
        QTimer.singleShot(0, self, self._reveal)

    def _place_odds(self) -> None:
        """Under the total, unless they would hide an option, or move while a level is clicked.

        Once under the steps they stay there, and give way only to the outcome.
        """
        odds, width = self.odds, self._left.width()
        if odds.odds is None:
            odds.hide()
            return
        inner = width - _MARGINS[0] - _MARGINS[2]
        total = self._total_title.sizeHint().height() + self.total.heightForWidth(inner)
        room = self.height() - self._chips.totalHeightForWidth(width) - total - _AROUND_ODDS
        has_stayed = self._odds_places[0].indexOf(odds) >= 0 and not self._sum.isHidden()
        fits = [bars for bars in (True, False) if odds.height_at(inner, bars=bars) <= room]
        is_beside = self._halves[0].indexOf(self._sum) >= 0
        is_under_total = has_stayed and is_beside and bool(fits) and not odds.odds.ladders
        move_to(self._odds_places[not is_under_total], odds, among=self._odds_places)
        odds.draw(bars=fits[0] if is_under_total else True)
        odds.setVisible(is_under_total or not self._run.done)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place_total()
        self._place_odds()

    def _place_total(self) -> None:
        place = self._under_chips if self.window().height() < _ROOM_FOR_TOTAL else self._half
        move_to(place, self._sum, among=(self._under_chips, *self._halves))

    def _is_step(self, question: Question) -> bool:
        is_reaction = isinstance(question, Choice) and question.reaction is not None
        is_pending = self._pending is not None and question.key == self._pending.key
        return is_pending or is_reaction or isinstance(question, Throw | Grid)

    def _show_total(self, steps: Sequence[Question]) -> None:
        """That of the roll in hand, or else of the maneuver's main roll."""
        throws = [each for each in steps if isinstance(each, Throw)]
        previewed = self._run.previewed
        made = (each for each in throws if previewed is None or each.key == previewed.key)
        main = self._pending if isinstance(self._pending, Throw) else next(made, previewed)
        self._main = main
        self._sum.setHidden(main is None)
        if main is not None:
            self._total_title.setText(self._title(main).upper())
            self.total.show_throw(main, assumed_by(self._state, main))

    def _show_more(self, count: int) -> None:
        self.more.setHidden(not count)
        text = "Fewer options" if self._is_unfolded else f"More options ({count})"
        self.more.set(label=text, icon="down" if self._is_unfolded else "right")

    def _toggle_more(self) -> None:
        self._is_unfolded = not self._is_unfolded
        self.edited.emit()

    def _show_steps(self, steps: Sequence[Question]) -> None:
        """Of a crowd's rolls, the latest and those of whoever is being asked."""
        asked = self._pending and self._pending.key.who
        rolls = [each.key for each in steps if isinstance(each, Throw) and each.key.who != asked]
        if earlier := set(rolls[: -self._most_rolls]):
            button = self._steps.get(Button, partial(Button, then=self._show_earlier, kind="flat"))
            button.set(label=counted(len(earlier), "earlier roll"), icon="right")
        for question in steps:
            if question.key not in earlier:
                self._step(question)

    def _show_earlier(self) -> None:
        self._most_rolls += 2 * _MOST_ROLLS
        self.edited.emit()

    def _step(self, question: Question) -> None:
        pending, name = self._pending, self._name(question.key.who)
        if pending is not None and question.key == pending.key:
            self._wait(pending, name)
        elif isinstance(question, Throw):
            made = self._steps.get((ThrowRow, question.key), partial(self._new_row, question.key))
            made.show_throw(question, name, assumed_by(self._state, question))
        else:
            self._chip(self._steps, question)

    def _wait(self, question: Question, name: str) -> None:
        key = question.key
        if isinstance(question, Choice):
            self.box = self._steps.get((DecisionBox, key), partial(self._new_decision, key))
            self.box.show_question(question, name)
        elif isinstance(question, Throw | Amount):
            self.box = self._steps.get((TypingBox, key), partial(self._new_typing, key))
            self.box.show_question(question, name)

    def _chip(self, place: Keyed, question: Question) -> None:
        chip = place.get((type(question), question.key), partial(self._new_chip, question))
        key = self._keys.get(question.key, "")
        # A chip that comes after the waiting field shows only while an entry is being typed.
        is_mid_entry = isinstance(self.box, TypingBox)
        if isinstance(chip, AimChip):
            chip.typed_letters = key if is_mid_entry else opening_letters(self._pending)
        elif key and is_mid_entry:
            key = f"Alt+{key}"
        # Whoever the blast would fell is still standing while they are ticked.
        state = self._run.before if isinstance(question, Targets) else self._state
        chip.show_question(question, self._title(question), key, state)
        self.chips[question.key] = chip

    def _new_chip(self, question: Question) -> Chip:
        chip = CHIPS[type(question)]()
        chip.answered.connect(partial(self.answered.emit, question.key))
        chip.finished.connect(self.typing_done)
        return chip

    def _new_row(self, key: Key) -> ThrowRow:
        made = ThrowRow()
        made.answered.connect(partial(self.answered.emit, key))
        made.rerolled.connect(partial(self.rerolled.emit, key))
        made.total_made.connect(partial(self._wire_total, key=key))
        return made

    def _new_typing(self, key: Key) -> TypingBox:
        box = TypingBox()
        box.answered.connect(partial(self.answered.emit, key))
        box.edited.connect(self.edited)
        return box

    def _new_decision(self, key: Key) -> DecisionBox:
        box = DecisionBox()
        box.answered.connect(partial(self.answered.emit, key))
        box.order_wanted.connect(self.order_wanted)
        return box

    def _wire_total(self, total: Total, key: Key | None) -> None:
        """With no key, the total is that of whichever roll is the main one."""

        def roll() -> Key:
            return key or (self._main.key if self._main else Key(NOBODY, ""))

        total.modified.connect(lambda extra: self.modified.emit(roll(), extra))
        total.clicked.connect(lambda spot: self.clicked.emit(roll().who, spot))
        total.finished.connect(self.typing_done)

    @property
    def _state(self) -> AnyState:
        return self._run.state

    def _name(self, who: str) -> str:
        return str(self._state[who].name) if who in self._state else ""

    def _title(self, question: Question) -> str:
        """Only what is not the actor's own needs a name."""
        move, who = self._run.action.move, question.key.who
        is_own = who == NOBODY or (move is not None and who == move.who)
        return question.label if is_own else f"{self._name(who)}: {question.label}"

    def _reveal(self) -> None:
        bar = self._right.verticalScrollBar()
        bar.setValue(bar.maximum())
        if self.box is not None:
            bar.setValue(min(bar.value(), self.box.y() - 8))

    def press(self, letter: str) -> bool:
        """Whether a chip has this key."""
        for key, chip in self.chips.items():
            if letter in self._keys.get(key, ""):
                for scroller in (self._options, self._right):
                    scroller.ensureWidgetVisible(chip, 0, 8)
                chip.press(letter)
                return True
        return False

    def step_target(self, by: int) -> None:
        targets = (chip for chip in self.chips.values() if isinstance(chip, TargetChip))
        if first := next(targets, None):
            first.step(by)


def _ungridded(asked: Sequence[Question]) -> Iterator[Question]:
    """A grid that has been passed shows as its rolls."""
    for question in asked:
        yield from question.throws if isinstance(question, Grid) else (question,)
