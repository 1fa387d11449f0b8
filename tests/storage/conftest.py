import pytest

from tracker.storage.journal import Journal


@pytest.fixture
def journals():
    """Each call is another running copy of the app."""
    made = []
    yield lambda: made.append(Journal()) or made[-1]
    for journal in made:
        journal.close()
