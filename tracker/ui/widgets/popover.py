"""Small pop-ups beside whatever was clicked."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QCursor, QGuiApplication
from PySide6.QtWidgets import QFrame, QLayout, QLineEdit, QWidget

from tracker.drawing.theme import Ink
from tracker.drawing.type import LABEL, STRONG, TITLE, font
from tracker.engine.errors import BadInput
from tracker.ui.widgets.plain import column, label, say


def pointer_in(widget: QWidget) -> QPoint:
    """Where to pop something up: at the pointer after a click, but never far from the widget."""
    if QGuiApplication.mouseButtons():
        return QCursor.pos()
    return widget.mapToGlobal(QPoint(widget.width() // 3, widget.height() // 3))


class Popover(QFrame):
    def __init__(self, parent: QWidget, layout: QLayout, width: int = 280) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setProperty("frame", "popup")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        layout.setContentsMargins(12, 10, 12, 10)
        self.setLayout(layout)
        self.setFixedWidth(width)

    def show_at(self, point: QPoint) -> None:
        self.resize(self.width(), max(self.heightForWidth(self.width()), 40))
        room = self.screen().availableGeometry()
        x = max(min(point.x(), room.right() - self.width()), room.left())
        self.move(x, max(min(point.y(), room.bottom() - self.height()), room.top()))
        self.show()


class Prompt(Popover):
    """One line to type. It stays open, with the cause, while `take` raises BadInput."""

    def __init__(self, parent: QWidget, title: str, text: str, take: Callable[[str], None]) -> None:
        self.field = QLineEdit(text)
        self.problem = label("", LABEL, Ink.ALERT, wrap=True)
        super().__init__(parent, column(label(title, STRONG, wrap=True), self.field, self.problem))
        self._take = take
        self.problem.hide()
        self.field.setFont(font(TITLE))
        self.field.setAccessibleName(title)
        self.field.selectAll()
        self.field.setFocus()
        self.field.returnPressed.connect(self._on_entered)

    def _on_entered(self) -> None:
        try:
            self._take(self.field.text())
        except BadInput as error:
            say(self.problem, str(error))
            self.show_at(self.pos())
        else:
            self.close()
