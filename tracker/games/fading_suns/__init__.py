"""Fading Suns, second edition, with a phase countdown, seven martial arts and fencing."""

from tracker.games.fading_suns.game import FadingSuns

GAME = FadingSuns()
