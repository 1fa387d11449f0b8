"""Fading Suns, second edition, with a phase countdown, seven martial arts and fencing."""
