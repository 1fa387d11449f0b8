"""Small widgets that know nothing of fights."""
