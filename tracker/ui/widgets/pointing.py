"""The tooltip and the cursor over a painted part."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolTip, QWidget

from tracker.drawing.canvas import Spot
from tracker.ui.widgets.plain import tooltip


def point_at(widget: QWidget, spot: Spot | None, *, is_clickable: bool) -> None:
    """Waiting for Qt to ask for the tip would send every event of the widget through Python."""
    if (tip := tooltip(spot.tip if spot else "")) != widget.toolTip():
        QToolTip.hideText()
        widget.setToolTip(tip)
    shape = Qt.CursorShape.PointingHandCursor if is_clickable else Qt.CursorShape.ArrowCursor
    widget.setCursor(shape)
