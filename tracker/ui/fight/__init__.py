"""The page on which a fight is played."""
