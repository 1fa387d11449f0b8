import sys

from PySide6.QtCore import QObject


def test_qt_keeps_no_count_of_its_own_on_none(qapp):
    """PySide6 6.12.0 dropped a reference to None on every void call, until Python aborted."""
    thing, before = QObject(), sys.getrefcount(None)
    for _ in range(2000):
        thing.setObjectName("x")
    assert abs(sys.getrefcount(None) - before) < 500
