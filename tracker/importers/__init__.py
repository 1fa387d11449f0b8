"""Other tools' character files. A format of one game is read in that game's own folder."""
