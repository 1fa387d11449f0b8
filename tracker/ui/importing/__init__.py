"""Bringing in what is chosen, dropped or pasted, through a preview."""
