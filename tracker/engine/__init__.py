"""The game-neutral rules engine. It imports nothing else of ours, and no Qt."""
