"""Riposte, a combat tracker for game masters."""
