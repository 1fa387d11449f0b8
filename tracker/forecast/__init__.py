"""Automatic play."""
