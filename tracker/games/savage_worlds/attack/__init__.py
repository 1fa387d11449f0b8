"""An attack, from declaring it through its plan to resolving it."""
