"""What a fighter can do, and the offers that list it."""
