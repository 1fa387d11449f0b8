import pytest

from tracker.engine.gm.corrections import earlier_places


def by_name(at, row):
    return row


def by_place(at, row):
    return at


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        (["bow", "axe", "axe"], {0: 2, 1: 0, 2: 1}),
        (["axe", "bow"], {0: 0, 1: 2}),
        (["axe", "axe", "longbow"], {0: 0, 1: 1, 2: 2}),
        (["club", "axe", "axe", "bow"], {1: 0, 2: 1, 3: 2}),
    ],
    ids=["reordered", "removed", "renamed", "inserted"],
)
def test_each_old_row_is_claimed_once_by_its_surest_likeness(new, expected):
    assert earlier_places(["axe", "axe", "bow"], new, by_name, by_place) == expected
