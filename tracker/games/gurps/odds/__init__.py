"""The exact odds shown beside a maneuver."""
