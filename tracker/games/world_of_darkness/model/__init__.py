"""What is saved: sheets, conditions, gear and facts."""
