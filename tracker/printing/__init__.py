"""Page layouts, black on white."""
