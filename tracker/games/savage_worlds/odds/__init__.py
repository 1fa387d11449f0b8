"""The chances shown before a roll."""
