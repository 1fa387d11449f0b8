"""The order of play: action cards, Jokers and Holds."""
