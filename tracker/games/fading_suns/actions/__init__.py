"""What a fighter is offered, and the actions that are not attacks."""
