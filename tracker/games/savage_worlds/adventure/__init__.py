"""What only the Adventure Edition has. Like `house`, it hooks in at any stage."""
