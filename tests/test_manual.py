"""The manual's pages are run as they are written."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.walkthrough import follow

CHECKOUT = Path(__file__).resolve().parent.parent
DOCS = CHECKOUT / "docs"
DEVELOPMENT = DOCS / "development"
PAGES = [CHECKOUT / "README.md", *sorted(DOCS.rglob("*.md"))]
EVERY_GAME = "tests/games/test_every_game.py"


def test_the_first_fight_plays_key_for_key(gm):
    pictures = list(follow(gm, DOCS / "first-fight.md"))
    assert len(pictures) == 2
    (kept,) = gm.window.documents.kept()
    assert kept.over


def test_the_small_game_plays_in_the_window_of_an_unchanged_copy(tmp_path):
    for folder in ("tracker", "resources", "tests/support"):
        shutil.copytree(CHECKOUT / folder, tmp_path / folder)
    (tmp_path / "tests/games").mkdir()
    for name in ("pyproject.toml", "tests/__init__.py", "tests/conftest.py", EVERY_GAME):
        shutil.copy(CHECKOUT / name, tmp_path / name)
    page = (DEVELOPMENT / "writing-a-game.md").read_text(encoding="utf-8")
    for name, text in re.findall(r"^#+ `(\S+)`\n.*?^```\w+\n(.*?)^```$", page, re.M | re.S):
        assert "/brawl/" in name
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text, encoding="utf-8")
    ran = subprocess.run(
        [sys.executable, "-m", "pytest", "-n0", "-rp", "-k", "brawl"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
        timeout=240,
    )
    assert ran.returncode == 0, ran.stdout + ran.stderr
    assert "PASSED tests/games/brawl/" in ran.stdout
    assert f"PASSED {EVERY_GAME}" in ran.stdout


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_picture_leads_somewhere(page):
    for link in re.findall(r"\]\((?!https:)([^)\s]+)\)", page.read_text(encoding="utf-8")):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.+)", target.read_text(encoding="utf-8"), re.M)
            slugs = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert anchor in slugs, link
