"""Rolls as pure plans with pure outcomes, and the exact chances of dice."""
