"""All that a fighter can do in a turn."""
