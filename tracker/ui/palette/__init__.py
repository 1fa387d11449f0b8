"""The command palette: type a few letters of anything, and press Enter."""
