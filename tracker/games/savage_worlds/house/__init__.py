"""The fighting schools: 42 abilities, and the Edges that are built from them."""
