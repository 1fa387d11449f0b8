"""Small pop-ups: correcting a number, following a rule, and finding anything by typing."""
