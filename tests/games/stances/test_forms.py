"""A GM's own stances."""

import pytest

from tests.support.tables import TableEditor
from tracker.engine.errors import BadInput
from tracker.games.stances.game import GAME


def test_new_stances_get_names_of_their_own_and_a_repeated_one_is_refused():
    editor = TableEditor.blank(GAME)
    editor.add("stances", "Custom stance", name="Reed")
    second = editor.add("stances", "Custom stance")
    assert editor[second].name == "Custom 2"
    with pytest.raises(BadInput, match="The table of stances already has “Reed”"):
        editor.set(second, name="Reed")
