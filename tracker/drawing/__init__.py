"""The theme and the painted parts of a fight, for screen and paper alike."""
