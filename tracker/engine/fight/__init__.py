"""Running an action, and the one door through which its result becomes an undoable step."""
