"""Asking for a file, without a nested event loop."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from tracker.storage import preferences
from tracker.ui.widgets.plain import confirm, reporting


def file_dialog(
    parent: QWidget, title: str, kinds: str, then: Callable[[Path], None]
) -> QFileDialog:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = [*(Path(each).parent for each in preferences.read().recent), Path(documents)]
    dialog = QFileDialog(parent, title, str(next(filter(Path.is_dir, folders), Path.home())), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.fileSelected.connect(lambda chosen: then(Path(chosen)))
    return dialog


def ask_where_to_save(
    parent: QWidget, name: str, suffix: str, kinds: str, then: Callable[[Path], None]
) -> None:
    def with_suffix(chosen: Path) -> None:
        """Qt adds it only to a name without a dot, which "Guards vs. Orcs" is not."""
        path = chosen if chosen.suffix.lower() == suffix else Path(f"{chosen}{suffix}")
        if path == chosen or not path.exists():
            reporting(parent, lambda: then(path))()
        else:
            confirm(parent, f"{path.name} already exists.", "Replace", lambda: then(path))

    dialog = file_dialog(parent, "Save as", kinds, with_suffix)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(re.sub(r'[\\/:*?"<>|]', "-", name)[:80] + suffix)
    dialog.open()
