"""What surrounds a fight: the top bar, the start page, files, text size and faults."""
