"""Initiative and the countdown."""
