"""GURPS 4th edition, second by second, with the Psi-Wars duelling rules."""
