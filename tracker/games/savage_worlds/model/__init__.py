"""What is saved, and the game's vocabulary."""
