"""The view models with which a game describes its cards, timeline, paper and forms."""
