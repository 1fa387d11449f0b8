"""Savage Worlds Deluxe, with house rules for fighting schools."""
