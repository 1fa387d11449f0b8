"""Spells, and the psionic abilities that are worked like them (GP-1 to GP-9, GP-12)."""
