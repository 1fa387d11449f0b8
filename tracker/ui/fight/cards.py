"""Every combatant's card, by side."""

from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from PySide6.QtCore import QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent

from tracker.drawing.canvas import Canvas
from tracker.drawing.card import FOLDED_HEIGHT, CardParts, assemble, lay_out, side_heading
from tracker.drawing.parts import Density
from tracker.drawing.theme import Ink
from tracker.engine.encounter import AnyState
from tracker.engine.faces import Face, face_of, side_text
from tracker.engine.game import AnyGame
from tracker.ui.fight import card_grid
from tracker.ui.fight.card_grid import Cell, Plan, Team
from tracker.ui.widgets.button import ENTER_KEYS
from tracker.ui.widgets.painted import PaintedList, Placed

_UNSEEN_HEIGHT = 150
_LEAST_HEIGHT = 105
_WORTH_RETRYING = 10
_ARROWS = {
    Qt.Key.Key_Left: QPoint(-1, 0),
    Qt.Key.Key_Right: QPoint(1, 0),
    Qt.Key.Key_Up: QPoint(0, -1),
    Qt.Key.Key_Down: QPoint(0, 1),
}

_lay_out = lru_cache(maxsize=256)(lay_out)
_heading = lru_cache(maxsize=16)(side_heading)


@lru_cache(maxsize=64)
def _card(parts: CardParts, height: int, selected: bool) -> Canvas:
    return assemble(parts, height, selected=selected)


class Cards(PaintedList):
    entered = Signal(str)

    def __init__(self, game: AnyGame, state: AnyState) -> None:
        super().__init__("Combatants", Ink.WINDOW)
        self._game, self._state = game, state
        self.selected: str | None = None
        self._faces: dict[str, Face] = {}
        self._heights: dict[str, int] = {}
        """As last seen, so that a crowd off screen need not be laid out."""
        self._teams: list[Team] = []
        self._cells: list[Cell] = []
        self._plan: Plan | None = None
        self._planned_for: object = None
        self._too_many: object = None
        """A crowd that no plan fitted; it is tried again only once it has thinned."""

    @property
    def subject(self) -> str | None:
        """Whom a command is about: the selected card, or else whoever is acting."""
        return self.selected or self._state.active

    def show_state(self, state: AnyState) -> None:
        moved_on = state.active != self._state.active or not self._teams
        if moved_on or self.selected not in state:
            self.selected = None
        self._state, self._faces = state, {}
        members: dict[str, tuple[list[str], list[str]]] = {s.name: ([], []) for s in state.sides}
        for combatant in state.combatants:
            members[combatant.side][combatant.out].append(combatant.id)
        self._teams = [Team(n, *both) for n, both in enumerate(members.values()) if any(both)]
        self.refresh(self._subject_area if moved_on else None)
        self._describe()

    def select(self, who: str | None, *, reveal: bool = False) -> None:
        self.selected = who
        self.refresh(self._subject_area if reveal else None)
        self._describe()

    def area_of(self, who: str | None) -> QRect | None:
        found = next((cell for cell in self._cells if cell.what == who), None)
        return QRect(found.x, found.y, found.width, found.height) if found else None

    def corner_of(self, who: str) -> QPoint:
        """On the screen, for a menu opened by key."""
        area = self.area_of(who) or self.view
        return self.viewport().mapToGlobal(area.topLeft() - self.view.topLeft() + QPoint(10, 30))

    def face(self, who: str) -> Face:
        if who not in self._faces:
            self._faces[who] = face_of(self._game, self._state, who)
        return self._faces[who]

    def _subject_area(self) -> QRect | None:
        area = self.area_of(self.subject)
        return area and area.adjusted(0, -card_grid.HEADING, 0, 0)

    def _describe(self) -> None:
        words = (p.canvas.words for p in self.placed if p.owner and p.owner == self.subject)
        self.setAccessibleDescription(" ".join(next(words, [])))

    def arrange(self, view: QRect) -> tuple[QSize, Sequence[Placed]]:
        plan, self._cells = self._fit(view)
        placed = []
        for cell in self._cells:
            if cell.y > view.bottom() or cell.y + cell.height < view.top():
                continue
            if isinstance(cell.what, int):
                name = self._state.sides[cell.what].name
                text = side_text(self._game, self._state, name)
                placed.append(Placed(cell.x, cell.y, _heading(name, text, cell.what, cell.width)))
            else:
                parts = _lay_out(self.face(cell.what), cell.width, plan.density)
                canvas = _card(parts, cell.height, cell.what == self.selected)
                placed.append(Placed(cell.x, cell.y, canvas, cell.what))
        return QSize(0, card_grid.height_of(self._cells)), placed

    def _fit(self, view: QRect) -> tuple[Plan, list[Cell]]:
        """The plan in use is kept for as long as it fits, so that cards stay where they are."""
        whole = self.width()  # With or without a scroll bar, the same plans are tried.
        situation = (self.size(), len(self._state.combatants), len(self._teams))
        kept = [self._plan] if self._plan and situation == self._planned_for else []
        self._plan, self._planned_for = None, situation
        crowd = (situation, [len(team.standing) for team in self._teams])
        untried = card_grid.plans(self._teams, whole) if crowd != self._too_many else ()
        for plan in (*kept, *untried):
            at_best = card_grid.place(plan, self._teams, whole, self._at_least)
            if card_grid.height_of(at_best) > view.height():
                continue
            cells = card_grid.place(plan, self._teams, whole, self._measure)
            if card_grid.height_of(cells) <= view.height():
                self._plan = plan
                return plan, card_grid.evened(plan, self._teams, whole, cells, view.height())
        if len(self._state.combatants) > _WORTH_RETRYING:
            self._too_many = crowd
        plan = card_grid.scrolling_plan(whole)
        for _ in range(4):
            cells = card_grid.place(plan, self._teams, view.width(), self._as_last_seen)
            seen = [c for c in cells if c.y <= view.bottom() and c.y + c.height >= view.top()]
            true = {
                c.what: self._measure(c.what, c.width, plan.density)
                for c in seen
                if isinstance(c.what, str)
            }
            if true.items() <= self._heights.items():
                break
            self._heights |= true
        return plan, cells

    def _measure(self, who: str, width: int, density: Density) -> int:
        return ceil(_lay_out(self.face(who), width, density).height)

    def _at_least(self, who: str, width: int, density: Density) -> int:
        return FOLDED_HEIGHT if self._state[who].out else _LEAST_HEIGHT

    def _as_last_seen(self, who: str, width: int, density: Density) -> int:
        return FOLDED_HEIGHT if self._state[who].out else self._heights.get(who, _UNSEEN_HEIGHT)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS and self.subject:
            self.entered.emit(self.subject)
        elif event.key() == Qt.Key.Key_Escape:
            self.select(None, reveal=True)
        elif (way := _ARROWS.get(Qt.Key(event.key()))) is not None:
            self.select(self._neighbour(way) or self.subject, reveal=True)
        else:
            super().keyPressEvent(event)

    def _neighbour(self, way: QPoint) -> str | None:
        cards = {c.what: QPoint(c.x, c.y) for c in self._cells if isinstance(c.what, str)}
        if self.subject not in cards:
            return next(iter(cards), None)
        offsets = {who: corner - cards[self.subject] for who, corner in cards.items()}
        ahead = {
            who: along for who, o in offsets.items() if (along := QPoint.dotProduct(o, way)) > 20
        }
        return min(
            ahead, key=lambda w: 3 * offsets[w].manhattanLength() - 2 * ahead[w], default=None
        )
