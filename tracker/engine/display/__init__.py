"""A game's views, completed with what the engine knows, for the GM or for the players."""
