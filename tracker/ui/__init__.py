"""The window. It draws what a game describes, and knows no game."""

from tracker.ui.overrides import guard_overrides

guard_overrides()
