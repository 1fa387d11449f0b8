"""The combatants' cards: which there are, where they go, and what a click on one offers."""
