"""Savaged.us exports and Foundry actors."""
