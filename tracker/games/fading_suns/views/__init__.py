"""The card, the timeline and the printed sheet."""
