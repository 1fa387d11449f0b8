"""What can be known of the frozen build without making one."""

import re
from pathlib import Path
from runpy import run_path
from types import SimpleNamespace

import pytest

CHECKOUT = Path(__file__).resolve().parent.parent
trim = SimpleNamespace(**run_path(str(CHECKOUT / "packaging" / "trim.py")))


def test_no_qt_module_that_riposte_imports_is_trimmed():
    sources = (path.read_text(encoding="utf-8") for path in (CHECKOUT / "tracker").rglob("*.py"))
    used = {name for text in sources for name in re.findall(r"PySide6\.(Qt\w+)", text)}
    assert "QtWidgets" in used
    for name in used:
        assert f"PySide6.{name}" not in trim.MODULES
        assert not trim.is_unused(f"PySide6/{name}.abi3.so")


@pytest.mark.parametrize(
    ("kept", "dropped"),
    [
        ("PySide6/Qt/lib/libQt6XcbQpa.so.6", "PySide6/Qt/lib/libQt6Quick.so.6"),
        ("PySide6/Qt6Gui.dll", "PySide6/opengl32sw.dll"),
        ("PySide6/plugins/platforms/qwindows.dll", "PySide6/plugins/tls/qschannelbackend.dll"),
        ("PySide6/Qt/plugins/platforms/libqcocoa.dylib", "PySide6/Qt/translations/qt_de.qm"),
        (
            "PySide6/Qt/lib/QtDBus.framework/Versions/A/QtDBus",
            "PySide6/Qt/lib/QtNetwork.framework/Resources/Info.plist",
        ),
    ],
)
def test_trimming_knows_each_systems_file_names(kept, dropped):
    assert not trim.is_unused(kept)
    assert trim.is_unused(dropped)
