"""A file with anything changed is refused plainly, or is a fight that can be shown and played."""

from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.mutations import Specimen, exercise, opened_or_refused

RELEASED = Path(__file__).parent / "format-1"
every_game = pytest.mark.parametrize("game", sorted(p.stem for p in RELEASED.glob("*.riposte")))
PARTS = ("state.combatants.#.condition", "state.combatants", "state", "steps.#.delta", "steps", "")
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)


@cache
def specimen(game):
    return Specimen((RELEASED / f"{game}.riposte").read_bytes())


def place(data, file, part):
    kinds = [kind for kind in file.places if kind.startswith(part)]
    return data.draw(st.sampled_from(file.places[data.draw(st.sampled_from(kinds))]))


@every_game
def test_values_changed(game):
    file, outcomes = specimen(game), set()

    @settings(max_examples=20)
    @given(st.data())
    def check(data):
        changes = []
        for part in data.draw(st.lists(st.sampled_from(PARTS), min_size=1, max_size=2)):
            path = place(data, file, part)
            likely = st.sampled_from(file.values(path))
            changes.append((path, data.draw(ANY_JSON if not part else likely)))
        fight = opened_or_refused(file.changed(*changes))
        outcomes.add(fight is None)
        if fight is not None:
            exercise(fight, steps=3)

    check()
    assert outcomes == {True, False}


@every_game
@settings(max_examples=8)
@given(data=st.data())
def test_bytes_changed(game, data):
    whole = (RELEASED / f"{game}.riposte").read_bytes()
    at = data.draw(st.randoms(use_true_random=False)).randrange(len(whole))
    lost = data.draw(st.sampled_from((0, 1, 50, len(whole))))
    put = data.draw(
        st.binary(max_size=3) | st.sampled_from((b"9", b'"', b"\\", b",\n", b"[" * 999))
    )
    if fight := opened_or_refused(whole[:at] + put + whole[at + lost :]):
        exercise(fight, steps=3)
