"""Exact odds, found by running the real rules down every way in which their dice can fall."""
