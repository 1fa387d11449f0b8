"""What abilities as data mean in Savage Worlds: the vocabulary, casting, and outcomes."""
