import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
GAMES = ("fading_suns", "gurps", "savage_worlds", "stances", "world_of_darkness")


@pytest.mark.parametrize("game", GAMES)
def test_a_game_has_every_file_that_the_guide_lists(game):
    guide = (ROOT / "docs/development/writing-a-game.md").read_text(encoding="utf-8")
    table = guide.partition("| `tracker/games/<game>/` |")[2].partition("\n\n")[0]
    listed = set(re.findall(r"`(\w+\.py)`", table))
    assert "automatic.py" in listed
    assert listed <= {path.name for path in (ROOT / "tracker" / "games" / game).iterdir()}
