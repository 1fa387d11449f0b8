"""Plays a page of the manual as it is written: keys in <kbd>, typing in backticks, clicks bold."""

import re
from pathlib import Path

_INPUT = re.compile(r"<kbd>(.+?)</kbd>|`(.+?)`|(?:Beside (.+), )?[Cc]lick \*\*(.+?)\*\*")


def follow(gm, page):
    """Checks that whatever a row quotes is on the screen. Yields each picture's path in turn."""
    for line in page.read_text(encoding="utf-8").splitlines():
        if picture := re.fullmatch(r"!\[.*\]\((.+)\)", line):
            yield Path(page.parent, picture[1])
        elif line.startswith("| ") and line != "| Do | You see |":
            do, see = line.strip("| ").split(" | ")
            _do(gm, do)
            for words in re.findall("“(.+?)”", see):
                assert words.casefold() in gm.reads().casefold(), f"After {do}: no {words!r}"


def _do(gm, words):
    inputs = _INPUT.findall(words)
    assert inputs, f"Nothing to do in {words!r}"
    for key, typed, beside, button in inputs:
        if key:
            gm.press(key.lower() if len(key) == 1 else key.replace("Enter", "Return"))
        elif typed:
            gm.type(typed)
        else:
            gm.click(f"{beside}: {button}" if beside else button)
