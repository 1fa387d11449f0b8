"""What abilities as data mean in GURPS: the vocabulary, rolls, attacks and outcomes."""
