"""A game is frozen, so a test that needs one to misbehave swaps a part by force."""

from contextlib import contextmanager

from msgspec.structs import force_setattr


@contextmanager
def swapped(part, name, stand_in):
    """As in `swapped(GAME.views, "card", bug)`."""
    real = getattr(part, name)
    force_setattr(part, name, stand_in)
    try:
        yield
    finally:
        force_setattr(part, name, real)
