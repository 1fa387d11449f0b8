"""The player view: a second window, for a television."""
