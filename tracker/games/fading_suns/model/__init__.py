"""What is saved, and the checks on it."""
