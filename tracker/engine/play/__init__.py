"""The table on which a rule runs: the working state, its questions, its dice and its log."""
