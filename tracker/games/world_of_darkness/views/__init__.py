"""How a fight looks, on screen and on paper."""
