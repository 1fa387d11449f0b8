"""What spells and other powers are, what they cost, and who pays."""
