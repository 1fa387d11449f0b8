"""What abilities as data mean in this game: the vocabulary, rolls and outcomes."""
