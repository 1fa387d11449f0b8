"""An attack: declared, planned, rolled, defended against, and its damage."""
