"""Abilities as data: one vocabulary and one procedure, to which each game gives its meanings."""
