"""What a game's importers share."""
