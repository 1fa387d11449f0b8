"""The exact odds shown beside a roll."""
