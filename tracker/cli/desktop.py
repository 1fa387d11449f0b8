"""`riposte-window [FILE]`, which shortcuts and double-clicked files start. It has no console."""

import shutil
import subprocess
import sys
from pathlib import Path

from tracker.cli.common import cause_of, warn


def main() -> int:
    try:
        from tracker.ui import app

        return app.run_from_desktop(Path(sys.argv[1]) if sys.argv[1:] else None)
    except Exception as error:
        cause = cause_of(error)
    warn(cause)
    _alert(cause)
    return 1


def _alert(text: str) -> None:
    """Qt may be what has failed, so the system shows the message."""
    if sys.platform == "win32":
        import ctypes

        error_icon = 0x10
        ctypes.windll.user32.MessageBoxW(None, text, "Riposte", error_icon)
        return
    script = 'on run argv\ndisplay alert "Riposte" message (item 1 of argv)\nend run'
    dialogs = (
        ["osascript", "-e", script, text],
        ["zenity", "--error", "--no-markup", "--title=Riposte", f"--text={text}"],
        ["kdialog", "--title", "Riposte", "--error", text],
        ["xmessage", "-center", "-title", "Riposte", text],
    )
    if command := next((each for each in dialogs if shutil.which(each[0])), None):
        subprocess.run(command, check=False)
