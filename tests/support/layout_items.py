"""Finds layout items that Qt has deleted and PySide still holds. One crashes it, much later."""

import gc

from PySide6.QtWidgets import QLayout, QWidgetItem
from shiboken6 import isValid


def layouts_with_dead_items(window):
    """The class of the widget that each such layout is in."""
    found = []
    for layout in window.findChildren(QLayout):
        held = [each for each in gc.get_referents(layout) if isinstance(each, QWidgetItem)]
        live = {id(layout.itemAt(at)) for at in range(layout.count() if held else 0)}
        if any(isValid(item) and id(item) not in live for item in held):
            found.append(type(layout.parentWidget()).__name__)
    return found
