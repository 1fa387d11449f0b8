"""GURPS 4th edition, second by second, with the Psi-Wars duelling rules."""

from tracker.games.gurps.game import Gurps

GAME = Gurps()
