"""The window. It draws what a game describes, and knows no game."""
