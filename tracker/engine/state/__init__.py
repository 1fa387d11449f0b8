"""The state of a fight as frozen values, and the plain data that every later layer speaks in."""
