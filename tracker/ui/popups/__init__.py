"""Small pop-ups over a drawing: correcting a number, and following a rule."""
