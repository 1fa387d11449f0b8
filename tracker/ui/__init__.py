"""The window. It draws what a game describes, and knows no game."""

from tracker.ui.shell.overrides import guard_overrides

guard_overrides()
