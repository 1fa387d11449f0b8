"""The chances of a maneuver before it is rolled."""
