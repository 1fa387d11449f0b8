"""The order of play, as a strip of tokens or as phase lanes."""
